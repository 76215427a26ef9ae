"""Credit that was paid by bank transfer. Staff record it, correct it and return it."""

from datetime import date
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from bgv.models import Refund
from bgv.models.payments import BankTransfer
from bgv.money import format_amount
from bgv.payments.transfers import book_transfer, cancel_transfer
from bgv.system_checks import NEEDED_FOR_REAL_MONEY, missing
from chat.masking import mask_identifiers
from core.audit import audit
from employers import credit, invoicing
from employers.batches import recheck, start_sending, withdraw_link
from employers.errors import NotAllowed
from employers.models import Batch, LedgerEntry, Organisation
from employers.organisations import email_member, may_send_email, obstacle_to_inviting


def organisation_that_sent(transfer: BankTransfer) -> Organisation:
    return transfer.receipt.ledger_entry.organisation


@transaction.atomic
def record_transfer(organisation: Organisation, *, actor: str, reason: str, **entry: Any) -> None:
    organisation = Organisation.objects.lock(organisation.pk)
    transfer = add_transfer(organisation, **entry)
    outcome = format_amount(transfer.credit)
    audit(actor, "transfer.recorded", transfer, reason=mask_identifiers(reason), outcome=outcome)
    send_covered_lists(organisation)
    if may_send_email(organisation):
        for member in organisation.joined_members:
            email_member(member, "transfer", reverse("employers:billing", args=[organisation.pk]))


def add_transfer(
    organisation: Organisation, *, amount: int, tax_deducted: int, reference: str, received_on: date
) -> BankTransfer:
    if not organisation.simulated and (names := missing(NEEDED_FOR_REAL_MONEY)):
        raise NotAllowed(_("Real money cannot be recorded until the server has these settings: %s.") % names)
    transfer = book_transfer(
        payer=invoicing.buyer_of(organisation).name,
        simulated=organisation.simulated,
        amount=amount,
        tax_deducted=tax_deducted,
        reference=reference,
        received_on=received_on,
    )
    credit.add_payment(organisation, transfer.receipt, tax_deducted=tax_deducted)
    return transfer


def send_covered_lists(organisation: Organisation) -> None:
    """Those that were confirmed and wait for a link to be paid. The client has paid another way."""
    if obstacle_to_inviting(organisation):
        return
    for batch in organisation.batches.filter(status=Batch.Status.PAYING).order_by("created_at"):
        recheck(batch)
        if batch.has_open_link and credit.available_credit(organisation, to=batch) >= batch.cost:
            withdraw_link(batch)
            start_sending(batch)


@transaction.atomic
def correct_transfer(transfer: BankTransfer, *, actor: str, reason: str, **entry: Any) -> None:
    """Reverses it, and records the `entry` in its place if there is one. So only the difference must be unspent."""
    organisation = Organisation.objects.lock(organisation_that_sent(transfer).pk)
    reversal = cancel_transfer(transfer)
    corrected = add_transfer(organisation, **entry) if entry else None
    if (short := transfer.credit - credit.available_credit(organisation)) > 0:
        refusal = _("%s of it has been spent or reserved. Record the money that did arrive, or revoke invitations.")
        raise NotAllowed(refusal % format_amount(short))
    credit.post(organisation, [LedgerEntry(kind=LedgerEntry.Kind.REVERSED, amount=-transfer.credit, refund=reversal)])
    invoicing.document_refund(organisation, reversal, transfer.credit)
    outcome = corrected.receipt.number if corrected else ""
    audit(actor, "transfer.reversed", transfer, reason=mask_identifiers(reason), outcome=outcome)
    send_covered_lists(organisation)


def reverse_transfer(transfer: BankTransfer, *, actor: str, reason: str) -> None:
    correct_transfer(transfer, actor=actor, reason=reason)


def returnable(transfer: BankTransfer) -> int:
    """No more than arrived, since the tax that was deducted went to the government."""
    return min(transfer.receipt.balance, credit.available_credit(organisation_that_sent(transfer)))


@transaction.atomic
def return_transfer(transfer: BankTransfer, *, amount: int, reference: str, actor: str, reason: str) -> None:
    """Staff have sent unused credit back themselves."""
    organisation = Organisation.objects.lock(organisation_that_sent(transfer).pk)
    if transfer.receipt.refunds.filter(reference=reference).exists():
        raise NotAllowed(_("A repayment with the reference %s is already recorded.") % reference)
    if amount > (most := returnable(transfer)):
        raise NotAllowed(_("At most %s of this transfer can be returned.") % format_amount(most))
    refund = transfer.receipt.refunds.create(
        amount=amount, cause="credit refunded by staff", status=Refund.Status.REPAID, reference=reference
    )
    credit.follow_refund(organisation, refund)
    audit(actor, "credit.refunded", organisation, reason=mask_identifiers(reason), outcome=format_amount(amount))
