"""Recording links and receipts, and finding a receipt."""

import re
from dataclasses import asdict

from django.db.models import Max, Q

from bgv.models import Payment, Receipt, Restore
from bgv.models.invoices import Numbering
from bgv.money import CURRENCY
from bgv.payments.gateways.base import Capture, Link, LinkStatus
from core.operator import get_operator

CLOSED = {LinkStatus.EXPIRED: Payment.Status.EXPIRED, LinkStatus.CANCELLED: Payment.Status.CANCELLED}
# Without its letters, only as it is printed: a shorter number could be anything. The serial is unique by itself.
RECEIPT_NUMBER = re.compile(r"(?:(R|TEST)\W*(?:[A-Z]{4}\W*)?|(?=\d{6}))(\d{1,9})", re.IGNORECASE)


def record_link(payment: Payment, link: Link) -> list[Receipt]:
    """Stores what the gateway says, and returns a receipt for any money not seen before.

    Answers can arrive out of order, so nothing undoes "paid" or reopens a closed link.
    """
    payment.link_id, payment.url, payment.expires_at = link.id, link.url or payment.url, link.expires_at
    if link.captures:
        payment.status = Payment.Status.PAID
    elif payment.status in (*Payment.UNSETTLED, Payment.Status.FAILED):
        payment.status = CLOSED.get(link.status, Payment.Status.OPEN)
    payment.save()
    known = set(payment.receipts.values_list("capture_id", flat=True))
    return [issue_receipt(payment, each, link.currency) for each in link.captures if each.payment_id not in known]


def issue_receipt(payment: Payment, capture: Capture, currency: str) -> Receipt:
    Numbering.lock()
    last = Receipt.objects.filter(simulated=payment.simulated).aggregate(last=Max("serial", default=0))["last"]
    # After a restore, the next serials may already be on receipts that people hold.
    restore = Restore.objects.last()
    return payment.receipts.create(
        simulated=payment.simulated,
        series=restore.receipt_series if restore else "",
        serial=last + 1,
        capture_id=capture.payment_id,
        amount=capture.amount,
        currency=currency,
        method=capture.method[:30],
        issuer=asdict(get_operator()),
        says_tax_included=bool(get_operator().gstin),
    )


def is_right_amount(receipt: Receipt) -> bool:
    return (receipt.amount - receipt.convenience_fee, receipt.currency) == (receipt.payment.amount, CURRENCY)


def reason_to_refuse(receipt: Receipt) -> str:
    """Why this money cannot be kept, if that is so."""
    payment = receipt.payment
    if not is_right_amount(receipt):
        return "wrong amount"
    if not payment.is_wanted:
        return "no longer due"
    if any(is_right_amount(earlier) for earlier in payment.receipts.filter(serial__lt=receipt.serial)):
        return "paid twice"
    return ""


def receipts_matching(term: str) -> Q:
    """By our own number, or by the gateway's id for the payment."""
    matches = Q(capture_id=term)
    if number := RECEIPT_NUMBER.fullmatch(term):
        kinds = [number[1].upper() == "TEST"] if number[1] else [False, True]
        matches |= Q(simulated__in=kinds, serial=int(number[2]))
    return matches
