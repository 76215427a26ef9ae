"""A confirmed list that can no longer go out as it was confirmed becomes a preview again.

Hold the organisation's lock for each step here that is not a job.
"""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from bgv.payments.checkout import withdraw_payment
from bgv.payments.ledger import locked_payment
from chat.turns import SYSTEM
from core.audit import audit
from core.jobs import enqueue, job
from core.models import Job
from employers.credit import reserved_credit
from employers.models import Batch, Organisation
from employers.previews import mark_already_invited

PREVIEWS_UPDATED = 5  # older ones are updated when they are confirmed

Status = Batch.Status
Interruption = Batch.Interruption


def interrupt(batches: Iterable[Batch], cause: Interruption) -> None:
    """Their links are withdrawn and their credit is released. What has been paid stays as credit."""
    for batch in batches:
        withdraw_link(batch)
        batch.move(Status.PREVIEW, interruption=cause)
        audit(SYSTEM, "batch.interrupted", batch, outcome=cause)


def withdraw_link(batch: Batch) -> None:
    """A job does it, since a payment's lock cannot be taken after the organisation's."""
    if batch.status == Status.PAYING:
        enqueue(withdraw_list_payment, payment_id=str(batch.payment_id))


@job("employers.withdraw_list_payment")
def withdraw_list_payment(job: Job, payment_id: UUID) -> None:
    with locked_payment(payment_id) as (payment, _turn):
        withdraw_payment(payment)


def recheck(batch: Batch) -> None:
    """Leaves out whoever has been invited meanwhile. A link that would then buy less is withdrawn."""
    people = batch.ready_rows.count()
    mark_already_invited(batch, batch.ready_rows)
    if batch.status == Status.PAYING and batch.ready_rows.count() < people:
        interrupt([batch], Interruption.PEOPLE_CHANGED)


@job("employers.recheck_lists")
def recheck_lists(job: Job, organisation_id: UUID) -> None:
    """After people were invited. Another list that has them is often the same one, from before it was corrected."""
    lists = Batch.objects.filter(organisation=organisation_id).order_by("-created_at").values_list("pk", flat=True)
    for pk in [*lists.filter(status=Status.PAYING), *lists.filter(status=Status.PREVIEW)[:PREVIEWS_UPDATED]]:
        with transaction.atomic():
            batch = Batch.objects.lock(pk)
            if batch.status in (Status.PAYING, Status.PREVIEW):
                recheck(batch)


def interrupt_uncovered(organisation: Organisation) -> None:
    """A refund made in the gateway's dashboard can take credit that was reserved. Unpaid lists give way first."""
    lists = organisation.batches.reserving().order_by("-created_at")
    for batch in [*lists.filter(status=Status.PAYING), *lists.filter(status=Status.SENDING)]:
        if reserved_credit(organisation) > organisation.balance:
            interrupt([batch], Interruption.CREDIT_REFUNDED)
