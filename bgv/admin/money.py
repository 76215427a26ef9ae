from django.contrib import admin
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from bgv.admin.tasks import Listed
from bgv.models import Payment, Receipt, Refund
from bgv.money import format_amount
from core.admin import Records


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
    search_help_text = _("The gateway's payment id")
    ordering = ["-created_at"]
    readonly_fields = [shown_amount, "pdf"]
    fields = ["payment", shown_amount, "capture_id", "method", "simulated", "created_at", "pdf"]
    inlines = [RefundInline]

    @admin.display(description=_("PDF"))
    def pdf(self, receipt: Receipt) -> str:
        return format_html('<a class="text-link" href="{}">{}</a>', receipt.get_absolute_url(), receipt.number)
