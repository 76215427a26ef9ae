"""Calls to the gateway, the polls that make up for lost webhooks, and deleting old tax documents."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from bgv.models import Payment, Receipt, Refund
from bgv.payments.checkout import LATE_PAYMENTS_WITHIN, ask_gateway, fail_link, make_link, queue_payment_sync
from bgv.payments.gateways import current_gateway
from bgv.payments.invoices import delete_expired_documents
from bgv.payments.recovery import recover_payment
from bgv.payments.refunds import queue_refund_sync, send_and_fetch_refunds
from bgv.payments.webhooks import handle_payment_webhook
from core.jobs import enqueue, job, periodic
from core.models import IncomingWebhook, Job


def link_failed(job: Job, payment_id: UUID, return_path: str) -> None:
    fail_link(payment_id, f"The payment link could not be made: see job {job.pk}.")


@job("bgv.create_link", max_attempts=4, on_failure=link_failed)
def create_link(job: Job, payment_id: UUID, return_path: str) -> None:
    make_link(Payment.objects.get(pk=payment_id), return_path)


@job("bgv.sync_payment", max_attempts=5)
def sync_payment(job: Job, payment_id: UUID) -> None:
    ask_gateway(Payment.objects.get(pk=payment_id))


@job("bgv.sync_refunds")
def sync_refunds(job: Job, receipt_id: UUID) -> None:
    send_and_fetch_refunds(Receipt.objects.get(pk=receipt_id))


@job("bgv.work_on_payment_webhook")
def work_on_payment_webhook(job: Job, webhook_id: int) -> None:
    handle_payment_webhook(IncomingWebhook.objects.get(pk=webhook_id))


@job("bgv.search_gateway")
def search_gateway(job: Job, since: str) -> None:
    if gateway := current_gateway():
        capture_ids = gateway.list_changed_payments(datetime.fromisoformat(since))
        with transaction.atomic():
            for capture_id in capture_ids:
                enqueue(recover_capture, capture_id=capture_id)


@job("bgv.recover_capture")
def recover_capture(job: Job, capture_id: str) -> None:
    if receipt := Receipt.objects.filter(capture_id=capture_id).first():
        queue_refund_sync(receipt)
    elif (gateway := current_gateway()) and (link := gateway.find_link_paid_by(capture_id)):
        recover_payment(gateway, link)


@job("bgv.recover_link")
def recover_link(job: Job, link_id: str) -> None:
    if gateway := current_gateway():
        recover_payment(gateway, gateway.fetch_link(link_id))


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


@periodic("bgv.delete_old_tax_documents", every=timedelta(hours=12))
def delete_old_tax_documents(job: Job) -> None:
    delete_expired_documents()
