"""Outcomes, requests for more, and overdue tasks."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.emails import email_candidate
from bgv.failure import NotNow, current_step
from bgv.models import Check, Outcome, Question, Task
from bgv.reports.issuing import issue_report
from bgv.states import REPORTED, State
from chat.masking import mask_identifiers
from chat.turns import Turn
from core.audit import audit


def current_check(turn: Turn, check: Check) -> Check:
    """The check as it is under the lock, provided that it may still be worked on."""
    task = turn.conversation.task
    current = task.checks.filter(pk=check.pk).first()
    if current is None or task.consent is None or current_step(turn) not in {State.VERIFICATION_IN_PROGRESS, *REPORTED}:
        raise NotNow(_("This check is not under way: it has not been ordered, or was cancelled or set aside."))
    return current


def begin_check(turn: Turn, check: Check) -> Check:
    """Someone starts work on it, which ends the person's right to a refund. Cancelling takes the same lock."""
    check = current_check(turn, check)
    if check.begun_at is None:
        if turn.conversation.task.receipt and turn.conversation.task.is_refundable:
            turn.next_step()  # invalidates a pending cancellation that promised a refund
        check.begun_at = timezone.now()
        check.save(update_fields=["begun_at"])
        audit(turn.actor, "check.begun", check, conversation_id=turn.conversation.pk)
    return check


def decide_check(check: Check, outcome: Outcome, finding: str, *, by: str) -> None:
    check.outcome, check.finding, check.checked_by = outcome, mask_identifiers(finding), by
    check.checked_at = timezone.now()
    check.needs_review = outcome in (Outcome.MINOR_DISCREPANCY, Outcome.MAJOR_DISCREPANCY)
    check.save()


def record_outcome(turn: Turn, check: Check, outcome: Outcome, finding: str, *, by: str) -> None:
    """`by` names the checker on the report. After the report is out, a different result issues a new version."""
    check = begin_check(turn, check)
    if (check.outcome, check.finding) == (outcome, mask_identifiers(finding)):
        return
    asked = open_question(turn.conversation.task)
    decide_check(check, outcome, finding, by=by)
    if turn.conversation.state in REPORTED:
        issue_report(turn)
        return
    if asked and asked.about_id == check.pk:
        turn.stop_work()
        turn.acknowledge(_("The checker no longer needs your answer."))
        turn.next_step()
    report_if_done(turn)


def report_if_done(turn: Turn) -> None:
    is_waiting = turn.conversation.task.checks.filter(outcome="").exists()
    if turn.conversation.state == State.VERIFICATION_IN_PROGRESS and not is_waiting:
        issue_report(turn)


def open_questions(task: Task) -> QuerySet[Question]:
    return Question.objects.filter(about__in=task.checks.filter(outcome=""), answered_at=None).order_by("pk")


def open_question(task: Task) -> Question | None:
    return open_questions(task).first()


def ask_for_more(turn: Turn, check: Check, text: str) -> None:
    """Questions are put to the person one at a time, in order."""
    check, text, task = begin_check(turn, check), mask_identifiers(text), turn.conversation.task
    if check.outcome:
        raise NotNow(_("This check already has an outcome."))
    if open_questions(task).filter(about=check, text=text).exists():
        return
    if check.questions.create(text=text) == open_question(task):
        turn.next_step()
    email_candidate(task, "more_needed")


def flag_overdue(turn: Turn) -> None:
    task = turn.conversation.task
    task.is_overdue = True
    task.save()
    turn.acknowledge(_("I'm sorry: your report is later than we promised, and I've flagged it for our staff."))
    email_candidate(task, "overdue")
