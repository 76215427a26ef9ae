"""An organisation's tax documents. Hold its lock.

Money paid in is an advance, and its tax falls due at once. A hire is invoiced when their price can no longer come back,
and the invoice uses up the oldest advances and sets off their tax, so no sum is taxed twice.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.models import Receipt, Refund, Task
from bgv.models.invoices import TaxDocument
from bgv.money import Amounts
from bgv.payments.invoices import (
    INDIA,
    Reference,
    describe_service,
    issue_credit_note,
    issue_document,
    reference_to,
    supply_of,
    supply_to,
)
from bgv.payments.tax import Party, Supply
from bgv.signals import task_moved
from bgv.states import State
from chat.models import Transition
from core.languages import in_english
from employers.models import Invitation, Organisation
from employers.models.credit import Advance, ClientDocument

Kind = TaxDocument.Kind


def buyer_of(organisation: Organisation) -> Party:
    name = organisation.legal_name or organisation.name
    return Party(name, organisation.billing_address, organisation.gstin, organisation.state)


def documents_of(organisation: Organisation) -> QuerySet[TaxDocument]:
    return TaxDocument.objects.filter(client__organisation=organisation)


def add_advance(organisation: Organisation, receipt: Receipt, amount: int, description: str = "") -> None:
    """An operator with no GSTIN issues no voucher: the receipt says all that there is to say."""
    supply, voucher = supply_to(buyer_of(organisation)), None
    if supply.rate:
        description = description or _("Advance for background verifications")
        voucher = issue_document(
            Kind.RECEIPT_VOUCHER, supply, supply.split(amount), receipt=receipt, description=description
        )
        ClientDocument.objects.create(document=voucher, organisation=organisation)
    organisation.advances.create(receipt=receipt, voucher=voucher, amount=amount, is_taxed=bool(voucher))


def use_advances(advances: QuerySet[Advance], amount: int) -> Iterator[tuple[Advance, int]]:
    """Takes up to `amount` from them in order, and gives each with the part that it gave."""
    unused = advances.filter(used__lt=F("amount")).select_related("voucher", "receipt", "organisation")
    while amount and (advance := unused.first()):
        part = min(amount, advance.amount - advance.used)
        advance.used += part
        advance.save()
        amount -= part
        yield advance, part


def supply_behind(advance: Advance) -> Supply:
    """Credit from before there were vouchers has no place of supply on record, so today's stands in."""
    return supply_of(advance.voucher) if advance.voucher else supply_to(buyer_of(advance.organisation))


def reference_to_part(advance: Advance, part: int, *, sets_off_tax: bool = True) -> Reference:
    """For the part that was just used."""
    is_taxed = advance.is_taxed and sets_off_tax
    amounts = supply_behind(advance).split_part(part, after=advance.used - part) if is_taxed else Amounts(part)
    if voucher := advance.voucher:
        return reference_to(voucher.title, voucher.number, voucher.issued_on, amounts, is_taxed=is_taxed)
    day = timezone.localdate(advance.receipt.created_at, INDIA)
    return reference_to(_("Receipt"), advance.receipt.number, day, amounts, is_taxed=is_taxed)


@receiver(task_moved)
def invoice_when_earned(task: Task, transition: Transition, **signal: Any) -> None:
    is_spent = transition.target == State.CANCELLED and task.is_prepaid and not task.is_refundable
    if (is_spent or transition.target == State.REPORT_READY) and (
        invitation := Invitation.objects.filter(task=task).first()
    ):
        invoice_hire(Organisation.objects.lock(invitation.organisation_id), invitation, task)


@in_english()  # it runs in the candidate's turn
def invoice_hire(organisation: Organisation, invitation: Invitation, task: Task) -> None:
    """Idempotent. If a refund in the gateway's dashboard took the hire's money, only what was left is invoiced."""
    if invitation.documents.exists():
        return
    if parts := list(use_advances(organisation.advances.order_by("pk"), invitation.price)):
        supply = supply_to(buyer_of(organisation))
        invoice = issue_document(
            Kind.INVOICE,
            supply,
            supply.split(sum(part for _advance, part in parts)),
            receipt=parts[0][0].receipt,
            description=describe_service(task),
            references=[reference_to_part(*each, sets_off_tax=bool(supply.rate)) for each in parts],
        )
        ClientDocument.objects.create(document=invoice, organisation=organisation, invitation=invitation)


def credit_hire(invitation: Invitation) -> None:
    """Its price is credit again. It has an invoice only if it ended with an order in flight, which then failed."""
    organisation = invitation.organisation
    invoice = documents_of(organisation).filter(client__invitation=invitation, kind=Kind.INVOICE).first()
    if invoice and (note := issue_credit_note(invoice, invoice.total)):
        ClientDocument.objects.create(document=note, organisation=organisation, invitation=invitation)
        add_advance(organisation, note.receipt, note.total, _("Advance kept from credit note %s") % note.number)


def document_refund(organisation: Organisation, refund: Refund, amount: int) -> None:
    """Idempotent. `amount` is what the refund takes from the organisation's account with us."""
    has_gone = refund.status in (*Refund.COMPLETE, Refund.Status.REVERSED)
    if not Refund.objects.filter(pk=refund.pk, is_documented=not has_gone).update(is_documented=has_gone):
        return
    if has_gone:
        return_advances(organisation, refund, amount)
    else:
        add_advance(organisation, refund.receipt, amount, _("Advance kept from a refund that the bank sent back"))


def return_advances(organisation: Organisation, refund: Refund, amount: int) -> None:
    """First those of the refunded payment. More than all of them can go only from the gateway's dashboard."""
    newest_first = organisation.advances.order_by("-pk")
    for advances in (newest_first.filter(receipt=refund.receipt), newest_first):
        for advance, part in use_advances(advances, amount):
            amount -= part
            if advance.is_taxed and (supply := supply_behind(advance)).rate:
                reference = reference_to_part(advance, part)
                voucher = issue_document(
                    Kind.REFUND_VOUCHER,
                    supply,
                    Amounts(**reference["amounts"]),
                    receipt=refund.receipt,
                    description=describe_return(refund, advance),
                    references=[reference],
                )
                ClientDocument.objects.create(document=voucher, organisation=organisation)
    if amount:
        credit_latest_invoices(organisation, amount)


def describe_return(refund: Refund, advance: Advance) -> str:
    if refund.status != Refund.Status.REVERSED:
        return _("Refund of an unused advance")
    if advance.receipt_id == refund.receipt_id:
        return _("Advance cancelled: it was entered by mistake")
    return _("Advance applied to invoices that were paid from receipt %s, which is cancelled") % refund.receipt.number


def credit_latest_invoices(organisation: Organisation, amount: int) -> None:
    for invoice in documents_of(organisation).filter(kind=Kind.INVOICE).order_by("-created_at"):
        if amount and (note := issue_credit_note(invoice, amount)):
            amount -= note.total
            ClientDocument.objects.create(
                document=note, organisation=organisation, invitation=invoice.client.invitation
            )
