"""Coming back with a recovery code, and getting a new one."""

from datetime import timedelta
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from bgv.models import Task
from bgv.steps.recovery import identity_of, issue_recovery_code, recover, task_with_code
from chat.access import Caller, get_owned_or_404
from chat.turns import PERSON, open_turn
from core.limits import RateLimit, client_address
from core.visitors import (
    forget_visitor,
    is_anothers_browser,
    is_signed_in_as_another,
    redirect_as,
    remember_visitor,
    visitor_for,
    visitor_of,
)

TRIES = RateLimit("recovery-codes", 20, per=timedelta(minutes=15))  # for a network address
NEW_CODES = RateLimit("new-recovery-codes", 20, per=timedelta(hours=1))  # for a conversation


class RecoveryForm(forms.Form):
    code = forms.CharField(
        label=_("Recovery code"),
        help_text=_("Sixteen letters and digits. Capitals and dashes do not matter."),
        max_length=40,
        widget=forms.TextInput(attrs={"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}),
    )


@never_cache
@sensitive_post_parameters("code")
@require_http_methods(["GET", "HEAD", "POST"])
def come_back(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        TRIES.spend(client_address(request))
        if task := task_with_code(form.cleaned_data["code"]):
            if Caller.of(request).owns(task.conversation):
                return redirect(task.conversation)
            visitor = visitor_for(request, identity_of(task))
            if recover(task, visitor):
                sign_out_others(request, task)
                return redirect_as(request, visitor, task.conversation.get_absolute_url())
        form.add_error("code", _("That code is wrong, or a newer one has replaced it."))
    context = {"form": form, "is_anothers_browser": is_anothers_browser(request, "")}
    return render(request, "bgv/come_back.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_code(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_owned_or_404(request, conversation_id)
    if not (hasattr(conversation, "task") and conversation.task.requester_held_link):
        raise Http404
    code = ""
    if request.method == "POST":
        NEW_CODES.spend(conversation_id)
        with open_turn(conversation_id, PERSON) as turn:
            if not Caller.of(request).owns(turn.conversation):  # again, now that we have the lock
                raise Http404
            code = issue_recovery_code(turn)
    return code_page(request, conversation.task, code)


def code_page(request: HttpRequest, task: Task, code: str) -> HttpResponse:
    address = settings.PUBLIC_URL + reverse("bgv:come-back")
    context = {"conversation": task.conversation, "task": task, "code": code, "address": address}
    return render(request, "bgv/recovery_code.html", context)


def show_first_code(request: HttpRequest, task: Task, code: str, visitor: UUID) -> HttpResponse:
    """For the browser that has just been given the task, as `visitor`."""
    sign_out_others(request, task)
    response = code_page(request, task, code)
    if visitor_of(request) not in (None, visitor):
        forget_visitor(response)
    remember_visitor(response, visitor)
    return response


def sign_out_others(request: HttpRequest, task: Task) -> None:
    if is_signed_in_as_another(request, identity_of(task)):
        auth.logout(request)
