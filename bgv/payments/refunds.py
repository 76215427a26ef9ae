"""Money goes back to where it came from."""

import logging

from django.core.exceptions import ValidationError

from bgv.models import Receipt, Refund
from bgv.payments.gateways import base, gateway_for
from bgv.payments.purposes import Purpose, locked_payment
from chat.masking import mask_identifiers
from core.audit import audit
from core.errors import PermanentError
from core.jobs import enqueue

logger = logging.getLogger(__name__)


def start_refund(receipt: Receipt, cause: str, *, at_most: int | None = None) -> Refund | None:
    """Refunds what is left of it. The caller holds the lock of the payment's purpose, and tells the purpose."""
    amount = receipt.balance if at_most is None else min(receipt.balance, at_most)
    if amount <= 0:
        return None
    queue_refund_sync(receipt)
    return receipt.refunds.create(amount=amount, cause=cause)


def mark_repaid(failed: Refund, *, reference: str, actor: str, reason: str) -> None:
    """Staff have returned a failed refund's money without the gateway, so it must never be sent again."""
    with locked_payment(failed.receipt.payment_id) as (payment, purpose):
        if not Refund.objects.still_owed().filter(pk=failed.pk).exists():
            raise ValidationError("This refund is not owed: it has not failed, or was sent again or repaid since.")
        repaid = failed.receipt.refunds.create(
            amount=failed.amount_owed, cause=failed.cause, status=Refund.Status.REPAID, reference=reference
        )
        purpose.refund_changed(repaid)
        audit(actor, "refund.repaid", repaid, conversation_id=payment.conversation_id, reason=mask_identifiers(reason))


def queue_refund_sync(receipt: Receipt) -> None:
    enqueue("bgv.sync_refunds", conversation_id=receipt.payment.conversation_id, receipt_id=str(receipt.pk))


def send_and_fetch_refunds(receipt: Receipt) -> None:
    """If the gateway stays down, the refund stays "to be sent" and the poll tries again."""
    for refund in receipt.refunds.filter(status=Refund.Status.REQUESTED):
        send_refund(refund)
    listed = gateway_for(receipt.payment).list_refunds(receipt.capture_id)
    with locked_payment(receipt.payment_id) as (_payment, purpose):
        for found in listed:
            record_listed_refund(purpose, receipt, found)


def send_refund(refund: Refund) -> None:
    receipt = refund.receipt
    try:
        made = gateway_for(receipt.payment).refund(receipt.capture_id, refund.amount, key=refund.pk.hex)
    except base.LowBalance as refusal:
        gateway_id, status, error = "", Refund.Status.REQUESTED, str(refusal)
    except PermanentError as refusal:
        gateway_id, status, error = "", Refund.Status.FAILED, str(refusal)
    else:
        gateway_id, status, error = made.id, Refund.Status(made.status), ""
    with locked_payment(receipt.payment_id) as (_payment, purpose):
        refund.refresh_from_db()
        if refund.status == Refund.Status.REQUESTED and (status, error) != (refund.status, refund.error):
            refund.gateway_id, refund.error = gateway_id, error[:300]
            update_refund(purpose, refund, status)


def record_listed_refund(purpose: Purpose, receipt: Receipt, found: base.Refund) -> None:
    status = Refund.Status(found.status)
    if refund := receipt.refunds.filter(gateway_id=found.id).first():
        if status != refund.status and status != Refund.Status.PENDING and refund.status != Refund.Status.FAILED:
            update_refund(purpose, refund, status)
    # One of ours may be at the gateway before its id is here. Its own job lists the refunds again afterwards.
    elif not receipt.refunds.filter(status=Refund.Status.REQUESTED).exists():
        refund = receipt.refunds.create(
            amount=found.amount, cause="found at the gateway", status=status, gateway_id=found.id
        )
        if status != Refund.Status.FAILED:
            purpose.refund_changed(refund)


def update_refund(purpose: Purpose, refund: Refund, status: Refund.Status) -> None:
    refund.status = status
    refund.save()
    if status == Refund.Status.FAILED:
        logger.error("A refund of receipt %s failed and needs staff. %s", refund.receipt, refund.error)
    if status != Refund.Status.PENDING:  # to the payer, that is no different from "to be sent"
        purpose.refund_changed(refund)
