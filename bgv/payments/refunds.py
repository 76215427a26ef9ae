"""Money goes back to where it came from."""

import logging
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from bgv.adapters import gateway
from bgv.models import Receipt, Refund, Task
from bgv.payments.ledger import locked_payment
from bgv.services import gateway_for
from bgv.signals import refund_changed, task_refunded
from bgv.states import State
from bgv.steps.failure import current_step
from chat.masking import mask_identifiers
from chat.turns import Turn
from core.audit import audit
from core.errors import PermanentError
from core.jobs import enqueue, job
from core.models import Job

logger = logging.getLogger(__name__)


def refund_task(turn: Turn, cause: str) -> None:
    for receipt in Receipt.objects.filter(payment__task=turn.conversation.task):
        refund_receipt(turn, receipt, cause)
    task_refunded.send(Task, task=turn.conversation.task)


def refund_receipt(turn: Turn | None, receipt: Receipt, cause: str, *, at_most: int | None = None) -> Refund | None:
    """Returns what is left of it. Hold the payment's lock, or its conversation's."""
    amount = receipt.balance if at_most is None else min(receipt.balance, at_most)
    if amount <= 0:
        return None
    refund = receipt.refunds.create(amount=amount, cause=cause)
    queue_refund_sync(receipt)
    follow_refund(turn, refund)
    return refund


def mark_repaid(failed: Refund, *, reference: str, actor: str, reason: str) -> None:
    """Staff have returned a failed refund's money without the gateway, so it must never be sent again."""
    with locked_payment(failed.receipt.payment_id) as (payment, turn):
        if not Refund.objects.still_owed().filter(pk=failed.pk).exists():
            raise ValidationError(_("This refund is not owed: it has not failed, or was sent again or repaid since."))
        repaid = failed.receipt.refunds.create(
            amount=failed.amount_owed, cause=failed.cause, status=Refund.Status.REPAID, reference=reference
        )
        follow_refund(turn, repaid)
        audit(actor, "refund.repaid", repaid, conversation_id=payment.conversation_id, reason=mask_identifiers(reason))


def follow_refund(turn: Turn | None, refund: Refund) -> None:
    """Tells whoever paid that a refund is new or has changed."""
    if turn is None:
        refund_changed.send(Refund, refund=refund)
        return
    turn.say(describe_refund(refund) % {"amount": refund.shown_amount, "reference": refund.reference})
    task = turn.conversation.task
    if task.receipt_id == refund.receipt_id and refund.receipt.balance <= 0:
        task.receipt = None  # returned money buys nothing more
        task.save()
        if current_step(turn) == State.PAYMENT_COMPLETED:
            turn.move(State.AWAITING_PAYMENT, "refunded")


def describe_refund(refund: Refund) -> str:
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


def queue_refund_sync(receipt: Receipt) -> None:
    enqueue(sync_refunds, conversation_id=receipt.payment.conversation_id, receipt_id=str(receipt.pk))


@job("bgv.sync_refunds")
def sync_refunds(job: Job, receipt_id: UUID) -> None:
    """If the gateway stays down, the refund stays "to be sent" and the poll tries again."""
    receipt = Receipt.objects.get(pk=receipt_id)
    for refund in receipt.refunds.filter(status=Refund.Status.REQUESTED):
        send_refund(refund)
    listed = gateway_for(receipt.payment).list_refunds(receipt.capture_id)
    with locked_payment(receipt.payment_id) as (_payment, turn):
        for found in listed:
            record_listed_refund(turn, receipt, found)


def send_refund(refund: Refund) -> None:
    receipt = refund.receipt
    try:
        made = gateway_for(receipt.payment).refund(receipt.capture_id, refund.amount, key=refund.pk.hex)
    except gateway.LowBalance as refusal:
        gateway_id, status, error = "", Refund.Status.REQUESTED, str(refusal)
    except PermanentError as refusal:
        gateway_id, status, error = "", Refund.Status.FAILED, str(refusal)
    else:
        gateway_id, status, error = made.id, Refund.Status(made.status), ""
    with locked_payment(receipt.payment_id) as (_payment, turn):
        refund.refresh_from_db()
        if refund.status == Refund.Status.REQUESTED and (status, error) != (refund.status, refund.error):
            refund.gateway_id, refund.error = gateway_id, error[:300]
            update_refund(turn, refund, status)


def record_listed_refund(turn: Turn | None, receipt: Receipt, found: gateway.Refund) -> None:
    status = Refund.Status(found.status)
    if refund := receipt.refunds.filter(gateway_id=found.id).first():
        if status != refund.status and status != Refund.Status.PENDING and refund.status != Refund.Status.FAILED:
            update_refund(turn, refund, status)
    # One of ours may be at the gateway before its id is here. Its own job lists the refunds again afterwards.
    elif not receipt.refunds.filter(status=Refund.Status.REQUESTED).exists():
        refund = receipt.refunds.create(
            amount=found.amount, cause="found at the gateway", status=status, gateway_id=found.id
        )
        if status != Refund.Status.FAILED:
            follow_refund(turn, refund)


def update_refund(turn: Turn | None, refund: Refund, status: Refund.Status) -> None:
    refund.status = status
    refund.save()
    if status == Refund.Status.FAILED:
        logger.error("A refund of receipt %s failed and needs staff. %s", refund.receipt, refund.error)
    if status != Refund.Status.PENDING:  # to the payer, that is no different from "to be sent"
        follow_refund(turn, refund)
