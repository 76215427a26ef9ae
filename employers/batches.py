"""Paying for a list of people, and sending it. A step that is given a batch needs the organisation's lock held."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bgv.money import format_amount
from bgv.payments.checkout import open_payment, withdraw_payment
from chat.turns import SYSTEM
from core.audit import audit
from core.jobs import enqueue
from employers import credit
from employers.errors import NotAllowed
from employers.invitations import LIFETIME, email_links, next_reminder
from employers.models import Batch, Hire, Invitation, Organisation, Row
from employers.models.invitations import KeptCell
from employers.organisations import obstacle_to_inviting, require_approval
from employers.phone_links import make_links
from employers.previews import forget_sheet, keep_columns, leave_out_private_packages, mark_already_invited
from employers.quotes import Quote, fingerprint, quote_for

# On SQLite every chat message waits for the transaction before it, so each of these is kept to tens of milliseconds.
SENT_AT_ONCE = 125

Status = Batch.Status
Interruption = Batch.Interruption


@contextmanager
def locked_batch(pk: UUID | str) -> Iterator[Batch]:
    """A list's lock is its organisation's."""
    with transaction.atomic():
        Organisation.objects.lock(Batch.objects.get(pk=pk).organisation_id)
        yield Batch.objects.get(pk=pk)


def confirm(pk: UUID, *, actor: str, shown: str | None = None, keep: Sequence[str] = ()) -> None:
    """`shown` is the fingerprint of the page that was agreed to, and `keep` has the ticked columns. Idempotent."""
    with locked_batch(pk) as batch:
        require_approval(batch.organisation)
        if not batch.needs_confirming:
            return
        recheck(batch)
        leave_out_private_packages(batch)
        quote = quote_for(batch)
        if batch.ready_rows.exists() and shown in (None, fingerprint(batch, quote)):
            keep_columns(batch, keep)
            withdraw_link(batch)
            pay_or_send(batch, quote)
            forget_sheet(batch)
            audit(actor, "batch.confirmed", batch)
            return
    # Outside the transaction, so that the next page shows what the recheck found.
    raise NotAllowed(_("The people or the sum changed after you opened this page, so nothing was confirmed."))


def pay_or_send(batch: Batch, quote: Quote) -> None:
    """Nobody is invited until the credit covers everyone."""
    if quote.due:
        ask_for_payment(batch, quote)
    else:
        start_sending(batch)


def ask_for_payment(batch: Batch, quote: Quote) -> None:
    if quote.needs_transfer:
        raise NotAllowed(_("Your credit is %s short. Please add it by bank transfer first.") % format_amount(quote.due))
    count = batch.ready_rows.count()
    description = ngettext("%d background verification", "%d background verifications", count) % count
    if quote.from_credit:
        description += _(", after %s of credit") % format_amount(quote.from_credit)
    if quote.parts > 1:
        description += _(", with %s more to pay") % format_amount(quote.due - quote.next_part)
    batch.payment = open_payment(
        amount=quote.next_part,
        description=description,
        payer=batch.organisation.legal_name or batch.organisation.name,
        simulated=batch.organisation.simulated,
        return_path=reverse("employers:paid", args=[batch.organisation_id, batch.pk]),
    )
    batch.payments.add(batch.payment)
    batch.move(Status.PAYING, reserved=quote.from_credit)


def discard(pk: UUID, *, actor: str) -> None:
    with locked_batch(pk) as batch:
        if not batch.can_move(Status.DISCARDED):
            raise NotAllowed(_("This list has already been sent or discarded."))
        withdraw_link(batch)
        batch.move(Status.DISCARDED)
        batch.rows.all().delete()
        forget_sheet(batch)
        audit(actor, "batch.discarded", batch)


def start_sending(batch: Batch) -> None:
    batch.move(Status.SENDING, reserved=batch.cost)
    enqueue("employers.recheck_lists", organisation_id=str(batch.organisation_id))
    enqueue("employers.send_next_rows", batch_id=str(batch.pk))


def send_some_rows(batch: Batch) -> None:
    """The next run is queued behind these emails, so a long list never holds up other people's jobs."""
    if obstacle_to_inviting(batch.organisation):
        interrupt([batch], Interruption.NOT_ALLOWED)
        return
    next_ids = list(batch.ready_rows.order_by("number").values_list("pk", flat=True)[:SENT_AT_ONCE])
    rows = Row.objects.filter(pk__in=next_ids).order_by("number")
    mark_already_invited(batch, rows)
    invite(batch, list(rows.filter(verdict=Row.Verdict.READY)))
    if batch.ready_rows.exists():
        batch.move(Status.SENDING, reserved=batch.cost)
        enqueue("employers.send_next_rows", batch_id=str(batch.pk))
    else:
        batch.move(Status.SENT)


def invite(batch: Batch, rows: list[Row]) -> None:
    """Replaces any earlier invitation to these addresses. If it were still usable, the row would not be ready."""
    emails = [row.email for row in rows if row.email]
    batch.organisation.invitations.standing().filter(email__in=emails).update(is_replaced=True)
    details = [field.name for field in Hire._meta.fields]
    now, remind_at = timezone.now(), next_reminder(0)
    invitations = Invitation.objects.bulk_create(
        Invitation(
            organisation=batch.organisation,
            batch=batch,
            **{name: getattr(row, name) for name in details},
            listed_email=row.email,
            package_id=row.package_id,
            remind_at=remind_at if row.email else None,
            expires_at=now + LIFETIME,
        )
        for row in rows
    )
    credit.charge_for(batch.organisation, invitations)
    KeptCell.objects.bulk_create(
        KeptCell(invitation=invitation, heading=heading, text=text)
        for invitation, row in zip(invitations, rows, strict=True)
        for heading, text in row.kept.items()
    )
    email_links([each for each in invitations if each.email])
    make_links([each for each in invitations if each.has_only_phone])
    Row.objects.filter(pk__in=[row.pk for row in rows]).delete()


def unfinished_batches(organisation: Organisation) -> QuerySet[Batch]:
    """The latest few that still have someone to invite."""
    has_someone = Exists(Row.objects.filter(batch=OuterRef("pk"), verdict=Row.Verdict.READY))
    unfinished = organisation.batches.filter(has_someone, status__in=Batch.UNFINISHED)
    return unfinished.select_related("payment").order_by("-created_at")[:5]


def interrupt(batches: Iterable[Batch], cause: Interruption) -> None:
    """They become previews again: links are withdrawn and credit is released. What was paid stays as credit."""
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
    """A refund made in the gateway's dashboard can take credit that was reserved. Unpaid lists are stopped first."""
    lists = organisation.batches.reserving().order_by("-created_at")
    for batch in [*lists.filter(status=Status.PAYING), *lists.filter(status=Status.SENDING)]:
        if credit.reserved_credit(organisation) > organisation.balance:
            interrupt([batch], Interruption.CREDIT_REFUNDED)
