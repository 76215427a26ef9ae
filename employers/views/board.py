"""The board, and one candidate's page and report."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST, require_safe

from bgv.reports.content import present
from bgv.reports.sharing import Copy, open_for_requester
from bgv.views.files import PDFS, report_download
from chat.access import Caller
from core.audit import audit
from core.limits import RateLimit
from core.spreadsheets import csv_response
from core.visitors import remember_visitor
from employers import admission, batches, invitations, kept_columns
from employers.board import VIEWS, candidates, count_views, lines, matching
from employers.export import board_rows
from employers.forms import EmailForm, PersonForm
from employers.lists.tables import tidy
from employers.models import Invitation, Member, Organisation
from employers.progress import progress_of
from employers.views.access import explained, for_members, page

CANDIDATES_ON_A_PAGE = 50
LONGEST_SEARCH = 100
EXPORTS = RateLimit("exports", 20, per=timedelta(minutes=1))


def asked_for(request: HttpRequest) -> tuple[str, str]:
    view = request.GET.get("view", "")
    return view if view in VIEWS else "", tidy(request.GET.get("q", ""))[:LONGEST_SEARCH]


@require_safe
@for_members
def board(request: HttpRequest, member: Member) -> HttpResponse:
    organisation, (view, search) = member.organisation, asked_for(request)
    found = matching(organisation, search).filter(kept_columns.matches(request.GET))
    counts = count_views(found)
    paginator = Paginator(found.filter(VIEWS[view][1]), CANDIDATES_ON_A_PAGE)
    paginator.count = counts[view]
    shown = paginator.get_page(request.GET.get("page"))
    return page(
        request,
        member,
        "board",
        view=view,
        search=search,
        views=[(name, label, counts[name]) for name, (label, _test) in VIEWS.items()],
        shown=shown,
        lines=lines(organisation, list(shown)),
        is_empty=not (search or kept_columns.asked_for(request.GET) or counts[""]),
        unfinished=batches.unfinished_batches(organisation),
    )


@require_GET
@for_members
def export(request: HttpRequest, member: Member) -> HttpResponse:
    EXPORTS.spend(member.organisation_id)
    view, search = asked_for(request)
    found = (
        matching(member.organisation, search)
        .filter(VIEWS[view][1], kept_columns.matches(request.GET))
        .select_related("package")
    )
    audit(member.actor, "board.exported", member.organisation)
    return csv_response(board_rows(member.organisation, list(found)), "candidates")


def invitation_or_404(member: Member, invitation_id: UUID) -> Invitation:
    return get_object_or_404(candidates(member.organisation), pk=invitation_id)


@require_safe
@for_members
def candidate(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation = invitation_or_404(member, invitation_id)
    [line] = lines(member.organisation, [invitation])
    return page(
        request,
        member,
        "candidate",
        invitation=invitation,
        line=line,
        progress=progress_of(invitation),
        can_invite_again=invitations.can_invite_again(invitation),
        latest_email=invitation.emails.defer("subject", "body").order_by("pk").last(),
        form=EmailForm(initial={"email": invitation.email}),
        again=PersonForm(initial=model_to_dict(invitation)),
    )


@require_POST
@for_members
def resend(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation = invitation_or_404(member, invitation_id)
    with explained(request, _("A new link is on its way to %s.") % invitation.email):
        invitations.resend(invitation.pk, actor=member.actor)
    return redirect(invitation)


@require_POST
@for_members
def revoke(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation = invitation_or_404(member, invitation_id)
    with explained(request, _("The invitation is revoked, and its price is back in your credit.")):
        invitations.revoke(invitation.pk, actor=member.actor)
    return redirect(invitation)


@require_POST
@for_members
def correct(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation, form = invitation_or_404(member, invitation_id), EmailForm(request.POST)
    if form.is_valid():
        email = form.cleaned_data["email"]
        with explained(request, _("A link is on its way to %s. The old links no longer work.") % email):
            invitations.correct_address(invitation.pk, email, actor=member.actor)
    else:
        messages.error(request, _("That is not a valid email address."))
    return redirect(invitation)


@require_POST
@for_members
def play(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation, visitor = invitation_or_404(member, invitation_id), Caller.of(request).visitor or uuid4()
    with explained(request):
        response = redirect(admission.play_candidate(invitation.pk, visitor, actor=member.actor).conversation)
        remember_visitor(response, visitor)
        return response
    return redirect(invitation)


def open_report(member: Member, invitation: Invitation) -> Copy:
    is_trusted = member.organisation.status == Organisation.Status.APPROVED
    if is_trusted and invitation.task and (report := open_for_requester(invitation.task, member.actor)):
        return report
    raise Http404


@require_GET
@for_members
def report(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    invitation = invitation_or_404(member, invitation_id)
    return page(request, member, "report", invitation=invitation, report=present(open_report(member, invitation)))


@require_GET
@for_members
def report_as_pdf(request: HttpRequest, member: Member, invitation_id: UUID) -> HttpResponse:
    report = open_report(member, invitation_or_404(member, invitation_id))
    PDFS.spend(member.organisation_id)
    return report_download(report)
