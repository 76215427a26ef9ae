"""A profile's own pages. Like its conversation, they answer only its owner."""

from uuid import UUID

from csp.constants import NONE, SELF, UNSAFE_INLINE
from csp.decorators import csp
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from chat.access import get_owned_or_404
from chat.incoming import MESSAGES, STORED_BYTES, size_of
from chat.models import Conversation
from chat.turns import PERSON, open_turn
from core.limits import client_address
from onboarding.agents.profile import merging, versions
from onboarding.downloads import FORMATS
from onboarding.limits import SectionTooLarge
from onboarding.models import ProfileVersion
from onboarding.states import State

# Google's HTML may style itself and open its links in a new tab, and nothing else.
SUGGESTIONS_POLICY = {
    "default-src": [NONE],
    "style-src": [UNSAFE_INLINE],
    "img-src": ["data:"],
    "form-action": [NONE],
    "frame-ancestors": [SELF],
    "sandbox": ["allow-popups", "allow-popups-to-escape-sandbox"],
}


def approved_or_404(conversation: Conversation) -> ProfileVersion:
    if version := versions.approved_version(conversation):
        return version
    raise Http404


@require_safe
@never_cache
def profile(request: HttpRequest, conversation_id: UUID, number: int | None = None) -> HttpResponse:
    conversation = get_owned_or_404(request, conversation_id)
    approved = approved_or_404(conversation)
    history = approved.profile.versions.order_by("-number")
    version = approved if number is None else get_object_or_404(history, number=number)
    context = {
        "conversation": conversation,
        "version": version,
        "logo": version.logo,
        "is_approved": version == approved,
        "is_being_changed": conversation.state != State.COMPLETED,
        "place": merging.place_of(version.details),
        "shows_own_contact": merging.shows_own_contact(version.draft, version.details),
        "history": history.defer("claims", "details"),
    }
    return render(request, "onboarding/profile.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, conversation_id: UUID, extension: str) -> HttpResponse:
    version = approved_or_404(get_owned_or_404(request, conversation_id))
    if extension not in FORMATS:
        raise Http404
    content_type, render_file = FORMATS[extension]
    name = f"{slugify(version.details['company_name']) or 'company'}-profile.{extension}"
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(render_file(version), content_type=content_type, headers=headers)


@require_POST
def own_contact(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    version = approved_or_404(get_owned_or_404(request, conversation_id))
    MESSAGES.spend(conversation_id)
    STORED_BYTES.spend(client_address(request), size_of(version.claims))  # each choice stores a version
    try:
        with open_turn(conversation_id, PERSON) as turn:
            versions.choose_own_contact(turn, shown=request.POST.get("shown") == "true")
    except SectionTooLarge:
        messages.error(request, _("Contact Information is full. Remove something from it in the chat first."))
    return redirect(version.profile)


@require_POST
def remove_logo(request: HttpRequest, conversation_id: UUID) -> HttpResponse:
    """The picture was chosen by a guess, and may be a customer's. New research looks again."""
    conversation = get_owned_or_404(request, conversation_id)
    profile = approved_or_404(conversation).profile
    conversation.researches.update(logo="")
    messages.success(request, _("The logo is gone from your profile and its PDF."))
    return redirect(profile)


@require_safe
@never_cache
@xframe_options_sameorigin
@csp(SUGGESTIONS_POLICY)  # type: ignore[arg-type]  # its annotations allow no view with arguments
def suggestions(request: HttpRequest, conversation_id: UUID, research_id: int) -> HttpResponse:
    researches = get_owned_or_404(request, conversation_id).researches.exclude(suggestions_html="")
    research = get_object_or_404(researches.only("suggestions_html"), pk=research_id)
    return render(request, "onboarding/suggestions.html", {"suggestions_html": research.suggestions_html})
