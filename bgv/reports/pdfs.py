from hashlib import sha256

from django.utils.translation import gettext as _

from bgv.models import Receipt, Refund
from bgv.money import format_amount
from bgv.reports.content import present, show_time
from bgv.reports.sharing import Copy
from core.files import read_file
from core.operator import get_operator
from core.pdf import as_picture, as_qr_code, render_pdf


def report_pdf(copy: Copy) -> bytes:
    """Its digest is recorded, so that the report's public page can recognise the file."""
    data = present(copy) | {
        "operator": get_operator().name,
        "banner": _("Simulated: nothing was really checked"),
        "qr_code": as_qr_code(copy.report.authenticity_url),
    }
    data["annexes"] = [
        annex | {"pages": [as_picture(read_file(name)) for name in annex["pages"]]} for annex in data["annexes"]
    ]
    pdf = render_pdf("bgv/report.typ", data)
    copy.report.pdfs.get_or_create(digest=sha256(pdf).hexdigest())
    return pdf


def receipt_pdf(receipt: Receipt) -> bytes:
    payment, issuer = receipt.payment, receipt.issuer
    paid = [
        (_("Received from"), payment.payer),
        (_("For"), payment.description),
        (_("Date"), show_time(receipt.created_at)),
        (_("Paid by"), receipt.method),
        (_("Payment id"), receipt.capture_id),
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
        "simulated": receipt.simulated,
        "banner": _("Simulated: no money was taken"),
        "amount": receipt.shown_amount,
        "amount_note": _("received, tax included"),
        "paid": [row for row in paid if row[1]],
        "issuer_heading": _("Issued by"),
        "issuer": [row for row in issued_by if row[1]],
    }
    return render_pdf("bgv/receipt.typ", data)
