"""Setting up an organisation, its people and its money."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from chat.access import Caller, get_owned_or_404
from chat.email_codes import shown_code
from chat.models import Conversation
from chat.replies import Button, link
from core.limits import RateLimit, client_address
from core.models import User
from core.signin import refused_code_address, sign_in
from core.visitors import visitor_for
from employers import identity, organisations
from employers.forms import CodeForm, EmailForm
from employers.models import Member
from employers.views.access import explained, for_members, member_of, not_yours, page
from onboarding.agents.profile.versions import approved_version

CODES_ASKED_FOR = RateLimit("founders-codes", 100, per=timedelta(hours=1))


def offer_verification(conversation: Conversation) -> Button:
    return link(_("Verify your hires"), reverse("employers:set-up", args=[conversation.pk]))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def set_up(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    conversation, caller = get_owned_or_404(request, conversation_id), Caller.of(request)
    profile = approved_version(conversation)
    if profile is None or not caller.uses_cookies:
        raise Http404
    if organisation := organisations.organisation_of(conversation):
        return redirect(organisation)
    context = {"conversation": conversation, "company": profile.details["company_name"]}
    if caller.user_id and request.method == "POST":
        identity.found_as(User.objects.get(pk=caller.user_id), conversation_id)
        return redirect(request.path)
    if caller.user_id:
        return render(request, "employers/set_up.html", context)
    if "code" in request.POST:
        return enter_code(request, conversation, context)
    form = EmailForm(request.POST or None, initial={"email": profile.details.get("email_id")})
    if not form.is_valid():
        if address := refused_code_address(conversation_id):
            messages.error(request, _("The mail server refused the code for %s. Please check the address.") % address)
        return render(request, "employers/set_up.html", context | {"form": form})
    CODES_ASKED_FOR.spend(client_address(request))
    code = identity.send_founders_code(conversation_id, form.cleaned_data["email"], client_address(request))
    sent = {"form": CodeForm(), "email": form.cleaned_data["email"], "shown_code": code}
    return render(request, "employers/code.html", context | sent)


def enter_code(request: HttpRequest, conversation: Conversation, context: dict[str, Any]) -> HttpResponse:
    form = CodeForm(request.POST)
    if form.is_valid():
        if founder := identity.found_with_code(conversation.pk, form.cleaned_data["code"]):
            if founder.user:
                visitor = visitor_for(request, founder.email)
                return sign_in(request, founder.user, visitor, founder.organisation.get_absolute_url())
            return redirect(founder.organisation)
        form.add_error("code", _("That code is wrong or has expired."))
    return render(request, "employers/code.html", context | {"form": form, "shown_code": shown_code(conversation)})


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def colleagues(request: HttpRequest, member: Member) -> HttpResponse:
    form = EmailForm(request.POST or None)
    if form.is_valid():
        with explained(request, _("An invitation is on its way to %s.") % form.cleaned_data["email"]):
            organisations.invite_colleague(member, form.cleaned_data["email"])
        return redirect(request.path)
    return page(request, member, "colleagues", form=form, members=member.organisation.members.order_by("pk"))


@require_POST
@for_members
def remove_colleague(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    colleague = get_object_or_404(member.organisation.members, pk=member_id)
    with explained(request, _("%s no longer has access.") % colleague.email):
        organisations.remove_member(colleague, actor=member.actor)
    if member_of(request, member.organisation_id) is None:
        return redirect("chat:home")
    return redirect("employers:colleagues", member.organisation_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, organisation_id: UUID) -> HttpResponse:
    """Nobody becomes a member just because someone typed their address."""
    invited = Member.objects.filter(organisation=organisation_id, user__isnull=False)
    colleague = invited.filter(user=Caller.of(request).user_id).first()
    if colleague is None:
        return not_yours(request, organisation_id)
    if "decline" in request.POST and not colleague.joined_at:
        organisations.decline_to_join(colleague)
        return redirect("chat:home")
    if request.method == "POST" or colleague.joined_at:
        organisations.join(colleague)
        return redirect(colleague.organisation)
    return render(request, "employers/join.html", {"organisation": colleague.organisation})
