from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminDecimalFieldWidget, UnfoldAdminTextInputWidget

from bgv.admin.fields import RupeesField
from bgv.models.payments import BankTransfer
from bgv.money import format_amount
from bgv.payments.register import in_rupees
from bgv.payments.transfers import compact_reference
from core.admin import Facts, ReasonForm, Records, page_of, staff_action, text_link
from employers import invoicing, transfers
from employers.models import Organisation

RECORD = "employers.refund_credit"  # whoever may take credit away may also add it
LARGEST_RUPEES = 10_000_000
MOST_DEDUCTED = 20  # percent: the rate for a payee with no PAN
OLDEST = timedelta(days=366)


class ReferenceField(forms.CharField):
    widget = UnfoldAdminTextInputWidget(attrs={"autocomplete": "off"})

    def __init__(self) -> None:
        help_text = _("Its UTR or cheque number, from the bank's statement. The client sees it.")
        super().__init__(label=_("The transfer's reference"), help_text=help_text, max_length=40)

    def clean(self, value: Any) -> str:
        reference = compact_reference(super().clean(value))
        if len(reference) < 6 or not reference.isascii():
            raise ValidationError(_("A reference has at least six letters or digits."))
        return reference


class TransferForm(ReasonForm):
    amount = RupeesField(
        label=_("Received, in rupees"), help_text=_("As it reached the bank."), max_value=LARGEST_RUPEES
    )
    tax_deducted = forms.DecimalField(
        label=_("Tax deducted at source (TDS), in rupees"),
        help_text=_("Income tax that the client withheld, if any. It counts as credit too."),
        required=False,
        min_value=0,
        max_value=LARGEST_RUPEES,
        decimal_places=2,
        widget=UnfoldAdminDecimalFieldWidget,
    )
    reference = ReferenceField()
    received_on = forms.DateField(
        label=_("Received on"), initial=timezone.localdate, widget=UnfoldAdminTextInputWidget(attrs={"type": "date"})
    )

    def clean_tax_deducted(self) -> int:
        deducted = int((self.cleaned_data["tax_deducted"] or 0) * 100)
        if (amount := self.cleaned_data.get("amount")) and deducted * 100 > (amount + deducted) * MOST_DEDUCTED:
            raise ValidationError(_("That is over %d%% of the two sums together. Please check both.") % MOST_DEDUCTED)
        return deducted

    def clean_received_on(self) -> date:
        day, today = self.cleaned_data["received_on"], timezone.localdate()
        if not today - OLDEST <= day <= today:
            raise ValidationError(_("Please give a day in the past year."))
        return day


class CorrectionForm(TransferForm):
    def prepare_for(self, transfer: BankTransfer) -> None:
        amount, deducted = in_rupees(transfer.receipt.amount, transfer.tax_deducted)
        self.initial = {"amount": amount, "tax_deducted": deducted}
        self.initial |= {"reference": transfer.reference, "received_on": transfer.received_on.isoformat()}


class ReturnForm(ReasonForm):
    amount = RupeesField(label=_("Sent back, in rupees"), max_value=LARGEST_RUPEES)
    reference = ReferenceField()


def before_a_transfer(organisation: Organisation) -> Facts:
    """A colleague's entry of the same money changes these, which stops a form that was opened before it."""
    buyer = invoicing.buyer_of(organisation)
    latest = BankTransfer.objects.filter(receipt__ledger_entry__organisation=organisation, reversed_at=None).last()
    return {
        _("Billed as"): buyer.name,
        _("GSTIN"): buyer.gstin,
        _("Latest transfer"): latest and f"{latest}, {latest.receipt.shown_amount}",
    }


record_transfer_action = staff_action(
    transfers.record_transfer,
    _("Record a bank transfer"),
    RECORD,
    TransferForm,
    note=_(
        "Enter only money that you can see in the bank's statement. It is credit at once and gets a numbered receipt, "
        "and the members are emailed. A confirmed list that it covers is sent."
    ),
    effects=before_a_transfer,
)


def is_untouched(transfer: BankTransfer) -> bool:
    return not transfer.receipt.refunds.exists()


@admin.register(BankTransfer)
class BankTransferAdmin(Records):
    list_display = ["reference", "payer", "received_on", "received", "deducted", "reversed_at", "simulated"]
    list_select_related = ["receipt__payment"]
    search_fields = ["reference", "receipt__payment__payer"]
    ordering = ["-pk"]
    readonly_fields = ["organisation", "received", "deducted"]
    fields = ["organisation", "reference", "received_on", "received", "deducted", "receipt", "reversed_at", "simulated"]
    actions_detail = ["correct_transfer", "reverse_transfer", "return_transfer"]

    correct_transfer = staff_action(
        transfers.correct_transfer,
        _("Correct"),
        RECORD,
        CorrectionForm,
        note=_("This entry is reversed, and a new one takes its place with a new receipt. No money moves."),
        then=lambda transfer: page_of(transfers.organisation_that_sent(transfer)),
        applies=is_untouched,
    )
    reverse_transfer = staff_action(
        transfers.reverse_transfer,
        _("Reverse"),
        RECORD,
        note=_("For money that never came, or came from another client. Its credit is taken back. No money moves."),
        applies=is_untouched,
    )
    return_transfer = staff_action(
        transfers.return_transfer,
        _("Record a repayment"),
        RECORD,
        ReturnForm,
        note=_("Confirm only once you have sent the money back yourself. The client's credit goes down by it."),
        effects=lambda transfer: {_("Can be returned"): format_amount(transfers.returnable(transfer))},
        applies=transfers.returnable,
    )

    def lock(self, transfer: BankTransfer) -> None:
        Organisation.objects.lock(transfers.organisation_that_sent(transfer).pk)

    @admin.display(description=_("payer"))
    def payer(self, transfer: BankTransfer) -> str:
        return transfer.receipt.payment.payer

    @admin.display(description=_("organisation"))
    def organisation(self, transfer: BankTransfer) -> str:
        organisation = transfers.organisation_that_sent(transfer)
        return text_link(page_of(organisation), organisation)

    @admin.display(description=_("received"))
    def received(self, transfer: BankTransfer) -> str:
        return transfer.receipt.shown_amount

    @admin.display(description=_("TDS"))
    def deducted(self, transfer: BankTransfer) -> str:
        return format_amount(transfer.tax_deducted)
