"""What a partner can see of a check that is assigned to it, and what it can report."""

from datetime import datetime

from django.utils.translation import gettext as _

from bgv.checks.results import ask_for_more, begin_check, open_questions, record_outcome
from bgv.failure import fail_task
from bgv.models import Check, Outcome, Partner
from bgv.models.checks import CheckQuerySet
from bgv.partners.results import NotApplied, Result
from bgv.states import State
from chat.masking import mask_identifiers
from chat.turns import Turn, open_turn


def checks_under_way(partner: Partner) -> CheckQuerySet:
    """Only while the consent in force names the partner."""
    named = partner.checks.live().filter(task__consents__checkers=partner, task__consents__withdrawn_at=None)
    return named.select_related("task__conversation")


def check_under_way(partner: Partner, check_id: int) -> Check:
    if check := checks_under_way(partner).filter(pk=check_id).first():
        return check
    check = partner.checks.filter(pk=check_id).first()
    if check is None:
        raise NotApplied(Result.UNKNOWN_TASK, _("No such check is assigned to you."))
    if check.round == check.task.round and check.task.state != State.CANCELLED and check.task.consent:
        raise NotApplied(Result.TOO_EARLY, _("This check has not been ordered yet."))
    raise NotApplied(Result.TOO_LATE, _("This check was called off, or its consent was withdrawn."))


def open_check(partner: Partner, check_id: int) -> Check:
    """A partner begins a check by reading it."""
    check = check_under_way(partner, check_id)
    if check.begun_at is None:
        with open_turn(check.task.conversation_id, partner.actor) as turn:
            begin_check(turn, check_under_way(partner, check_id))
    return check


def report_result(turn: Turn, check: Check, *, outcome: str, finding: str, at: datetime) -> None:
    """A later result corrects an earlier one, whichever of them arrives first."""
    is_stale = check.reported_at is not None and at <= check.reported_at
    if not check.says(outcome, mask_identifiers(finding)):
        if is_stale:
            raise NotApplied(Result.TOO_LATE, _("The result that we hold has the same timestamp or a later one."))
        if check.decision and check.decision.checked_by != str(check.partner):
            raise NotApplied(Result.TOO_LATE, _("This check was decided on our side, so only staff can change it."))
    elif is_stale:
        raise NotApplied(Result.UNCHANGED, _("This result is already recorded."))
    Check.objects.filter(pk=check.pk).update(reported_at=at)
    record_outcome(turn, check, Outcome(outcome), finding, by=str(check.partner))


def require_undecided(check: Check) -> None:
    if check.is_decided:
        raise NotApplied(Result.TOO_LATE, _("This check already has an outcome."))


def report_failure(turn: Turn, check: Check, *, code: str) -> None:
    """Holds the task for staff. A failure never undoes a result."""
    require_undecided(check)
    fail_task(
        turn, "partner failed", f"{check.partner} could not make the {check.slot.key} check: {mask_identifiers(code)}"
    )


def ask_candidate(turn: Turn, check: Check, *, question: str) -> None:
    require_undecided(check)
    if open_questions(check.task).filter(about=check, text=mask_identifiers(question)).exists():
        raise NotApplied(Result.UNCHANGED, _("The candidate has yet to answer this same question."))
    ask_for_more(turn, check, question)
