"""A tax document as a PDF, with what Rules 46, 50, 51 and 53 ask of each kind."""

from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from bgv.models.invoices import TaxDocument
from bgv.money import Amounts, format_figure
from bgv.payments.invoices import Reference, supply_of
from bgv.payments.tax import UNION_TERRITORIES, Party
from core.gstin import STATES
from core.languages import in_english
from core.pdf import letterhead, render_pdf

Kind = TaxDocument.Kind
Rows = list[tuple[str, str]]


def rupees(paise: int) -> str:
    return f"₹{format_figure(paise)}"


def show_date(day: date) -> str:
    return date_format(day, "j F Y")


def show_state(code: str) -> str:
    return f"{STATES[code]} ({code})" if code else ""


def party_lines(party: Party, *, is_taxed: bool) -> list[str]:
    lines = [party.name, *party.address.splitlines()]
    if party.location and is_taxed:
        lines.append(_("State: %s") % show_state(party.location))
    if party.gstin:
        lines.append(_("GSTIN: %s") % party.gstin)
    return lines


def tax_rows(document: TaxDocument) -> Rows:
    if not document.rate:
        return []
    place, half = document.place_of_supply, f"{document.rate / 2:g}%"
    if place != supply_of(document).supplier.location:
        heads = [(f"IGST {document.rate}%", document.igst)]
    else:
        local = "UTGST" if place in UNION_TERRITORIES else "SGST"
        heads = [(f"CGST {half}", document.cgst), (f"{local} {half}", document.sgst)]
    return [(label, rupees(paise)) for label, paise in [(_("Taxable value"), document.amounts.taxable), *heads]]


def name_of(reference: Reference) -> str:
    return _("%(title)s %(number)s of %(day)s") % (
        reference | {"day": show_date(date.fromisoformat(reference["date"]))}
    )


def payment_rows(document: TaxDocument) -> Rows:
    """Where its money came from, or which document it undoes."""
    if document.kind in (Kind.CREDIT_NOTE, Kind.REFUND_VOUCHER):
        return [(_("Against"), name_of(each)) for each in document.references]
    if document.references:
        return [(_("Paid from advance"), describe_advance(each)) for each in document.references]
    rows = [(_("Paid"), _("Receipt %s") % document.receipt.number)]
    transfer = getattr(document.receipt, "transfer", None)
    if transfer and transfer.credit == document.total:  # else it is a part that came back to the credit
        values = {"reference": transfer.reference, "day": show_date(transfer.received_on)}
        rows.append((_("Bank transfer"), _("%(reference)s, received on %(day)s") % values))
        if transfer.tax_deducted:
            sums = {"received": rupees(document.receipt.amount), "deducted": rupees(transfer.tax_deducted)}
            rows.append((_("Income tax (TDS)"), _("%(deducted)s deducted, and %(received)s received") % sums))
    return rows


def describe_advance(reference: Reference) -> str:
    amounts = Amounts(**reference["amounts"])
    text = f"{name_of(reference)}: {rupees(amounts.total)}"
    return text + _(", whose tax of %s is set off against this invoice") % rupees(amounts.tax) if amounts.tax else text


def closing_note(document: TaxDocument) -> str:
    if document.kind == Kind.RECEIPT_VOUCHER:
        return _("This is not a tax invoice. Each verification gets one when it is finished, paid from this advance.")
    paid = _("Paid in full: nothing is due.") if document.kind == Kind.INVOICE else ""
    return paid if document.rate else f"{paid} {_('The supplier is not registered for GST, and charges none.')}".strip()


@in_english()  # so that the buyer's copy and the one in the books are the same
def document_pdf(document: TaxDocument) -> bytes:
    supply, is_taxed = supply_of(document), bool(document.rate)
    total = {
        Kind.INVOICE: _("Total"),
        Kind.RECEIPT_VOUCHER: _("Advance received"),
        Kind.REFUND_VOUCHER: _("Advance returned"),
        Kind.CREDIT_NOTE: _("Total credited"),
    }
    particulars = [
        (_("Number"), document.number),
        (_("Date"), show_date(document.issued_on)),
        (_("Place of supply"), show_state(document.place_of_supply)),
        (_("Reverse charge"), _("No") if is_taxed else ""),
    ]
    data = {
        "title": document.title,
        "subtitle": _("Original for recipient") if is_taxed and document.kind == Kind.INVOICE else None,
        "number": document.number,
        "operator": supply.supplier.name,
        "brand": letterhead(),
        "simulated": document.simulated,
        "banner": _("Simulated: no money was taken, and this is not valid for tax"),
        "particulars": [row for row in particulars if row[1]],
        "parties": [
            (_("Supplier"), party_lines(supply.supplier, is_taxed=is_taxed)),
            (_("Recipient"), party_lines(supply.buyer, is_taxed=is_taxed)),
        ],
        "headings": [_("Description"), _("SAC") if document.sac else "", _("Amount")],
        "item": [document.description, document.sac, rupees(document.amounts.taxable)],
        "taxes": tax_rows(document),
        "total": (total[Kind(document.kind)], rupees(document.total)),
        "payment": payment_rows(document),
        "note": closing_note(document),
        "signature": [_("For %s") % supply.supplier.name, _("Authorised signatory")],
    }
    return render_pdf("bgv/invoice.typ", data)
