"""Money goes back to where it came from."""

import logging
from uuid import UUID

from django.utils.translation import gettext as _

from bgv.adapters import gateway
from bgv.models import Receipt, Refund, Task
from bgv.payments.ledger import locked_payment
from bgv.services import gateway_for
from bgv.signals import refund_changed, task_refunded
from bgv.states import State
from bgv.steps.failure import current_step
from chat.turns import Turn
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
    announce_refund(turn, refund)
    return refund


def record_repayment(failed: Refund) -> None:
    """Staff have returned the money of a task's failed refund some other way, so it must never be sent again."""
    with locked_payment(failed.receipt.payment_id):
        if amount := min(failed.amount, failed.receipt.balance):
            failed.receipt.refunds.create(amount=amount, cause="repaid by staff", status=Refund.Status.PROCESSED)


def announce_refund(turn: Turn | None, refund: Refund) -> None:
    if turn is None:
        refund_changed.send(Refund, refund=refund)
        return
    told = _("%s is being refunded to where it came from. Banks take up to 10 working days.")
    turn.say((_("The simulated %s is being refunded.") if refund.receipt.simulated else told) % refund.shown_amount)
    task = turn.conversation.task
    if task.receipt_id == refund.receipt_id and refund.receipt.balance <= 0:
        task.receipt = None  # returned money buys nothing more
        task.save()
        if current_step(turn) == State.PAYMENT_COMPLETED:
            turn.move(State.AWAITING_PAYMENT, "refunded")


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
    except PermanentError as refusal:
        gateway_id, status, error = "", Refund.Status.FAILED, str(refusal)
    else:
        gateway_id, status, error = made.id, Refund.Status(made.status), ""
    with locked_payment(receipt.payment_id) as (_payment, turn):
        refund.refresh_from_db()
        if refund.status == Refund.Status.REQUESTED:
            refund.gateway_id, refund.error = gateway_id, error[:300]
            settle_refund(turn, refund, status)


def record_listed_refund(turn: Turn | None, receipt: Receipt, found: gateway.Refund) -> None:
    status = Refund.Status(found.status)
    if refund := receipt.refunds.filter(gateway_id=found.id).first():
        if status != refund.status and status != Refund.Status.PENDING and refund.status != Refund.Status.FAILED:
            settle_refund(turn, refund, status)
    # One of ours may be at the gateway before its id is here. Its own job lists the refunds again afterwards.
    elif not receipt.refunds.filter(status=Refund.Status.REQUESTED).exists():
        refund = receipt.refunds.create(
            amount=found.amount, cause="made in the gateway's dashboard", status=status, gateway_id=found.id
        )
        if status != Refund.Status.FAILED:
            announce_refund(turn, refund)


def settle_refund(turn: Turn | None, refund: Refund, status: Refund.Status) -> None:
    refund.status = status
    refund.save()
    if turn is None:
        refund_changed.send(Refund, refund=refund)
    if status == Refund.Status.FAILED:
        logger.error("A refund of receipt %s failed and needs staff. %s", refund.receipt, refund.error)
        if turn:
            turn.say(_("The refund of %s did not go through. Our staff will see to it.") % refund.shown_amount)
