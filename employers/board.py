"""Where each candidate stands, as far as their employer may know."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import (
    BooleanField,
    Case,
    CharField,
    Count,
    Exists,
    Expression,
    F,
    Field,
    Func,
    OuterRef,
    Q,
    QuerySet,
    TextChoices,
    Value,
    When,
)
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.models import Check, Consent, Dispute, Outcome, Question, Task
from bgv.models.checks import INTERRUPTED
from bgv.models.checks import Step as CheckStep
from bgv.models.slots import Slot
from bgv.money import format_amount
from bgv.reports.content import TONES
from bgv.reports.sharing import limited_checks
from bgv.states import REPORTED, State
from core.models import Email
from employers.kept_columns import has_cell
from employers.models import Invitation, InvitationLink, LedgerEntry, Organisation
from employers.models.invitations import NAME_NOTES

QUIET_FOR = timedelta(days=3)
FINDINGS = (Outcome.MINOR_DISCREPANCY, Outcome.MAJOR_DISCREPANCY, Outcome.UNABLE_TO_VERIFY)


class Step(TextChoices):
    EMAILING = "emailing", _("Email on its way")
    NOT_EMAILED = "not_emailed", _("Email not sent")
    TO_PASS_ON = "to_pass_on", _("Link to pass on")
    INVITED = "invited", _("Invited")
    CONSENT = "consent", _("Opened")
    DETAILS = "details", _("Giving details")
    CHECKS = "checks", _("Being checked")
    REPORT = "report", _("Report ready")
    WITHDRAWN = "withdrawn", _("Consent withdrawn")
    ERASED = "erased", _("Data erased")
    ENDED = "ended", _("Ended")


OVER = (Step.WITHDRAWN, Step.ERASED, Step.ENDED)
REASONS: dict[str, StrOrPromise] = {
    Invitation.Status.DECLINED: _("The candidate did not consent."),
    Invitation.Status.WITHDRAWN: _("The candidate consented, and later withdrew."),
    Invitation.Status.EXPIRED: _("It was not completed in time."),
    Invitation.Status.CANCELLED: _("We cancelled this verification."),
    Invitation.Status.STOPPED: _("Our staff did not approve your organisation."),
    Invitation.Status.STANDING: _("The report is no longer shared."),
}


class Holdup(TextChoices):
    REFUSED = "refused", _("Waiting on you: the mail server refused this address. Please correct it")
    NEVER_SENT = "never_sent", _("Waiting on you: we could not send the email. Please resend the link")
    NOT_PASSED_ON = "not_passed_on", _("Their link is not opened yet. Please make sure that they have it")
    UNOPENED = "unopened", _("Waiting on the candidate, who has not opened the link")
    STALLED = "stalled", _("Waiting on the candidate, who has stopped part-way")
    QUESTION = "question", _("Waiting on the candidate to answer a checker")
    PERMISSION = "permission", _("Waiting on the candidate to let us contact their current employer")
    HELD_UP = "held_up", _("Waiting on us: the checks are held up")
    OVERDUE = "overdue", _("Waiting on us: the checks are late")
    DISPUTED = "disputed", _("Waiting on us: the candidate disputes the report")


VIEWS: dict[str, tuple[StrOrPromise, Q]] = {
    "": (_("Everyone"), Q()),
    "waiting": (
        _("With the candidate"),
        Q(step__in=[Step.EMAILING, Step.TO_PASS_ON, Step.INVITED, Step.CONSENT, Step.DETAILS]),
    ),
    "checks": (_("Being checked"), Q(step=Step.CHECKS)),
    "report": (_("Report ready"), Q(step=Step.REPORT)),
    "findings": (_("With findings"), Q(has_findings=True)),
    "stuck": (_("Stuck"), ~Q(holdup="")),
    "ended": (_("Ended"), Q(step__in=OVER)),
}


@dataclass(frozen=True)
class Result:
    slot: Slot
    title: str
    verdict: str
    tone: str
    is_limited: bool  # verified, but not in full by an independent source


@dataclass(frozen=True)
class Line:
    invitation: Invitation
    step: StrOrPromise
    holdup: StrOrPromise
    name_note: str
    is_someone_else: bool
    ending: str
    results: list[Result]


def candidates(organisation: Organisation) -> QuerySet[Any]:
    """Its invitations, each with its `step` and any `holdup`."""
    findings = Check.objects.filter(task=OuterRef("task"), round=OuterRef("task__round"), outcome__in=FINDINGS)
    is_someone_else = Q(task__name_review=Task.NameReview.OTHER_PERSON)
    is_trusted = Q(organisation__status=Organisation.Status.APPROVED)
    return (
        organisation.invitations.annotate(step=step_reached(organisation))
        .annotate(
            holdup=what_holds_it_up(),
            has_findings=by_step(
                {
                    Step.CHECKS: Case(When(is_trusted & is_someone_else, then=True), default=False),
                    Step.REPORT: Case(
                        When(is_trusted & (is_someone_else | Exists(findings)), then=True), default=False
                    ),
                },
                Value(False),
                BooleanField(),
            ),
            is_returned=Exists(LedgerEntry.objects.filter(invitation=OuterRef("pk"), kind=LedgerEntry.Kind.RETURNED)),
            name_differs=F("task__name_differs"),
            name_review=F("task__name_review"),
        )
        .order_by(F("joining_date").asc(nulls_last=True), "name", "pk")
    )


def step_reached(organisation: Organisation) -> Case:
    consents = Consent.objects.filter(task=OuterRef("task"), withdrawn_at=None, recipient=organisation.name)
    links = InvitationLink.objects.filter(invitation=OuterRef("pk"))
    sent = links.filter(Q(email__sent_at__isnull=False) | Q(email=None))  # an old email is no longer kept
    failed = Email.objects.failed().filter(pk=OuterRef("email"))
    return Case(
        When(~Q(status=Invitation.Status.STANDING), then=Value(Step.ENDED)),
        When(task=None, email="", phone__gt="", then=Value(Step.TO_PASS_ON)),
        When(Exists(sent), task=None, then=Value(Step.INVITED)),
        When(Exists(links.filter(~Exists(failed))), task=None, then=Value(Step.EMAILING)),
        When(task=None, then=Value(Step.NOT_EMAILED)),
        When(~Exists(consents), name="", then=Value(Step.ERASED)),
        When(~Exists(consents), task__conversation__state__in=REPORTED, then=Value(Step.WITHDRAWN)),
        When(~Exists(consents), then=Value(Step.CONSENT)),
        When(task__conversation__state__in=REPORTED, then=Value(Step.REPORT)),
        When(task__conversation__state__in=[State.PAN_UPLOAD_REQUESTED, State.PAN_UPLOADED], then=Value(Step.DETAILS)),
        default=Value(Step.CHECKS),
    )


def what_holds_it_up() -> Func:
    task, is_quiet = OuterRef("task"), Q(moved_at__lt=timezone.now() - QUIET_FOR)
    refused = InvitationLink.objects.filter(invitation=OuterRef("pk"), email__refused_at__isnull=False)
    questions = Question.objects.unanswered().filter(about__task=task, about__round=OuterRef("task__round"))
    waiting = Check.objects.filter(task=task, round=OuterRef("task__round"), step=CheckStep.WAITING)
    unpermitted = waiting.exclude(Exists(Question.objects.open().filter(about=OuterRef("pk"))))
    # The clock also stops for the candidate's reply to a finding. Being past due yet not late would betray that.
    paused = Check.objects.filter(task=task, round=OuterRef("task__round"), step__in=INTERRUPTED)
    is_late = Q(task__is_overdue=True) | Q(~Exists(paused), task__due_at__lt=timezone.now())
    stalled = When(is_quiet, then=Value(Holdup.STALLED))
    held_up = When(task__conversation__state=State.ERROR, then=Value(Holdup.HELD_UP))
    reasons = {
        Step.INVITED: [When(is_quiet, then=Value(Holdup.UNOPENED))],
        Step.TO_PASS_ON: [When(is_quiet, then=Value(Holdup.NOT_PASSED_ON))],
        Step.CONSENT: [stalled, held_up],
        Step.DETAILS: [stalled],
        Step.CHECKS: [
            held_up,
            When(Exists(questions), then=Value(Holdup.QUESTION)),
            When(Exists(unpermitted), then=Value(Holdup.PERMISSION)),
            When(is_late, then=Value(Holdup.OVERDUE)),
        ],
        Step.REPORT: [When(Exists(Dispute.objects.open().filter(task=task)), then=Value(Holdup.DISPUTED))],
    }
    holdups = {step: Case(*whens, default=Value("")) for step, whens in reasons.items()}
    holdups[Step.NOT_EMAILED] = Case(
        When(Exists(refused), then=Value(Holdup.REFUSED)), default=Value(Holdup.NEVER_SENT)
    )
    return by_step(holdups, Case(held_up, default=Value("")), CharField())


def by_step(results: Mapping[Step, Expression], default: Expression, output_field: Field) -> Func:
    """SQL's `CASE step WHEN …`. Each `When(step=…)` would repeat all the subqueries that find the step."""
    whens = [
        Func(Value(step), then, template="WHEN %(expressions)s", arg_joiner=" THEN ") for step, then in results.items()
    ]
    otherwise = Func(default, template="ELSE %(expressions)s")
    return Func(
        "step", *whens, otherwise, template="CASE %(expressions)s END", arg_joiner=" ", output_field=output_field
    )


def matching(organisation: Organisation, search: str) -> QuerySet[Any]:
    found = candidates(organisation)
    for word in search.split():
        in_details = Q(name__icontains=word) | Q(email__icontains=word) | Q(employee_id__icontains=word)
        found = found.filter(in_details | Q(phone__contains=word) | has_cell(text__icontains=word))
    return found


def count_views(found: QuerySet[Any]) -> dict[str, int]:
    # `distinct` makes it a subquery, so that each person's step is found once and not again for each view.
    people = found.order_by().values("pk", "step", "holdup", "has_findings").distinct()
    counts = people.aggregate(**{f"in_{view}": Count("step", filter=test) for view, (_label, test) in VIEWS.items()})
    return {view: counts[f"in_{view}"] for view in VIEWS}


def lines(organisation: Organisation, found: Sequence[Any]) -> list[Line]:
    """Outcomes are part of the report, so they show only while the report may be opened."""
    is_trusted = organisation.status == Organisation.Status.APPROVED
    results = results_of([each.task_id for each in found if is_trusted and each.step == Step.REPORT])
    return [line_for(each, results.get(each.task_id, []), is_trusted=is_trusted) for each in found]


def line_for(invitation: Any, results: list[Result], *, is_trusted: bool) -> Line:
    is_unmatched = invitation.name_review == Task.NameReview.OTHER_PERSON
    ended_for_it = is_unmatched and invitation.status == Invitation.Status.CANCELLED
    is_shared = ended_for_it or invitation.step in (Step.CHECKS, Step.REPORT)
    shows_name = is_trusted and is_shared and invitation.name_differs
    is_someone_else = shows_name and is_unmatched
    if is_someone_else:  # whatever the checks found, they found it about another person
        verdict = str(_("Not about this person"))
        results = [replace(result, verdict=verdict, tone="bad", is_limited=False) for result in results]
    return Line(
        invitation,
        step=invitation.get_status_display() if invitation.step == Step.ENDED else Step(invitation.step).label,
        holdup=Holdup(invitation.holdup).label if invitation.holdup else "",
        name_note=str(NAME_NOTES[invitation.name_review]) if shows_name else "",
        is_someone_else=is_someone_else,
        ending=describe_ending(invitation) if invitation.step in OVER else "",
        results=results,
    )


def describe_ending(invitation: Any) -> str:
    """Why it ended, and what became of the money."""
    if invitation.is_returned:
        money = _("%s went back to your credit.")
    else:
        money = _("Work on the checks had begun, so %s was not returned.")
    return f"{REASONS.get(invitation.status, '')} {money % format_amount(invitation.price)}".strip()


def results_of(task_ids: list[UUID]) -> dict[UUID, list[Result]]:
    results, limited = defaultdict(list), limited_checks(task_ids)
    checks = Check.objects.filter(task__in=task_ids, round=F("task__round")).exclude(outcome="")
    for check in checks.select_related("task").only("task__check_counts", "kind", "number", "outcome").order_by("pk"):
        is_limited = check.slot in limited.get(check.task_id, ())
        tone = "neutral" if is_limited else TONES[Outcome(check.outcome)]
        results[check.task_id].append(Result(check.slot, check.label, check.verdict, tone, is_limited))
    return results
