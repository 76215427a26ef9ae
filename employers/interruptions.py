"""A confirmed list that can no longer go out as it was confirmed becomes a preview again.

Hold the organisation's lock for each step here.
"""

from collections.abc import Iterable

from bgv.payments.checkout import withdraw_payment
from chat.turns import SYSTEM
from core.audit import audit
from employers.credit import reserved_credit
from employers.models import Batch, Organisation
from employers.previews import mark_already_invited

Status = Batch.Status
Interruption = Batch.Interruption


def interrupt(batches: Iterable[Batch], cause: Interruption) -> None:
    """Their links are withdrawn and their credit is released. What has been paid stays as credit."""
    for batch in batches:
        withdraw_link(batch)
        batch.move(Status.PREVIEW, interruption=cause)
        audit(SYSTEM, "batch.interrupted", batch, outcome=cause)


def withdraw_link(batch: Batch) -> None:
    if batch.status == Status.PAYING and batch.payment:
        withdraw_payment(batch.payment)


def recheck(batch: Batch) -> None:
    """Leaves out whoever has been invited meanwhile. A link that would then buy less is withdrawn."""
    people = batch.ready_rows.count()
    mark_already_invited(batch, batch.ready_rows)
    if batch.status == Status.PAYING and batch.ready_rows.count() < people:
        interrupt([batch], Interruption.PEOPLE_CHANGED)


def interrupt_uncovered(organisation: Organisation) -> None:
    """A refund made in the gateway's dashboard can take credit that was reserved. Unpaid lists give way first."""
    lists = organisation.batches.reserving().order_by("-created_at")
    for batch in [*lists.filter(status=Status.PAYING), *lists.filter(status=Status.SENDING)]:
        if reserved_credit(organisation) > organisation.balance:
            interrupt([batch], Interruption.CREDIT_REFUNDED)
