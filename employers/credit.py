"""An organisation's credit: payments add to it, invitations and refunds take from it, and it is never negative."""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.utils.translation import gettext as _

from bgv.models import Receipt, Refund
from bgv.money import format_amount
from bgv.payments.refunds import start_refund
from chat.masking import mask_identifiers
from core.audit import audit
from employers import invoicing
from employers.errors import NotAllowed
from employers.models import Batch, Invitation, LedgerEntry, Organisation

logger = logging.getLogger(__name__)

Kind = LedgerEntry.Kind


def reserved_credit(organisation: Organisation) -> int:
    return organisation.batches.reserving().aggregate(sum=Sum("reserved", default=0))["sum"]


def available_credit(organisation: Organisation, *, to: Batch | None = None) -> int:
    """The balance, less what is reserved for lists other than `to`."""
    own = to.reserved if to and organisation.batches.reserving().contains(to) else 0
    return max(organisation.balance - reserved_credit(organisation) + own, 0)


@transaction.atomic
def post(organisation: Organisation, entries: Sequence[LedgerEntry]) -> None:
    """Writes all of the entries, or none if they would overdraw the credit."""
    Organisation.objects.lock(organisation.pk)
    if organisation.balance + sum(entry.amount for entry in entries) < 0:
        raise NotAllowed(_("There is not enough credit."))
    for entry in entries:
        entry.organisation, entry.simulated = organisation, organisation.simulated
    LedgerEntry.objects.bulk_create(entries)


def add_payment(organisation: Organisation, receipt: Receipt, *, tax_deducted: int = 0) -> None:
    assert receipt.simulated == organisation.simulated
    amount = receipt.amount - receipt.convenience_fee + tax_deducted
    post(organisation, [LedgerEntry(kind=Kind.PAID, amount=amount, receipt=receipt)])
    invoicing.add_advance(organisation, receipt, amount)


def charge_for(organisation: Organisation, invitations: Sequence[Invitation]) -> None:
    post(organisation, [LedgerEntry(kind=Kind.INVITED, amount=-each.price, invitation=each) for each in invitations])


def return_price(invitation: Invitation) -> None:
    """Hold the invitation's lock. Idempotent."""
    if not invitation.ledger.filter(kind=Kind.RETURNED).exists():
        post(invitation.organisation, [LedgerEntry(kind=Kind.RETURNED, amount=invitation.price, invitation=invitation)])
        invoicing.credit_hire(invitation)


def receipts_of(organisation: Organisation) -> QuerySet[Receipt]:
    return Receipt.objects.filter(ledger_entry__organisation=organisation).order_by("-created_at")


def gateway_receipts(organisation: Organisation) -> QuerySet[Receipt]:
    return receipts_of(organisation).filter(transfer=None)


def refundable_credit(organisation: Organisation) -> int:
    """Through the gateway. What came by bank transfer goes back the same way."""
    return min(available_credit(organisation), sum(receipt.balance for receipt in gateway_receipts(organisation)))


@transaction.atomic
def refund_credit(organisation: Organisation, *, amount: int | None = None, actor: str, reason: str) -> None:
    """Sends credit back to the payments that it came from, newest first. With no amount, all of it."""
    Organisation.objects.lock(organisation.pk)
    refundable = refundable_credit(organisation)
    total = owed = refundable if amount is None else amount
    if not 0 < total <= refundable:
        refusal = _("The credit that can be refunded is %s.") % format_amount(refundable)
        if reserved := reserved_credit(organisation):
            refusal += " " + _("%s is reserved for lists that have been confirmed.") % format_amount(reserved)
        if receipts_of(organisation).exclude(transfer=None).exists():
            refusal += " " + _("Money that came by bank transfer is returned from that transfer's page.")
        raise NotAllowed(refusal)
    for receipt in gateway_receipts(organisation):
        if refund := start_refund(receipt, "credit refunded by staff", at_most=owed):
            follow_refund(organisation, refund)
            owed -= refund.amount
    audit(actor, "credit.refunded", organisation, reason=mask_identifiers(reason), outcome=format_amount(total))


def follow_refund(organisation: Organisation, refund: Refund) -> None:
    """Takes a refund out of the credit, wherever it was made, and puts it back if it fails."""
    posted = dict(refund.ledger.values_list("kind", "amount"))
    if refund.status == Refund.Status.FAILED:
        if posted.keys() == {Kind.REFUNDED}:
            post(organisation, [LedgerEntry(kind=Kind.REFUND_FAILED, amount=-posted[Kind.REFUNDED], refund=refund)])
    elif not posted:
        if refund.status == Refund.Status.REPAID and (left := available_credit(organisation)) < refund.amount:
            raise NotAllowed(
                _("It went back to their credit, of which only %s is left to repay.") % format_amount(left)
            )
        covered = min(refund.amount, organisation.balance)
        if covered < refund.amount:
            logger.error("Receipt %s was refunded at the gateway after its credit had been spent.", refund.receipt)
        post(organisation, [LedgerEntry(kind=Kind.REFUNDED, amount=-covered, refund=refund)])
    invoicing.document_refund(organisation, refund, refund.amount)
