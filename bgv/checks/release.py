"""What stands between a decision and the report: a second review, and then the candidate's reply."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from bgv.checks.flags import claim_is_flagged
from bgv.checks.steps import move
from bgv.emails import email_candidate
from bgv.models import Check, Outcome
from bgv.models.checks import ADVERSE, Step
from bgv.reports.content import show_time
from chat.turns import Turn
from core.audit import audit, username_of
from core.models import User

TIME_TO_REPLY = timedelta(hours=48)


def reviewers() -> QuerySet[User]:
    """Everyone who may decide a check, administrators included."""
    return User.objects.with_perm("bgv.work_on_task").filter(is_staff=True).order_by("username")


def has_colleague(actor: str) -> bool:
    return reviewers().exclude(username=username_of(actor)).exists()


def needs_second_review(check: Check) -> bool:
    """Providers and partners see no flags, so a flagged claim needs one of our staff. The sandbox waits for none."""
    decision = check.pending_decision
    if decision.reviewed_by:
        return False
    if decision.decided_by:
        return decision.outcome in ADVERSE and has_colleague(decision.decided_by)
    return not check.task.simulated and claim_is_flagged(check)


def route_decision(check: Check) -> None:
    """Takes a pending decision as far towards the report as it may go."""
    if needs_second_review(check):
        move(check, Step.SECOND_REVIEW)
    elif check.pending_decision.outcome == Outcome.MAJOR_DISCREPANCY and check.task.requester:
        move(check, Step.REPLY)
    else:
        release(check)


def release(check: Check, reply_status: str = "", reply: str | None = None) -> None:
    """The only writer of what a requester may see. A reply to an earlier wording of the discrepancy stays."""
    decision = check.pending_decision
    check.outcome, check.finding, check.checked_by = decision.outcome, decision.finding, decision.checked_by
    check.decided_by, check.reviewed_by, check.checked_at = decision.decided_by, decision.reviewed_by, decision.time
    if reply or not (reply_status and check.reply):
        check.reply, check.reply_status = reply, reply_status
        check.reply_ended_at = timezone.now() if reply_status else None
    check.pending = check.note = None
    check.save()
    move(check, Step.FINAL)


def withdraw_correction(check: Check) -> None:
    """Drops the pending decision, so the result on the report stands."""
    check.pending = None
    check.save(update_fields=["pending"])
    move(check, Step.FINAL)


def ask_for_replies(turn: Turn) -> None:
    """The 48 hours run from when the candidate is told, however long ago the provider answered."""
    task = turn.conversation.task
    if turn.conversation.taken_by_id:  # they would see no form until staff hand the conversation back
        return
    for check in task.checks.filter(step=Step.REPLY, reply_due_at=None):
        check.reply_due_at = timezone.now() + TIME_TO_REPLY
        check.save(update_fields=["reply_due_at"])
        turn.next_step()
        email_candidate(task, "reply_needed", due=show_time(check.reply_due_at))
        audit(turn.actor, "check.reply_asked", check, conversation_id=turn.conversation.pk)
