"""Issuing and numbering tax documents. Call these in the transaction that moves the money."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.utils import timezone

from bgv.models import Receipt, Refund, Restore, Task
from bgv.models.invoices import Numbering, TaxDocument
from bgv.money import Amounts
from bgv.payments.tax import RATE, Party, Supply, end_of_retention, financial_year
from core.clock import trusted_now
from core.languages import in_english
from core.operator import get_operator

Kind = TaxDocument.Kind
Reference = dict[str, Any]

INDIA = ZoneInfo("Asia/Kolkata")  # whatever TIME_ZONE says
# The letters of each series, and the one letter for which there is room in a simulated or restored series.
SERIES = {
    Kind.INVOICE: ("INV", "I"),
    Kind.RECEIPT_VOUCHER: ("RCV", "R"),
    Kind.REFUND_VOUCHER: ("RFV", "F"),
    Kind.CREDIT_NOTE: ("CRN", "C"),
}


def supply_to(buyer: Party) -> Supply:
    """From the operator, today. Without a GSTIN it may collect no tax."""
    operator = get_operator()
    return Supply(Party(operator.name, operator.address, operator.gstin), buyer, RATE if operator.gstin else 0)


def supply_of(document: TaxDocument) -> Supply:
    """What undoes a document must bear the same tax, whoever has moved or registered since."""
    return Supply(Party(**document.supplier), Party(**document.buyer), document.rate)


def reference_to(title: str, number: str, day: date, amounts: Amounts, *, is_taxed: bool) -> Reference:
    return {"title": title, "number": number, "date": str(day), "amounts": asdict(amounts), "is_taxed": is_taxed}


def series_for(kind: Kind, day: date, *, simulated: bool) -> str:
    """Ten characters, which leaves six for the serial within the law's sixteen."""
    (letters, letter), year = SERIES[kind], financial_year(day)
    first, second = f"{year % 100:02}", f"{(year + 1) % 100:02}"
    if simulated:
        return f"T-{letter}/{first}-{second}/"
    if restore := Restore.objects.last():  # the old series' next numbers may be on documents that people hold
        return f"{letter}{restore.receipt_series}{first}{second}/"
    return f"{letters}/{first}-{second}/"


def issue_document(
    kind: Kind,
    supply: Supply,
    amounts: Amounts,
    *,
    receipt: Receipt,
    description: str,
    references: Sequence[Reference] = (),
    invoice: TaxDocument | None = None,
) -> TaxDocument:
    numbering = Numbering.lock()
    now = timezone.now()  # under the lock, so that dates run in the order of numbers
    day = timezone.localdate(now, INDIA)
    series = series_for(kind, day, simulated=receipt.simulated)
    serial = numbering.last_serials[series] = numbering.last_serials.get(series, 0) + 1
    numbering.save()
    no_law_applies = day + timedelta(days=settings.VERIFICATION_HOLD_DAYS)
    return TaxDocument.objects.create(
        simulated=receipt.simulated,
        kind=kind,
        number=f"{series}{serial:06}",
        issued_on=day,
        keep_until=no_law_applies if receipt.simulated else end_of_retention(day),
        receipt=receipt,
        invoice=invoice,
        supplier=asdict(supply.supplier),
        buyer=asdict(supply.buyer),
        place_of_supply=supply.place,
        description=description,
        sac=invoice.sac if invoice else settings.INVOICE_SAC if supply.rate else "",
        rate=supply.rate,
        references=list(references),
        created_at=now,
        **asdict(amounts),
    )


def describe_service(task: Task) -> str:
    """Without the person's name, which must not outlive their erasure on someone else's invoice."""
    return f"Background verification {task} ({task.package_name})"


def issue_credit_note(invoice: TaxDocument, at_most: int) -> TaxDocument | None:
    """For no more than is left of the invoice."""
    credited = invoice.credited
    amount = min(at_most, invoice.total - credited)
    if amount <= 0:
        return None
    supply = supply_of(invoice)
    amounts = supply.split_part(amount, after=credited)
    with in_english():
        undone = reference_to(invoice.title, invoice.number, invoice.issued_on, amounts, is_taxed=bool(supply.rate))
    return issue_document(
        Kind.CREDIT_NOTE,
        supply,
        amounts,
        receipt=invoice.receipt,
        description=invoice.description,
        references=[undone],
        invoice=invoice,
    )


def invoice_payment(task: Task, receipt: Receipt, buyer: Party) -> TaxDocument:
    """For someone who pays for their own verification. The gateway's fee is not the operator's sale."""
    supply = supply_to(buyer)
    amounts = supply.split(receipt.amount - receipt.convenience_fee)
    return issue_document(Kind.INVOICE, supply, amounts, receipt=receipt, description=describe_service(task))


def credit_refunds(receipt: Receipt) -> TaxDocument | None:
    """A credit note for whatever has gone back to a person and has none yet. Idempotent."""
    invoice = receipt.tax_documents.filter(kind=Kind.INVOICE).first()
    returned = receipt.refunds.filter(status__in=Refund.COMPLETE).aggregate(sum=Sum("amount", default=0))["sum"]
    return issue_credit_note(invoice, returned - invoice.credited) if invoice else None


def documents_of(task: Task) -> QuerySet[TaxDocument]:
    """The person's own. An employer's invoice for the task is not among them."""
    return TaxDocument.objects.filter(receipt__payment__task=task).order_by("created_at")


def delete_expired_documents() -> None:
    TaxDocument.objects.filter(keep_until__lt=timezone.localdate(trusted_now(), INDIA)).delete()
