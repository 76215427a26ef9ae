"""The link that a partner passes to its candidate. It grants nothing until they enter a code sent to their email."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bgv.forms.identity import CodeForm
from bgv.models import Task
from bgv.states import State
from bgv.steps.details import send_task_code
from bgv.steps.requested import admit_candidate, candidates_address
from chat.access import Caller
from chat.email_codes import enter_code
from chat.languages import change_language
from chat.models import Conversation
from chat.turns import PERSON, open_turn
from core.languages import active_language, default_to_language
from core.signin import account_for, refused_code_address, sign_in
from core.visitors import is_anothers_browser, is_signed_in_as_another, redirect_as, visitor_for


class EntranceForm(forms.Form):
    code = CodeForm.base_fields["code"]


def is_open(task: Task) -> bool:
    return task.state != State.CANCELLED and task.consent_status != Task.ConsentStatus.WITHDRAWN


def entrance_url(task: Task) -> str | None:
    return settings.PUBLIC_URL + reverse("bgv:entrance", args=[task.pk]) if is_open(task) else None


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def entrance(request: HttpRequest, task_id: UUID) -> HttpResponse:
    task = get_object_or_404(Task.objects.filter(partner__isnull=False), pk=task_id)
    caller = Caller.of(request)
    if caller.owns(task.conversation):
        return redirect(task.conversation)
    default_to_language(request, task.conversation.language)
    if not is_open(task):
        return render(request, "bgv/entrance.html", {"has_ended": True}, status=410)
    address = candidates_address(task)
    name, _at, domain = address.rpartition("@")
    context: dict[str, object] = {
        "task": task,
        "masked_address": f"{name[:1]}***@{domain}",
        "is_anothers_browser": is_anothers_browser(request, address),
        "was_refused": refused_code_address(task.conversation_id) == address,
    }
    if "code" in request.POST:
        form = context["form"] = EntranceForm(request.POST, label_suffix="")
        if form.is_valid():
            visitor = visitor_for(request, address)
            if conversation := admit_with_code(task, form.cleaned_data["code"], visitor):
                return enter(request, conversation, address, visitor)
            form.add_error("code", _("That code is wrong or has expired."))
    elif request.method == "POST":  # mail scanners follow links, so only the button sends a code
        context |= {"form": EntranceForm(label_suffix=""), "sandbox_code": send_entrance_code(task, caller)}
    return render(request, "bgv/entrance.html", context)


def enter(request: HttpRequest, conversation: Conversation, address: str, visitor: UUID) -> HttpResponse:
    if conversation.user:
        return sign_in(request, conversation.user, visitor, conversation.get_absolute_url())
    if is_signed_in_as_another(request, address):  # a code that was shown signs nobody in, but the other must go
        auth.logout(request)
    return redirect_as(request, visitor, conversation.get_absolute_url())


def send_entrance_code(task: Task, caller: Caller) -> str | None:
    """The sandbox shows the code only until someone is in. After that, showing it would give their chat away."""
    language = active_language()
    with open_turn(task.conversation_id, PERSON) as turn, translation.override(language):  # the email is as the page
        task, turn.address = turn.conversation.task, caller.address
        return send_task_code(turn, candidates_address(task), may_show=not task.email)


def admit_with_code(task: Task, code: str, visitor: UUID) -> Conversation | None:
    language = active_language()
    with open_turn(task.conversation_id, PERSON) as turn:
        confirmed = enter_code(turn, code)
        if confirmed is None or confirmed.email != candidates_address(turn.conversation.task):
            return None
        if not turn.conversation.task.email and language != turn.conversation.language:  # on their first visit
            change_language(turn, language)
        admit_candidate(turn, account_for(confirmed.email), visitor)
        turn.conversation.user = confirmed.user
        return turn.conversation
