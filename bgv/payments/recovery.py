"""A restored database lacks whatever happened after its backup. The gateway still knows about the money."""

import re
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from bgv.models import Payment, Receipt, Restore, Task
from bgv.payments.checkout import LATE_PAYMENTS_WITHIN, LINK_LIFETIME, confirm_payment
from bgv.payments.gateways.base import Gateway, Link
from bgv.payments.purposes import locked_payment
from bgv.payments.refunds import queue_refund_sync, start_refund
from bgv.states import State
from chat.masking import mask_identifiers
from core.audit import audit
from core.jobs import enqueue
from core.models import Job

OUR_REFERENCE = re.compile("[0-9a-f]{32}")  # a payment's id
MARGIN = timedelta(days=7)  # in case the restored database was used for a while before the restore was recorded


@transaction.atomic
def record_restore() -> Restore:
    """Begins a new series of receipts, and queues a search of the gateway. Ordering also looks for this record."""
    now = timezone.now()
    # Periodic jobs are made every few minutes, so the newest job dates the backup.
    backed_up_at = Job.objects.filter(created_at__lte=now).aggregate(last=Max("created_at"))["last"] or now
    since = (backed_up_at - MARGIN).isoformat()
    # The first is left to the sweeper, as no worker runs yet. The second comes when no lost link can still be paid.
    for delay in (timedelta(seconds=1), LINK_LIFETIME + LATE_PAYMENTS_WITHIN):
        enqueue("bgv.search_gateway", delay=delay, since=since)
    return Restore.objects.create()


def may_be_lost(link: Link) -> bool:
    """It has a reference such as we give, and no payment here has it."""
    return bool(OUR_REFERENCE.fullmatch(link.reference)) and not Payment.objects.filter(pk=link.reference).exists()


def recover_payment(gateway: Gateway, link: Link) -> Payment | None:
    """Books the money of a fetched link, if this installation made it. Other sites may share the gateway's account."""
    if not (OUR_REFERENCE.fullmatch(link.reference) and link.return_url.startswith(f"{settings.PUBLIC_URL}/")):
        return None
    task = Task.objects.filter(
        conversation__reference__in=link.description.split(), price=link.amount, simulated=gateway.is_test
    ).first()
    lost = {
        "is_recovered": True,
        "is_wanted": task is None or task.state != State.CANCELLED,
        "task": task,
        "payer": task.name if task else "",
        "gateway": gateway.name,
        "simulated": gateway.is_test,
        "amount": link.amount,
        "description": link.description[:200],
        "link_id": link.id,
        "status": Payment.Status.OPEN,  # so the poll finishes this, should the process die here
    }
    payment, _is_new = Payment.objects.get_or_create(pk=UUID(link.reference), defaults=lost)
    confirm_payment(payment, link)
    for receipt in payment.receipts.all():
        queue_refund_sync(receipt)
    return payment


def refund_recovered(receipt: Receipt, *, actor: str, reason: str) -> None:
    """For money whose purpose was lost. Only staff can find out whether its payer got what they paid for."""
    with locked_payment(receipt.payment_id) as (payment, _purpose):
        if payment.task_id or not payment.is_recovered:
            raise ValidationError("Refund this from its verification or organisation.")
        if not start_refund(receipt, "found after a restore"):
            raise ValidationError("There is nothing left to refund.")
        audit(actor, "receipt.refunded", receipt, reason=mask_identifiers(reason))
