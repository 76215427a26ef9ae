"""How we learn that something happened at the gateway. Each way is only a reason to ask it."""

import hashlib
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from bgv.adapters.razorpay import Event, parse_webhook
from bgv.models import Payment, Receipt, Refund
from bgv.payments.checkout import LATE_PAYMENTS_WITHIN, ask_gateway, queue_payment_sync
from bgv.payments.recovery import may_be_lost, recover_payment
from bgv.payments.refunds import queue_refund_sync
from bgv.services import current_gateway
from core.errors import TemporaryError
from core.jobs import job, periodic
from core.models import IncomingWebhook, Job
from core.webhooks import accept_webhook, record_outcome


class NotGenuine(Exception):
    pass


def receive_payment_webhook(body: bytes, signature: str) -> None:
    """Verifies and stores it. Raises NotGenuine, or PermanentError for a genuine one that cannot be read."""
    gateway = current_gateway()
    if gateway is None or not gateway.is_genuine_webhook(body, signature):
        raise NotGenuine
    event = parse_webhook(body)
    payment = payment_named_in(event)
    accept_webhook(
        work_on_payment_webhook,
        source=gateway.name.lower(),
        event_id=hashlib.sha256(body).hexdigest(),  # the gateway's own id for it is not signed
        type=event.name[:60],
        body=body.decode(),
        conversation_id=payment.conversation_id if payment else None,
    )


def payment_named_in(event: Event) -> Payment | None:
    if event.link:
        return Payment.objects.filter(link_id=event.link.id).first()
    return Payment.objects.filter(receipts__capture_id=event.refund.payment_id).first() if event.refund else None


@job("bgv.work_on_payment_webhook")
def work_on_payment_webhook(job: Job, webhook_id: int) -> None:
    webhook = IncomingWebhook.objects.get(pk=webhook_id)
    event = parse_webhook(webhook.body.encode())
    payment, gateway = payment_named_in(event), current_gateway()
    if gateway and event.link and event.link.captures and may_be_lost(event.link):
        payment = recover_payment(gateway, gateway.fetch_link(event.link.id))
    if payment is None:
        record_outcome(webhook, "Not about a payment of ours")
        return
    ask_gateway(payment)
    announced = {capture.payment_id for capture in event.link.captures} if event.link else set()
    if payment.receipts.filter(capture_id__in=announced).count() < len(announced):
        raise TemporaryError("The gateway does not yet show the payment that it announced")
    if event.refund:
        queue_refund_sync(payment.receipts.get(capture_id=event.refund.payment_id))
    record_outcome(webhook, "Checked with the gateway")


def current_payments() -> Q:
    gateway = current_gateway()
    return Q(gateway=gateway.name, simulated=gateway.is_test) if gateway else Q(pk=None)


@periodic("bgv.poll_open_payments", every=timedelta(minutes=5))
def poll_open_payments(job: Job) -> None:
    open_payments = Payment.objects.filter(status=Payment.Status.OPEN).select_related("task")
    for payment in open_payments.filter(current_payments()):
        queue_payment_sync(payment)
    # After going live, nobody can be asked about the trial's links. Left open, they would hold up the purge for good.
    left_behind = open_payments.filter(simulated=True, expires_at__lt=timezone.now()).exclude(current_payments())
    left_behind.update(status=Payment.Status.EXPIRED)


@periodic("bgv.poll_closed_payments", every=timedelta(hours=6))
def poll_closed_payments(job: Job) -> None:
    """Finds late payments, unfinished refunds and refunds made in the dashboard, should their webhooks be lost."""
    payments = Payment.objects.filter(current_payments())
    recent = payments.filter(expires_at__gt=timezone.now() - LATE_PAYMENTS_WITHIN)
    for payment in recent.exclude(status__in=Payment.UNSETTLED).select_related("task"):
        queue_payment_sync(payment)
    unfinished = Q(payment__in=payments, refunds__status__in=[Refund.Status.REQUESTED, Refund.Status.PENDING])
    receipts = Receipt.objects.filter(unfinished | Q(payment__in=recent)).distinct()
    for receipt in receipts.select_related("payment__task"):
        queue_refund_sync(receipt)


@periodic("bgv.retry_delayed_refunds", every=timedelta(hours=1))
def retry_delayed_refunds(job: Job) -> None:
    for receipt in Receipt.objects.filter(refunds__in=Refund.objects.delayed()).distinct():
        queue_refund_sync(receipt)
