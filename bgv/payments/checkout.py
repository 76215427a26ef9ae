"""Taking a payment. The webhook, the browser's return and the poll all end in `confirm_payment`."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.models import Payment, Task
from bgv.payments.gateways import current_gateway, gateway_for
from bgv.payments.gateways.base import Link, LinkStatus
from bgv.payments.ledger import reason_to_refuse, record_link
from bgv.payments.purposes import locked_payment
from bgv.payments.refunds import start_refund
from core.errors import PermanentError
from core.jobs import enqueue

LINK_LIFETIME = timedelta(days=1)
LATE_PAYMENTS_WITHIN = timedelta(days=3)  # a bank can still authorise a payment that had seemed to fail


def open_payment(
    *, amount: int, description: str, payer: str, simulated: bool, task: Task | None = None, return_path: str = ""
) -> Payment:
    """Call this in a transaction. A job then makes the link. With no task, name the page that the payer returns to."""
    gateway = current_gateway()
    payment = Payment.objects.create(
        task=task,
        gateway=gateway.name if gateway else "",
        simulated=simulated,
        amount=amount,
        description=description,
        payer=payer,
    )
    path = return_path or reverse("bgv:payment-return")
    enqueue("bgv.create_link", conversation_id=payment.conversation_id, payment_id=str(payment.pk), return_path=path)
    return payment


def describe_purchase(task: Task) -> str:
    return _("Background verification %s") % task


def describe_payment(payment: Payment) -> str:
    """For its payer. The stored description, which the gateway has too, is in English."""
    return describe_purchase(payment.task) if payment.task else payment.description


def withdraw_payment(payment: Payment) -> None:
    """Its link is cancelled, and money that still arrives through it is returned."""
    Payment.objects.filter(pk=payment.pk).update(is_wanted=False)
    if payment.status == Payment.Status.OPEN:
        queue_payment_sync(payment)


def queue_payment_sync(payment: Payment) -> None:
    enqueue("bgv.sync_payment", conversation_id=payment.conversation_id, payment_id=str(payment.pk))


def make_link(payment: Payment, return_path: str) -> None:
    """Idempotent: the gateway gives back the link that this reference already has."""
    made = gateway_for(payment).create_link(
        reference=payment.pk.hex,
        amount=payment.amount,
        description=payment.description,
        expires_at=timezone.now() + LINK_LIFETIME,
        return_url=settings.PUBLIC_URL + return_path,
    )
    confirm_payment(payment, made)
    payment.refresh_from_db()
    if not payment.is_wanted:  # withdrawn while the link was being made
        queue_payment_sync(payment)


def fail_link(payment_id: UUID, error: str) -> None:
    with locked_payment(payment_id) as (payment, purpose):
        if payment.status == Payment.Status.NEW:
            payment.status = Payment.Status.FAILED
            payment.save()
            purpose.link_failed(error)


def ask_gateway(payment: Payment) -> None:
    gateway = gateway_for(payment)
    found = gateway.fetch_link(payment.link_id)
    if found.status == LinkStatus.CREATED and not payment.is_wanted:
        found = gateway.cancel_link(found.id)
    confirm_payment(payment, found)


def confirm_payment(payment: Payment, found: Link) -> None:
    """Records the link as the gateway reports it, and tells the payment's purpose. Idempotent."""
    if found.reference.lower() != payment.pk.hex or payment.link_id not in ("", found.id):
        raise PermanentError(f"Link {found.id} does not belong to payment {payment.pk}")
    with locked_payment(payment.pk) as (payment, purpose):
        status_before = payment.status
        receipts = record_link(payment, found)
        for receipt in receipts:
            refusal = purpose.paid(receipt, reason_to_refuse(receipt))
            if refusal and (refund := start_refund(receipt, refusal)):
                purpose.refund_changed(refund)
        if receipts or payment.status != status_before:
            purpose.link_changed(payment)
