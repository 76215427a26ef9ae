from hashlib import sha256
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from bgv.models import BankTransfer, Payment, Receipt, Refund
from bgv.money import format_amount
from bgv.payments.checkout import describe_payment
from bgv.reports.content import present, show_time
from bgv.reports.sharing import Copy
from core.files import read_file
from core.operator import get_operator
from core.pdf import as_picture, as_qr_code, letterhead, render_pdf

FULL_SIZE = 2000  # pixels along a page, as screening stores it
MOST_FULL_SIZE_PAGES = 15


def with_pictures(annexes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Many pages go in at half their stored size, so that the file can be emailed and takes little memory to make."""
    is_long = sum(len(annex["pages"]) for annex in annexes) > MOST_FULL_SIZE_PAGES
    side = FULL_SIZE // 2 if is_long else FULL_SIZE
    return [annex | {"pages": [as_picture(read_file(name), side) for name in annex["pages"]]} for annex in annexes]


def typeset_report(report: dict[str, Any]) -> bytes:
    """Takes what `present` gave."""
    data = {
        "banner": _("Simulated: nothing was really checked"),
        **report,
        "operator": get_operator().name,
        "brand": letterhead(),
        "qr_code": as_qr_code(report["authenticity_url"]),
        "annexes": with_pictures(report["annexes"]),
    }
    return render_pdf("bgv/report.typ", data)


def report_pdf(copy: Copy) -> bytes:
    """Its digest is recorded, so that the report's public page can recognise the file."""
    pdf = typeset_report(present(copy))
    copy.report.pdfs.get_or_create(digest=sha256(pdf).hexdigest())
    return pdf


def transfer_rows(transfer: BankTransfer) -> list[tuple[str, str]]:
    return [
        (_("Cancelled"), _("This receipt was entered by mistake, and is void.") if transfer.reversed_at else ""),
        (_("Reference"), transfer.reference),
        (_("Reached us on"), date_format(transfer.received_on, "j F Y")),
        (_("TDS, credited as well"), format_amount(transfer.tax_deducted) if transfer.tax_deducted else ""),
    ]


def receipt_pdf(receipt: Receipt) -> bytes:
    payment, issuer = receipt.payment, receipt.issuer
    paid = [
        (_("Received from"), payment.payer),
        (_("For"), describe_payment(payment)),
        (_("Date"), show_time(receipt.created_at)),
        (_("Paid by"), receipt.method),
        *(
            transfer_rows(receipt.transfer)
            if payment.gateway == Payment.BANK
            else [(_("Payment id"), receipt.capture_id)]
        ),
        (_("Gateway's fee, included"), format_amount(receipt.convenience_fee) if receipt.convenience_fee else ""),
        *((_("Refunded"), each.shown_amount) for each in receipt.refunds.filter(status__in=Refund.COMPLETE)),
    ]
    issued_by = [
        (_("Name"), issuer["name"]),
        (_("Address"), issuer["address"]),
        (_("GSTIN"), issuer["gstin"]),
        (_("Support"), issuer["support_email"]),
    ]
    data = {
        "title": _("Receipt %s") % receipt.number,
        "operator": issuer["name"],
        "brand": letterhead(),
        "simulated": receipt.simulated,
        "banner": _("Simulated: no money was taken"),
        "amount": receipt.shown_amount,
        "amount_note": _("received, tax included") if receipt.says_tax_included else _("received"),
        "paid": [row for row in paid if row[1]],
        "issuer_heading": _("Issued by"),
        "issuer": [row for row in issued_by if row[1]],
    }
    return render_pdf("bgv/receipt.typ", data)
