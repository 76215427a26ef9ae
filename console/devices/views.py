from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bgv.views.entrance import EntranceForm
from chat.access import Caller, get_owned_or_404
from chat.email_codes import send_email_code
from chat.models import Conversation
from chat.turns import PERSON, Turn, open_turn
from console.devices import steps
from core.limits import RateLimit
from core.signin import refused_code_address

CODES_ASKED_FOR = RateLimit("device-codes", 100, per=timedelta(hours=1))  # for a network address


class AddressForm(forms.Form):
    email = forms.EmailField(label=_("Your email"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))

    def __init__(self, conversation: Conversation, data: Any = None) -> None:
        settled = steps.settled_address(conversation)
        super().__init__(data, initial={"email": settled or steps.typed_address(conversation)}, label_suffix="")
        self.fields["email"].disabled = bool(settled)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def continue_elsewhere(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_owned_or_404(request, conversation_id)
    if steps.uses_recovery_code(conversation):
        context = {"conversation": conversation, "address": settings.PUBLIC_URL + reverse("bgv:come-back")}
        return render(request, "console/devices/recovery.html", context)
    if request.method != "POST":
        return show(request, conversation, EntranceForm(label_suffix="") if "code" in request.GET else None)
    caller = Caller.of(request)
    with open_turn(conversation_id, PERSON) as turn:
        if not caller.owns(turn.conversation):  # again, now that we have the lock
            raise Http404
        turn.address = caller.address
        if turn.conversation.user_id:
            return send_link(request, turn.conversation)
        return take_code(request, turn) if "code" in request.POST else take_address(request, turn)


def take_address(request: HttpRequest, turn: Turn) -> HttpResponse:
    form = AddressForm(turn.conversation, request.POST)
    if not form.is_valid():
        return show(request, turn.conversation, form)
    CODES_ASKED_FOR.spend(turn.address)
    send_email_code(turn, form.cleaned_data["email"].lower(), show=False)
    messages.success(request, _("We've sent a code to %s.") % form.cleaned_data["email"])
    return redirect(f"{request.path}?code")


def take_code(request: HttpRequest, turn: Turn) -> HttpResponse:
    form = EntranceForm(request.POST, label_suffix="")
    if form.is_valid():
        if steps.join_account(turn, form.cleaned_data["code"]):
            return send_link(request, turn.conversation)
        form.add_error("code", _("That code is wrong or has expired."))
    return show(request, turn.conversation, form)


def send_link(request: HttpRequest, conversation: Conversation) -> HttpResponse:
    steps.send_link(conversation)
    return redirect(f"{request.path}?sent")


def show(request: HttpRequest, conversation: Conversation, form: forms.Form | None) -> HttpResponse:
    context = {
        "conversation": conversation,
        "form": form or AddressForm(conversation),
        "is_sent": "sent" in request.GET,
        "refused_address": refused_code_address(conversation.pk),
        "has_mail_server": bool(settings.EMAIL_URL),
    }
    return render(request, "console/devices/continue.html", context)
