"""The links that an employer passes on to hires with only a phone."""

from datetime import timedelta
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from core.limits import RateLimit
from employers import kept_columns
from employers.models import Member
from employers.phone_links import LinkToShare, replace_link, unused_links
from employers.views.access import explained, for_members, page

LINKS_ON_A_PAGE = 480  # forty printed sheets
PAGES = RateLimit("link-pages", 60, per=timedelta(minutes=1))
NEW_LINKS = RateLimit("new-links", 10, per=timedelta(days=1))  # for an invitation


@require_safe
@gzip_page
@for_members
def links(request: HttpRequest, member: Member, batch_id: UUID | None = None) -> HttpResponse:
    """On the screen each has its WhatsApp button, and on paper only its QR code."""
    PAGES.spend(member.organisation_id)
    found = unused_links(member.organisation).filter(kept_columns.matches(request.GET, "invitation"))
    if batch_id:
        found = found.filter(invitation__batch=get_object_or_404(member.organisation.batches, pk=batch_id))
    shown = Paginator(found, LINKS_ON_A_PAGE).get_page(request.GET.get("page"))
    return page(request, member, "links", shown=shown, links=[LinkToShare(link) for link in shown])


@require_POST
@for_members
def new_link(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation = get_object_or_404(member.organisation.invitations, pk=invitation_id)
    NEW_LINKS.spend(invitation.pk)
    with explained(request, _("Here is their new link. The old one no longer works.")):
        replace_link(invitation.pk, shown=request.POST.get("shown", ""), actor=member.actor)
    return redirect(invitation)
