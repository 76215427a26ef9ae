"""Paying for a list of people, and sending it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bgv.models import Payment, Receipt
from bgv.money import format_amount
from bgv.payments.checkout import open_payment, withdraw_payment
from core.audit import audit
from core.jobs import enqueue, finish, job
from core.models import Job
from employers import credit
from employers.errors import Refused
from employers.invitations import LIFETIME, email_links, next_reminder
from employers.models import Batch, Invitation, Organisation, Row
from employers.organisations import obstacle_to_inviting, require_trust
from employers.previews import mark_the_invited

# On SQLite every chat message waits for the transaction before it, so each of these is kept to tens of milliseconds.
SENT_AT_ONCE = 25
LARGEST_PAYMENT = 2_000_000_000  # paise; about the most that a payment's column holds

Status = Batch.Status


@contextmanager
def locked_batch(pk: UUID | str) -> Iterator[Batch]:
    """Locks its payment, if it has one, and then its organisation."""
    while True:
        seen = Batch.objects.get(pk=pk)
        with transaction.atomic():
            list(Payment.objects.filter(pk=seen.payment_id).select_for_update())  # type: ignore[misc]
            Organisation.objects.lock(seen.organisation_id)
            batch = Batch.objects.get(pk=pk)
            if batch.payment_id == seen.payment_id:
                yield batch
                return


def amount_due(batch: Batch) -> int:
    """Credit is used first. A gateway takes no less than a rupee."""
    shortfall = batch.cost - batch.organisation.balance
    return max(shortfall, 100) if shortfall > 0 else 0


def confirm(pk: UUID, *, actor: str) -> None:
    """Sends the batch if the credit covers it, and otherwise asks for the rest. A repeat changes nothing."""
    with locked_batch(pk) as batch:
        require_trust(batch.organisation)
        if not needs_confirming(batch):
            return
        if batch.payment:
            withdraw_payment(batch.payment)
        mark_the_invited(batch, batch.ready_rows)
        if due := amount_due(batch):
            ask_for_payment(batch, due)
        else:
            start_sending(batch)
        audit(actor, "batch.confirmed", batch)


def needs_confirming(batch: Batch) -> bool:
    """Also when its payment link has expired, or could not be made."""
    if batch.status == Status.PAYING and batch.payment:
        return not (batch.payment.status == Payment.Status.NEW or batch.payment.is_payable)
    return batch.status == Status.PREVIEW and batch.ready_rows.exists()


def ask_for_payment(batch: Batch, amount: int) -> None:
    if amount > LARGEST_PAYMENT:
        raise Refused(_("One payment can be %s at most. Please split the list.") % format_amount(LARGEST_PAYMENT))
    count = batch.ready_rows.count()
    description = ngettext("%d background verification", "%d background verifications", count) % count
    if amount < batch.cost:
        description += _(", after %s of credit") % format_amount(batch.cost - amount)
    batch.status = Status.PAYING
    batch.payment = open_payment(
        amount=amount,
        description=description,
        payer=batch.organisation.name,
        simulated=batch.organisation.simulated,
        return_path=reverse("employers:paid", args=[batch.organisation_id, batch.pk]),
    )
    batch.save()


def take_payment(receipt: Receipt) -> None:
    """Hold the payment's lock. Any earlier payment of a batch was withdrawn, so its money never gets here."""
    if batch := Batch.objects.filter(payment=receipt.payment_id).first():
        credit.add_payment(batch.organisation, receipt)
        if batch.status == Status.PAYING:
            start_sending(batch)


def discard(pk: UUID, *, actor: str) -> None:
    with locked_batch(pk) as batch:
        if batch.status not in (Status.READING, Status.PREVIEW, Status.PAYING):
            raise Refused(_("This list has already been sent or discarded."))
        if batch.payment:
            withdraw_payment(batch.payment)
        batch.status = Status.DISCARDED
        batch.save()
        batch.rows.all().delete()
        audit(actor, "batch.discarded", batch)


def start_sending(batch: Batch) -> None:
    batch.status = Status.SENDING
    batch.save()
    enqueue(send_next_rows, batch_id=str(batch.pk))


def stop_sending(job: Job, batch_id: str) -> None:
    Batch.objects.filter(pk=batch_id, status=Status.SENDING).update(status=Status.PREVIEW)


@job("employers.send_next_rows", on_failure=stop_sending)
def send_next_rows(job: Job, batch_id: str) -> None:
    """Each run queues the next one behind its own emails, so a long list never holds up other people's jobs."""
    with locked_batch(batch_id) as batch:
        finish(job)
        if batch.status != Status.SENDING:
            return
        next_ids = list(batch.ready_rows.order_by("number").values_list("pk", flat=True)[:SENT_AT_ONCE])
        rows = Row.objects.filter(pk__in=next_ids).order_by("number")
        mark_the_invited(batch, rows)
        wanted = list(rows.filter(verdict=Row.Verdict.READY))
        covered = [] if obstacle_to_inviting(batch.organisation) else within_credit(batch.organisation, wanted)
        invite(batch, covered)
        if len(covered) < len(wanted):  # the rest waits to be confirmed again
            batch.status = Status.PREVIEW
        elif batch.ready_rows.exists():
            enqueue(send_next_rows, batch_id=batch_id)
        else:
            batch.status = Status.SENT
            update_other_previews(batch.organisation)
        batch.save()


def update_other_previews(organisation: Organisation) -> None:
    """One of them is often the same list, from before it was corrected."""
    for batch in unfinished_batches(organisation):
        if batch.status == Status.PREVIEW:
            mark_the_invited(batch, batch.ready_rows)


def within_credit(organisation: Organisation, rows: list[Row]) -> list[Row]:
    balance = organisation.balance
    return [row for row, total in zip(rows, accumulate(row.price for row in rows), strict=True) if total <= balance]


def invite(batch: Batch, rows: list[Row]) -> None:
    invitations = Invitation.objects.bulk_create(
        Invitation(
            organisation=batch.organisation,
            batch=batch,
            name=row.name,
            email=row.email,
            listed_email=row.email,
            phone=row.phone,
            employee_id=row.employee_id,
            joining_date=row.joining_date,
            package_id=row.package_id,
            price=row.price,
            remind_at=next_reminder(0),
            expires_at=timezone.now() + LIFETIME,
        )
        for row in rows
    )
    credit.charge_for(batch.organisation, invitations)
    email_links(invitations)
    Row.objects.filter(pk__in=[row.pk for row in rows]).delete()


def unfinished_batches(organisation: Organisation) -> QuerySet[Batch]:
    """The latest few that still have someone to invite."""
    has_someone = Exists(Row.objects.filter(batch=OuterRef("pk"), verdict=Row.Verdict.READY))
    return organisation.batches.filter(has_someone, status__in=Batch.UNFINISHED).order_by("-created_at")[:5]
