"""Where each candidate stands, as far as their employer may know."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, TextChoices, Value, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.models import Check, Consent, Dispute, Outcome, Question
from bgv.reports.content import TONES
from bgv.states import REPORTED, State
from employers.models import Invitation, Organisation

QUIET_FOR = timedelta(days=3)
FINDINGS = (Outcome.MINOR_DISCREPANCY, Outcome.MAJOR_DISCREPANCY, Outcome.UNABLE_TO_VERIFY)


class Step(TextChoices):
    INVITED = "invited", _("Invited")
    CONSENT = "consent", _("Opened")
    DETAILS = "details", _("Giving details")
    CHECKS = "checks", _("Being checked")
    REPORT = "report", _("Report ready")
    WITHDRAWN = "withdrawn", _("Consent withdrawn")
    ENDED = "ended", _("Ended")


class Hitch(TextChoices):
    UNOPENED = "unopened", _("Waiting on the candidate, who has not opened the link")
    STALLED = "stalled", _("Waiting on the candidate, who has stopped part-way")
    QUESTION = "question", _("Waiting on the candidate to answer a checker")
    HELD_UP = "held_up", _("Waiting on us: the checks are held up")
    OVERDUE = "overdue", _("Waiting on us: the checks are late")
    DISPUTED = "disputed", _("Waiting on us: the candidate disputes the report")


VIEWS: dict[str, tuple[StrOrPromise, Q]] = {
    "": (_("Everyone"), Q()),
    "waiting": (_("With the candidate"), Q(step__in=[Step.INVITED, Step.CONSENT, Step.DETAILS])),
    "checks": (_("Being checked"), Q(step=Step.CHECKS)),
    "report": (_("Report ready"), Q(step=Step.REPORT)),
    "findings": (_("With findings"), Q(has_findings=True)),
    "stuck": (_("Stuck"), ~Q(hitch="")),
    "ended": (_("Ended"), Q(step__in=[Step.WITHDRAWN, Step.ENDED])),
}


@dataclass(frozen=True)
class Result:
    kind: str
    title: str
    verdict: str
    tone: str


@dataclass(frozen=True)
class Line:
    invitation: Invitation
    step: StrOrPromise
    hitch: StrOrPromise
    has_report: bool
    name_note: str
    results: list[Result]


def candidates(organisation: Organisation) -> QuerySet[Any]:
    """Its invitations, each with its `step` and any `hitch`."""
    task = OuterRef("task")
    consents = Consent.objects.filter(task=task, withdrawn_at=None, recipient=organisation.name)
    questions = Question.objects.filter(about__task=task, about__round=OuterRef("task__round"), answered_at=None)
    findings = Check.objects.filter(task=task, round=OuterRef("task__round"), outcome__in=FINDINGS)
    if organisation.status != Organisation.Status.APPROVED:
        findings = findings.none()
    state, is_quiet = "task__conversation__state", Q(moved_at__lt=timezone.now() - QUIET_FOR)
    step = Case(
        When(~Q(status=Invitation.Status.STANDING), then=Value(Step.ENDED)),
        When(task=None, then=Value(Step.INVITED)),
        When(~Exists(consents), **{f"{state}__in": REPORTED}, then=Value(Step.WITHDRAWN)),
        When(~Exists(consents), then=Value(Step.CONSENT)),
        When(**{f"{state}__in": REPORTED}, then=Value(Step.REPORT)),
        When(**{f"{state}__in": [State.PAN_UPLOAD_REQUESTED, State.PAN_UPLOADED]}, then=Value(Step.DETAILS)),
        default=Value(Step.CHECKS),
    )
    hitch = Case(
        When(is_quiet, step=Step.INVITED, then=Value(Hitch.UNOPENED)),
        When(task=None, then=Value("")),
        When(is_quiet, step__in=[Step.CONSENT, Step.DETAILS], then=Value(Hitch.STALLED)),
        When(**{state: State.ERROR}, then=Value(Hitch.HELD_UP)),
        When(Q(step=Step.CHECKS) & Exists(questions.filter(about__outcome="")), then=Value(Hitch.QUESTION)),
        When(step=Step.CHECKS, task__is_overdue=True, then=Value(Hitch.OVERDUE)),
        When(Exists(Dispute.objects.filter(task=task, resolved_at=None)), step=Step.REPORT, then=Value(Hitch.DISPUTED)),
        default=Value(""),
    )
    return (
        organisation.invitations.annotate(step=step)
        .annotate(
            hitch=hitch,
            has_findings=Case(When(Q(step=Step.REPORT) & Exists(findings), then=True), default=False),
        )
        .order_by(F("joining_date").asc(nulls_last=True), "name", "pk")
    )


def matching(organisation: Organisation, search: str) -> QuerySet[Any]:
    found = candidates(organisation)
    for word in search.split():
        found = found.filter(Q(name__icontains=word) | Q(email__icontains=word) | Q(employee_id__icontains=word))
    return found


def count_views(found: QuerySet[Any]) -> dict[str, int]:
    counts = found.aggregate(**{f"in_{view}": Count("pk", filter=test) for view, (_label, test) in VIEWS.items()})
    return {view: counts[f"in_{view}"] for view in VIEWS}


def lines(organisation: Organisation, found: Sequence[Any]) -> list[Line]:
    """Outcomes are part of the report, so they show only while the report may be opened."""
    is_trusted = organisation.status == Organisation.Status.APPROVED
    results = results_of([each.task_id for each in found if is_trusted and each.step == Step.REPORT])
    return [
        Line(
            each,
            step=each.get_status_display() if each.step == Step.ENDED else Step(each.step).label,
            hitch=Hitch(each.hitch).label if each.hitch else "",
            has_report=each.task_id in results,
            name_note=each.get_name_check_display() if each.step in (Step.CHECKS, Step.REPORT) else "",
            results=results.get(each.task_id, []),
        )
        for each in found
    ]


def results_of(task_ids: list[UUID]) -> dict[UUID, list[Result]]:
    results = defaultdict(list)
    checks = Check.objects.filter(task__in=task_ids, round=F("task__round")).exclude(outcome="")
    for check in checks.only("task", "kind", "outcome").order_by("pk"):
        tone = TONES[Outcome(check.outcome)]
        results[check.task_id].append(Result(check.kind, check.get_kind_display(), check.get_outcome_display(), tone))
    return results
