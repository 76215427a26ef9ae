from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from bgv.money import format_amount
from core.admin import Records
from employers.models import LedgerEntry


@admin.register(LedgerEntry)
class LedgerAdmin(Records):
    list_display = ["created_at", "organisation", "kind", "shown_amount", "simulated"]
    list_filter = ["kind"]
    list_select_related = ["organisation"]
    ordering = ["-pk"]
    readonly_fields = ["shown_amount"]
    fields = ["organisation", "kind", "shown_amount", "receipt", "invitation", "refund", "simulated", "created_at"]

    @admin.display(description=_("amount"))
    def shown_amount(self, entry: LedgerEntry) -> str:
        return ("+" if entry.amount > 0 else "") + format_amount(entry.amount)
