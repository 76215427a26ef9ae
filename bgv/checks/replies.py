"""The candidate's 48 hours to reply to a major discrepancy, before it reaches the requester."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bgv.checks.release import release
from bgv.checks.results import report_decision, report_if_done
from bgv.models import Check, Task
from bgv.models.checks import Step
from bgv.states import REPORTED, State
from chat.turns import Turn
from core.audit import audit
from core.clock import trusted_now

MAY_REPLY = [State.VERIFICATION_IN_PROGRESS, State.ERROR, *REPORTED]


def awaiting_reply(task: Task) -> QuerySet[Check]:
    """They are put to the candidate one at a time, the most urgent first."""
    asked = Check.objects.live().filter(task=task, step=Step.REPLY, reply_due_at__isnull=False)
    return task.checks.filter(pk__in=asked).order_by("reply_due_at", "pk")


def take_reply(turn: Turn, reply: str | None) -> None:
    """With None, the candidate waives it."""
    check = awaiting_reply(turn.conversation.task).first()
    if check is None:
        turn.refuse(_("There is no finding waiting for your reply."))
    elif reply:
        turn.acknowledge(_("Thank you. Your reply will stand beside that finding on the report."))
        end_wait(turn, check, Check.ReplyStatus.REPLIED, "check.replied", reply)
    else:
        turn.acknowledge(_("All right. You can still dispute that finding once it is on the report."))
        end_wait(turn, check, Check.ReplyStatus.WAIVED, "check.reply_waived")


def end_wait(turn: Turn, check: Check, status: str, action: str, reply: str | None = None) -> None:
    release(check, status, reply)
    audit(turn.actor, action, check, conversation_id=turn.conversation.pk)
    turn.next_step()
    report_decision(turn, check)


def due_for_follow_up() -> QuerySet[Check]:
    """The time to reply has run out, or has yet to start."""
    is_due = Q(reply_due_at=None) | Q(reply_due_at__lte=trusted_now())
    return Check.objects.live().filter(is_due, step__in=[Step.DECIDED, Step.REPLY])


def follow_up(turn: Turn) -> None:
    for check in awaiting_reply(turn.conversation.task).filter(reply_due_at__lte=trusted_now()):
        if turn.conversation.taken_by_id:  # no form works while staff have the conversation, so they are asked anew
            Check.objects.filter(pk=check.pk).update(reply_due_at=None)
        else:
            turn.acknowledge(_("The 48 hours to reply about the %s check are over.") % check.label)
            end_wait(turn, check, Check.ReplyStatus.LAPSED, "check.reply_lapsed")
    if turn.conversation.task.consent:
        report_if_done(turn)
