"""The accountant's lists of tax documents and of bank transfers."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from bgv.models import Receipt
from bgv.models.invoices import TaxDocument
from bgv.models.payments import BankTransfer
from bgv.money import Amounts
from core.gstin import STATES

Kind = TaxDocument.Kind

# In English whatever the language, since spreadsheets and imports find columns by name.
HEADINGS = [
    *("Document", "Number", "Date", "Recipient", "Recipient GSTIN", "Place of supply", "Reverse charge", "SAC"),
    *("Description", "Rate", "Taxable value", "CGST", "SGST/UTGST", "IGST", "Total", "Against", "Advance adjusted"),
    *("Net taxable value", "Net CGST", "Net SGST/UTGST", "Net IGST", "GSTR-1"),
    *("Receipt", "Bank reference", "Received on", "Supplier GSTIN"),
]
TITLES = {
    Kind.INVOICE: "Invoice",
    Kind.RECEIPT_VOUCHER: "Receipt voucher",
    Kind.REFUND_VOUCHER: "Refund voucher",
    Kind.CREDIT_NOTE: "Credit note",
}
COLUMNS = [  # making a model of each row, its receipt and its transfer would take most of the time
    *("kind", "number", "issued_on", "supplier", "buyer", "place_of_supply", "sac", "description", "rate"),
    *("total", "cgst", "sgst", "igst", "references", "simulated", "receipt__series", "receipt__serial"),
    *("receipt__transfer__reference", "receipt__transfer__received_on"),
]


def in_rupees(*paise: int) -> list[Decimal]:
    return [Decimal(each).scaleb(-2) for each in paise]


def net_change(document: Any, amounts: Amounts) -> Amounts:
    """What the document adds to the sums on which tax is owed. An advance that was taxed is not counted again."""
    if not document.rate:
        return Amounts(0)
    if document.kind in (Kind.REFUND_VOUCHER, Kind.CREDIT_NOTE):
        return -amounts
    return amounts - sum((Amounts(**each["amounts"]) for each in document.references if each["is_taxed"]), Amounts(0))


def gstr1_table(document: Any) -> str:
    if not document.rate:
        return ""
    if document.kind in (Kind.RECEIPT_VOUCHER, Kind.REFUND_VOUCHER):
        return "Advances"
    if not document.buyer["gstin"]:
        return "B2CS"
    return "B2B" if document.kind == Kind.INVOICE else "CDNR"


def row_for(document: Any) -> list[object]:
    amounts = Amounts(document.total, document.cgst, document.sgst, document.igst)
    net, place, is_invoice = net_change(document, amounts), document.place_of_supply, document.kind == Kind.INVOICE
    return [
        "Tax invoice" if is_invoice and document.rate else TITLES[document.kind],
        *(document.number, document.issued_on, document.buyer["name"], document.buyer["gstin"]),
        *((f"{place}-{STATES[place]}", "N") if place else ("", "")),
        *(document.sac, document.description, document.rate),
        *in_rupees(amounts.taxable, amounts.cgst, amounts.sgst, amounts.igst, amounts.total),
        "; ".join(f"{each['number']} of {each['date']}" for each in document.references),
        *in_rupees(sum(each["amounts"]["total"] for each in document.references) if is_invoice else 0),
        *in_rupees(net.taxable, net.cgst, net.sgst, net.igst),
        gstr1_table(document),
        Receipt.format_number(document.receipt__series, document.receipt__serial, simulated=document.simulated),
        *(document.receipt__transfer__reference, document.receipt__transfer__received_on),
        document.supplier["gstin"],
    ]


def register_rows(documents: QuerySet[TaxDocument]) -> Iterator[list[Any]]:
    yield HEADINGS
    for document in documents.order_by("created_at", "number").values_list(*COLUMNS, named=True).iterator():
        yield row_for(document)


def client_rows(documents: QuerySet[TaxDocument]) -> Iterator[list[Any]]:
    """Without the operator's own working, which would mislead a buyer: an advance earns them no input credit."""
    shown = [place for place, heading in enumerate(HEADINGS) if not heading.startswith(("Net ", "GSTR"))]
    return ([row[place] for place in shown] for row in register_rows(documents))


def transfer_rows(transfers: QuerySet[BankTransfer]) -> Iterator[list[Any]]:
    """To match against the bank's statement and Form 26AS."""
    yield ["Received on", "Bank reference", "Payer", "Receipt", "Received", "TDS", "Credit", "Reversed"]
    for transfer in transfers.select_related("receipt__payment").order_by("received_on", "pk").iterator():
        receipt = transfer.receipt
        sums = in_rupees(receipt.amount, transfer.tax_deducted, transfer.credit)
        is_reversed = "Yes" if transfer.reversed_at else ""
        yield [transfer.received_on, transfer.reference, receipt.payment.payer, receipt.number, *sums, is_reversed]
