"""Money that came straight to the operator's bank, as staff record it. Hold the lock of what it is for."""

import re
from datetime import date

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.models import Payment, Refund
from bgv.models.invoices import Numbering
from bgv.models.payments import BankTransfer
from bgv.money import CURRENCY
from bgv.payments.gateways.base import Capture
from bgv.payments.ledger import issue_receipt


def compact_reference(text: str) -> str:
    """So that one transfer is recognised however it is typed."""
    return re.sub(r"[\W_]", "", text).upper()


def book_transfer(
    *, payer: str, simulated: bool, amount: int, tax_deducted: int, reference: str, received_on: date
) -> BankTransfer:
    Numbering.lock()  # so that two people cannot both find the reference unused
    if earlier := BankTransfer.objects.filter(simulated=simulated, reference=reference, reversed_at=None).first():
        recorded = {"reference": reference, "receipt": earlier.receipt, "payer": earlier.receipt.payment.payer}
        raise ValidationError(_("%(reference)s is already recorded, as %(receipt)s from %(payer)s.") % recorded)
    payment = Payment.objects.create(
        gateway=Payment.BANK,
        simulated=simulated,
        amount=amount,
        description=_("Credit for background verifications"),
        payer=payer,
        status=Payment.Status.PAID,
    )
    capture = Capture(payment_id=f"bank_{payment.pk.hex}", amount=amount, method=_("bank transfer"))
    return BankTransfer.objects.create(
        simulated=simulated,
        receipt=issue_receipt(payment, capture, CURRENCY),
        reference=reference,
        received_on=received_on,
        tax_deducted=tax_deducted,
    )


def cancel_transfer(transfer: BankTransfer) -> Refund:
    """Its receipt keeps its number, and a refund that moves no money cancels it. The reference is free again."""
    receipt = transfer.receipt
    if receipt.refunds.exists():
        raise ValidationError(_("This entry has been reversed already, or some of its money has been returned."))
    transfer.reversed_at = timezone.now()
    transfer.save()
    return receipt.refunds.create(amount=receipt.amount, cause="entered by mistake", status=Refund.Status.REVERSED)
