"""Beginning and deciding a check, requests for more, and overdue tasks."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.release import ask_for_replies, needs_second_review, route_decision, withdraw_correction
from bgv.checks.steps import move, update_wait
from bgv.emails import email_candidate
from bgv.failure import NotNow, current_step
from bgv.models import Check, Outcome, Question, Task
from bgv.models.checks import INTERRUPTED, Decision, Step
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
        raise NotNow("This check is not under way: it has not been ordered, or was cancelled or set aside.")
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


def decide_check(check: Check, outcome: Outcome, finding: str, *, by: str, staff: str = "") -> None:
    """`by` names the checker on the report. `staff` is the actor, if one of our staff decided it.

    `finding` and `by` are stored in English. The candidate's copy translates those that are in the catalogue.
    """
    now = timezone.now()
    check.pending = Decision(outcome, mask_identifiers(finding), by, staff, now.isoformat())._asdict()
    is_discrepancy = outcome in (Outcome.MINOR_DISCREPANCY, Outcome.MAJOR_DISCREPANCY)
    check.needs_review = not staff and is_discrepancy and not needs_second_review(check)
    if check.outcome and not check.task.reports.exists():  # so that there is nothing to fall back on
        check.outcome, check.finding, check.checked_by, check.checked_at = "", None, "", None
    check.save()
    check.questions.open().update(closed_at=now)
    check.source_requests.cancel()
    move(check, Step.DECIDED)
    route_decision(check)


def has_unreported_evidence(check: Check) -> bool:
    """A report uses only what was on file at the decision."""
    return check.step == Step.FINAL and check.evidence.filter(recorded_at__gt=check.checked_at).exists()


def record_outcome(turn: Turn, check: Check, outcome: Outcome, finding: str, *, by: str, staff: str = "") -> None:
    """After the report is out, a different result issues a new version. So does the same one, on more evidence."""
    check, finding = begin_check(turn, check), mask_identifiers(finding)
    if check.says(outcome, finding) and not (staff and has_unreported_evidence(check)):
        return
    stop_asking(turn, check)
    if check.reply_due_at:
        turn.acknowledge(_("The finding that I asked you about has changed, so please disregard it."))
        turn.next_step()
    elif check.step in INTERRUPTED:
        renew_prompt(turn)
    if turn.conversation.state in REPORTED and (check.outcome, check.finding) == (outcome, finding) and check.pending:
        withdraw_correction(check)
        return
    decide_check(check, outcome, finding, by=by, staff=staff)
    report_decision(turn, check)


def report_decision(turn: Turn, check: Check) -> None:
    """Follows any move of a decision towards the report."""
    if turn.conversation.state in REPORTED and check.step == Step.FINAL:
        issue_report(turn)
    else:
        report_if_done(turn)


def report_if_done(turn: Turn) -> None:
    for check in turn.conversation.task.checks.filter(step=Step.DECIDED):  # only an upgrade leaves one there
        route_decision(check)
    ask_for_replies(turn)
    is_waiting = turn.conversation.task.checks.exclude(step=Step.FINAL).exists()
    if turn.conversation.state == State.VERIFICATION_IN_PROGRESS and not is_waiting:
        issue_report(turn)


def open_questions(task: Task) -> QuerySet[Question]:
    """Those that the person has yet to answer."""
    return Question.objects.unanswered().filter(about__in=task.checks).order_by("pk")


def open_question(task: Task) -> Question | None:
    return open_questions(task).first()


def ask_for_more(turn: Turn, check: Check, text: str, *, is_from_staff: bool = False) -> None:
    """Requests are put to the person one at a time, in order."""
    check, text, task = begin_check(turn, check), mask_identifiers(text), turn.conversation.task
    if check.is_decided:
        raise NotNow("This check already has an outcome.")
    if open_questions(task).filter(about=check, text=text).exists():
        return
    if check.questions.create(text=text, is_from_staff=is_from_staff) == open_question(task):
        turn.next_step()
    update_wait(check)
    email_candidate(task, "more_needed")


def renew_prompt(turn: Turn) -> None:
    """It gives the news of a wait that has begun or ended, unless that would replace a form being filled in."""
    task = turn.conversation.task
    if not (open_question(task) or task.checks.filter(step=Step.REPLY).exists()):
        turn.next_step()


def stop_asking(turn: Turn, check: Check) -> None:
    """Tells the person, if the request that they see is about this check."""
    asked = open_question(turn.conversation.task)
    if asked and asked.about_id == check.pk:
        turn.stop_work()
        turn.acknowledge(_("The checker no longer needs your answer."))
        turn.next_step()


def close_questions(check: Check, questions: QuerySet[Question]) -> None:
    questions.update(closed_at=timezone.now())
    update_wait(check)


def flag_overdue(turn: Turn) -> None:
    task = turn.conversation.task
    task.is_overdue = True
    task.save()
    turn.acknowledge(_("I'm sorry: your report is later than we promised, and I've flagged it for our staff."))
    email_candidate(task, "overdue")
