from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from bgv.admin.actions import WORK
from bgv.admin.tasks import Listed
from bgv.models import Payment, Receipt, Refund
from bgv.money import format_amount
from bgv.payments.ledger import receipts_matching
from bgv.payments.purposes import locked_payment
from bgv.payments.recovery import refund_recovered
from bgv.payments.refunds import mark_repaid
from core.admin import Facts, ReasonForm, Records, page_of, staff_action, text_link


@admin.display(description=_("amount"))
def shown_amount(record: Payment | Receipt | Refund) -> str:
    return format_amount(record.amount) if isinstance(record, Payment) else record.shown_amount


class ReceiptInline(Listed):
    model = Receipt
    fields = ["capture_id", "method", "created_at"]
    hide_title, show_change_link = False, True


class RefundInline(Listed):
    model = Refund
    readonly_fields = [shown_amount]
    fields = [shown_amount, "status", "cause", "gateway_id", "error", "created_at"]
    show_change_link, hide_title = True, False


class RepaymentForm(ReasonForm):
    reference = forms.CharField(
        label=_("The transfer's reference"),
        help_text=_("Its UTR or cheque number. A person sees it in their chat."),
        max_length=60,
        widget=UnfoldAdminTextInputWidget(attrs={"autocomplete": "off"}),
    )


def lock_payment_of(receipt: Receipt) -> None:
    with locked_payment(receipt.payment_id):
        pass  # the locks last as long as the transaction around this


def is_owed(refund: Refund) -> bool:
    return Refund.objects.still_owed().contains(refund)


@admin.register(Payment)
class PaymentAdmin(Records):
    list_display = ["description", shown_amount, "status", "simulated", "created_at"]
    list_filter = ["simulated", "created_at"]
    search_fields = ["link_id__exact"]
    search_help_text = _("The gateway's link id")
    ordering = ["-created_at"]
    readonly_fields = [shown_amount]
    fields = ["task", "payer", shown_amount, "status", "gateway", "simulated", "link_id", "created_at", "expires_at"]
    inlines = [ReceiptInline]


@admin.register(Receipt)
class ReceiptAdmin(Records):
    list_display = ["number", "payment__description", shown_amount, "capture_id", "created_at"]
    list_filter = ["simulated", "created_at"]
    list_select_related = ["payment"]
    search_fields = ["capture_id__exact"]
    search_help_text = _("A receipt's number, or the gateway's payment id")
    ordering = ["-created_at"]
    readonly_fields = [shown_amount, "pdf"]
    fields = ["payment", shown_amount, "capture_id", "method", "simulated", "created_at", "pdf"]
    inlines = [RefundInline]
    actions_detail = ["refund_recovered"]

    refund_recovered = staff_action(
        refund_recovered,
        _("Refund"),
        WORK,
        note=_(
            "This payment was found after a restore. First make sure that its payer did not get what they paid for."
        ),
        applies=lambda receipt: receipt.payment.is_recovered and not receipt.payment.task_id and receipt.balance > 0,
    )

    def facts(self, receipt: Receipt) -> Facts:
        return {_("Paid"): receipt.shown_amount, _("This refunds"): format_amount(receipt.balance, receipt.currency)}

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Receipt], search_term: str
    ) -> tuple[QuerySet[Receipt], bool]:
        term = search_term.strip()
        return (queryset.filter(receipts_matching(term)) if term else queryset), False

    def lock(self, receipt: Receipt) -> None:
        lock_payment_of(receipt)

    @admin.display(description=_("PDF"))
    def pdf(self, receipt: Receipt) -> str:
        return text_link(receipt.get_absolute_url(), receipt.number)


@admin.register(Refund)
class RefundAdmin(Records):
    list_display = ["created_at", shown_amount, "status", "receipt", "payer", "cause"]
    list_filter = ["status", "receipt__simulated", "created_at"]
    list_select_related = ["receipt__payment"]
    search_fields = ["gateway_id__exact", "receipt__capture_id__exact"]
    search_help_text = _("The gateway's refund id or payment id")
    ordering = ["-created_at"]
    readonly_fields = [shown_amount, "payer", "verification"]
    fields = [shown_amount, "status", "error", "payer", "verification", "receipt", "cause"]
    fields += ["gateway_id", "reference", "created_at"]
    actions_detail = ["mark_repaid"]

    mark_repaid = staff_action(
        mark_repaid,
        _("Repaid another way"),
        WORK,
        RepaymentForm,
        note=_(
            "Confirm only once you have sent the money yourself. It is booked as repaid for good, and is never sent "
            "through the gateway. A person is told so, and an employer's credit goes down by it."
        ),
        applies=is_owed,
    )

    def facts(self, refund: Refund) -> Facts:
        owed = format_amount(refund.amount_owed, refund.receipt.currency) if is_owed(refund) else _("Nothing")
        return {_("Payer"): self.payer(refund), _("Still owed"): owed}

    def lock(self, refund: Refund) -> None:
        lock_payment_of(refund.receipt)

    @admin.display(description=_("payer"))
    def payer(self, refund: Refund) -> str:
        return refund.receipt.payment.payer

    @admin.display(description=_("verification"))
    def verification(self, refund: Refund) -> str:
        task = refund.receipt.payment.task
        return text_link(page_of(task), task) if task else "-"
