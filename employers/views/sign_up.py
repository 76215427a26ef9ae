"""Becoming a client, with or without a company profile, and correcting the details that were given."""

from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from chat.access import Caller, get_owned_or_404
from chat.email_codes import shown_code
from chat.models import Conversation
from chat.replies import Button, link
from chat.welcome import start_from_welcome
from core.limits import RateLimit, client_address
from core.models import User
from core.signin import latest_code_email, refused_code_address, sign_in
from core.visitors import remember_visitor, visitor_for
from employers import identity, organisations
from employers.details import DetailsForm, NewClientForm, correct_details, details_of, fingerprint
from employers.forms import CodeForm, LowerCaseEmailField
from employers.models import Member
from employers.views.access import explained, for_members, page
from onboarding.agents.profile.versions import approved_version

SIGN_UPS = RateLimit("founders-codes", 100, per=timedelta(hours=1))
# Each may cost a paid look-up.
FOUNDED_BY_AN_ACCOUNT = RateLimit("organisations-founded", 20, per=timedelta(days=1))
CORRECTIONS = RateLimit("details-corrected", 20, per=timedelta(days=1))


class SignUpForm(NewClientForm):
    email = LowerCaseEmailField(
        label=gettext_lazy("Your work email"),
        help_text=gettext_lazy("We send a code to it. You will sign in with it on any device."),
    )
    client_id = forms.CharField(max_length=32, required=False, widget=forms.HiddenInput)  # so a second tap adds nothing

    def __init__(self, request: HttpRequest, **initial: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        if Caller.of(request).user_id:
            del self.fields["email"]

    @property
    def details(self) -> dict[str, str]:
        return {field: self.cleaned_data[field] for field in NewClientForm.base_fields}


def start_button() -> Button:
    return link(_("Verify my hires"), reverse("employers:start"))


def offer_verification(conversation: Conversation) -> Button:
    """For an approved profile, whose details fill in the form."""
    return link(_("Verify your hires"), reverse("employers:set-up", args=[conversation.pk]))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Nothing is stored until the form is right. A conversation then holds the code, and ties it to this browser."""
    caller, form = Caller.of(request), SignUpForm(request, client_id=uuid4().hex)
    visitor = caller.visitor or uuid4()
    if form.is_valid():
        SIGN_UPS.spend(client_address(request))
        conversation = start_from_welcome(visitor, caller.user_id, form.cleaned_data["client_id"], agent="", text="")
        response = take_details(request, conversation, form)
    else:
        response = show_form(request, form)
    remember_visitor(response, visitor)
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def set_up(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    conversation = get_owned_or_404(request, conversation_id)
    if not Caller.of(request).uses_cookies:
        raise Http404
    if organisation := organisations.organisation_of(conversation):
        return redirect(organisation)
    if not (known := organisations.details_so_far(conversation)):
        return redirect("employers:start")
    refused = refused_code_address(conversation_id)
    if "code" in request.POST or ("code" in request.GET and not refused):
        return enter_code(request, conversation)
    profile = approved_version(conversation)
    form = SignUpForm(request, **known, email=profile and profile.details.get("email_id"))
    if form.is_valid():
        SIGN_UPS.spend(client_address(request))
        return take_details(request, conversation, form)
    if refused:
        messages.error(request, _("The mail server refused the code for %s. Please check the address.") % refused)
    return show_form(request, form)


def show_form(request: HttpRequest, form: SignUpForm) -> HttpResponse:
    members = identity.memberships(Caller.of(request)).filter(organisation__simulated=organisations.has_test_gateway())
    context = {"form": form, "theirs": [member.organisation for member in members.order_by("pk")]}
    return render(request, "employers/set_up.html", context | {"is_sandbox": organisations.is_sandbox()})


def take_details(request: HttpRequest, conversation: Conversation, form: SignUpForm) -> HttpResponse:
    organisations.keep_details(conversation.pk, form.details)
    if user_id := Caller.of(request).user_id:
        FOUNDED_BY_AN_ACCOUNT.spend(user_id)
        identity.found_as(User.objects.get(pk=user_id), conversation.pk)
    if organisation := organisations.organisation_of(conversation):
        return redirect(organisation)
    identity.send_founders_code(conversation.pk, form.cleaned_data["email"], client_address(request))
    # A phone may reload the page on the way back from its mail app, which must not replace the code.
    return redirect(reverse("employers:set-up", args=[conversation.pk], query={"code": ""}))


def enter_code(request: HttpRequest, conversation: Conversation) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if form.is_valid():
        if founder := identity.found_with_code(conversation.pk, form.cleaned_data["code"]):
            if founder.user:
                visitor = visitor_for(request, founder.email)
                return sign_in(request, founder.user, visitor, founder.organisation.get_absolute_url())
            return redirect(founder.organisation)
        form.add_error("code", _("That code is wrong or has expired."))
    context = {"conversation": conversation, "form": form, "shown_code": shown_code(conversation)}
    return render(request, "employers/code.html", context | {"email": latest_code_email(conversation.pk)})


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def details(request: HttpRequest, member: Member) -> HttpResponse:
    organisation = member.organisation
    form = DetailsForm(request.POST if request.method == "POST" else None, initial=details_of(organisation))
    if not form.is_valid():
        return page(request, member, "details", form=form, shown=request.POST.get("shown") or fingerprint(organisation))
    CORRECTIONS.spend(organisation.pk)
    with explained(request, _("Saved. Invoices from now on carry these details.")):
        correct_details(organisation, form.cleaned_data, actor=member.actor, shown=request.POST.get("shown"))
    return redirect(request.path)
