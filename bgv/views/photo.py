"""The computer's page, which shows a QR code, and the page that it opens on a phone."""

import secrets
from base64 import b64encode
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bgv.forms.photo import NumberForm, PhotoConsentForm, PhotoForm
from bgv.models.photos import PhotoLink
from bgv.steps.consent import give_consent
from bgv.steps.photo import bind_phone, is_bound_to, is_live, make_photo_link, pair_phone, send_photo, wants_card
from chat.access import Caller, get_owned_or_404
from chat.incoming import InvalidForm
from chat.models import Conversation
from chat.turns import PERSON, Turn, open_turn
from core.languages import default_to_language
from core.limits import RateLimit, client_address
from core.pdf import as_qr_code

PHONE_COOKIE = "phone"
NEW_LINKS = RateLimit("photo-links", 30, per=timedelta(hours=1))  # for a conversation


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def use_phone(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_owned_or_404(request, conversation_id)
    if not wants_card(conversation):
        return redirect(conversation)
    if request.method != "POST":
        return show(request, conversation, PhotoConsentForm(conversation))
    with open_turn(conversation_id, PERSON) as turn:
        if not Caller.of(request).owns(turn.conversation):  # again, now that we have the lock
            raise Http404
        if not wants_card(turn.conversation):
            return redirect(conversation)
        return take_number(request, turn) if "number" in request.POST else show_qr_code(request, turn)


def show_qr_code(request: HttpRequest, turn: Turn) -> HttpResponse:
    form = PhotoConsentForm(turn.conversation, request.POST.dict())
    if not form.is_valid():
        return show(request, turn.conversation, form)
    NEW_LINKS.spend(turn.conversation.pk)
    if form.cleaned_data.get("consent"):
        give_consent(turn, form.language)
        turn.next_step()
    url = make_photo_link(turn, form.cleaned_data.get("id_type", ""))
    return show(
        request,
        turn.conversation,
        NumberForm(label_suffix=""),
        qr_code=b64encode(as_qr_code(url).encode()).decode(),
        seconds=PhotoLink.LIFETIME.seconds,
        is_local=settings.IS_LOCAL,
    )


def take_number(request: HttpRequest, turn: Turn) -> HttpResponse:
    form, link = NumberForm(request.POST, label_suffix=""), getattr(turn.conversation.task, "photo_link", None)
    if link and is_live(link) and form.is_valid():
        if pair_phone(turn, link, form.cleaned_data["number"]):
            return redirect(turn.conversation)
        form.add_error("number", _("That is not the number. If your phone shows none, get a new QR code."))
    if link and is_live(link):
        return show(request, turn.conversation, form)
    messages.error(request, _("That QR code has expired, or had too many wrong numbers. Please get a new one."))
    return redirect(request.path)


def show(request: HttpRequest, conversation: Conversation, form: Any, **more: Any) -> HttpResponse:
    return render(request, "bgv/use_phone.html", {"conversation": conversation, "form": form, **more})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def photo(request: HttpRequest, token: str) -> HttpResponse:
    """Says nothing of the person or their conversation."""
    link = PhotoLink.objects.with_token(token).first()
    if link:
        default_to_language(request, link.task.conversation.language)
    is_this_phone = link is not None and is_bound_to(link, request.COOKIES.get(PHONE_COOKIE, ""))
    if link and is_this_phone and link.spent_at:
        return on_phone(request, "sent")
    if not (link and is_live(link)) or (link.phone and not is_this_phone):
        return on_phone(request, "ended")
    if not link.phone:  # scanner apps fetch a preview, so only a POST binds the link
        return bind(request, link) if request.method == "POST" else on_phone(request, "new")
    if not link.is_paired:
        return on_phone(request, "waiting", number=link.number)
    if request.method != "POST":
        return on_phone(request, "paired", form=PhotoForm(label_suffix=""))
    return take_photo(request, link)


def bind(request: HttpRequest, link: PhotoLink) -> HttpResponse:
    response, cookie = redirect(request.path), secrets.token_urlsafe(32)
    if bind_phone(link, cookie):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(PHONE_COOKIE, cookie, path=request.path, httponly=True, samesite="Lax", secure=secure)
    return response


def take_photo(request: HttpRequest, link: PhotoLink) -> HttpResponse:
    form = PhotoForm(request.POST, request.FILES, label_suffix="")
    if form.is_valid():
        try:
            was_taken = send_photo(link, form.cleaned_data["file"], client_address(request))
        except InvalidForm as refusal:
            if "file" not in refusal.error_dict:  # consent was withdrawn meanwhile
                return on_phone(request, "ended")
            form.add_error("file", refusal.error_dict["file"])
        except Conversation.DoesNotExist:  # it changed hands meanwhile
            return on_phone(request, "ended")
        else:
            return redirect(request.path) if was_taken else on_phone(request, "ended")
    return on_phone(request, "paired", form=form)


def on_phone(request: HttpRequest, stage: str, **more: Any) -> HttpResponse:
    return render(request, "bgv/photo.html", {"stage": stage, **more}, status=410 if stage == "ended" else 200)
