"""Refunding a task's payments, and telling the person."""

from django.utils.translation import gettext as _

from bgv.emails import email_candidate
from bgv.failure import current_step
from bgv.models import Receipt, Refund, Task
from bgv.payments.refunds import start_refund
from bgv.signals import task_refunded
from bgv.states import State
from chat.turns import Turn


def refund_task(turn: Turn, cause: str) -> None:
    for receipt in Receipt.objects.filter(payment__task=turn.conversation.task):
        refund_receipt(turn, receipt, cause)
    task_refunded.send(Task, task=turn.conversation.task)


def refund_receipt(turn: Turn, receipt: Receipt, cause: str) -> Refund | None:
    if refund := start_refund(receipt, cause):
        follow_refund(turn, refund)
    return refund


def follow_refund(turn: Turn, refund: Refund) -> None:
    turn.say(describe_refund(refund))
    task = turn.conversation.task
    if refund.status == Refund.Status.FAILED:
        email_candidate(task, "refund_failed", amount=refund.shown_amount)
    if task.receipt_id == refund.receipt_id and refund.receipt.balance <= 0:
        task.receipt = None  # the task is unpaid again
        task.save()
        if current_step(turn) == State.PAYMENT_COMPLETED:
            turn.move(State.AWAITING_PAYMENT, "refunded")


def describe_refund(refund: Refund) -> str:
    return _status_text(refund) % {"amount": refund.shown_amount, "reference": refund.reference}


def _status_text(refund: Refund) -> str:
    match refund.status:
        case Refund.Status.FAILED:
            return _("The refund of %(amount)s did not go through. Our staff will send it again or repay you directly.")
        case Refund.Status.REPAID:
            return _("Your refund of %(amount)s is complete: our staff repaid you directly (reference %(reference)s).")
        case Refund.Status.PROCESSED if refund.receipt.simulated:
            return _("The simulated refund of %(amount)s is complete.")
        case Refund.Status.PROCESSED:
            return _(
                "Your refund of %(amount)s is complete: it has gone back to the card or account that paid. "
                "The bank can take up to 10 working days to show it."
            )
        case _ if refund.error:
            return _("The refund of %(amount)s is delayed on our side. We will keep trying, and you need do nothing.")
        case _ if refund.receipt.simulated:
            return _("The simulated %(amount)s is being refunded.")
    return _("%(amount)s is being refunded. I'll tell you here when that is complete.")
