"""An employer's side of a payment: it becomes credit, and lets its list be sent."""

from contextlib import ExitStack
from dataclasses import dataclass

from bgv.models import Payment, Receipt, Refund
from bgv.payments.purposes import Purpose
from employers import credit
from employers.batches import interrupt_uncovered, pay_or_send, recheck
from employers.models import Batch, LedgerEntry, Organisation
from employers.quotes import quote_for


@dataclass
class BatchPurpose(Purpose):
    organisation: Organisation

    @classmethod
    def lock(cls, payment: Payment, stack: ExitStack) -> Purpose | None:
        # A list from 0.2.0 knows only its latest payment, so an earlier one is found through the ledger.
        record = payment.batches.first() or LedgerEntry.objects.filter(receipt__payment=payment).first()
        return cls(Organisation.objects.lock(record.organisation_id)) if record else None

    def paid(self, receipt: Receipt, refusal: str) -> str:
        if refusal:
            return refusal
        if batch := Batch.objects.filter(status=Batch.Status.PAYING, payment=receipt.payment).first():
            recheck(batch)
        if batch is None or batch.status != Batch.Status.PAYING:
            return "no longer due"
        credit.add_payment(self.organisation, receipt)
        pay_or_send(batch, quote_for(batch))
        return ""

    def refund_changed(self, refund: Refund) -> None:
        if self.organisation.ledger.filter(receipt=refund.receipt).exists():  # money that was not due is not credit
            credit.follow_refund(self.organisation, refund)
            interrupt_uncovered(self.organisation)
