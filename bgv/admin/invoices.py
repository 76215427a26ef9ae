from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from bgv.models import BankTransfer, Receipt, TaxDocument
from bgv.money import format_amount
from bgv.payments.gateways import is_simulating
from bgv.payments.invoices import INDIA
from bgv.payments.register import register_rows, transfer_rows
from bgv.payments.tax import financial_year
from core.admin import Records, text_link
from core.audit import audit, staff_actor
from core.models import User
from core.spreadsheets import csv_response

DAY = timedelta(days=1)


def periods() -> dict[str, tuple[str, date, date]]:
    """Each one's label, first day and last day, back to the first money: the months, and then the financial years."""
    today = timezone.localdate(timezone=INDIA)
    first_receipt = Receipt.objects.aggregate(first=Min("created_at", default=timezone.now()))["first"]
    first_transfer = BankTransfer.objects.aggregate(first=Min("received_on", default=today))["first"]
    earliest = min(timezone.localdate(first_receipt, INDIA), first_transfer)
    months, years, last = {}, {}, today
    while last >= earliest:
        first, year = last.replace(day=1), financial_year(last)
        months[f"{first:%Y-%m}"] = (date_format(first, "F Y"), first, last)
        name = f"{year}-{(year + 1) % 100:02}"
        years[f"FY{name}"] = (_("Financial year %s") % name, date(year, 4, 1), date(year + 1, 3, 31))
        last = first - DAY
    return months | years


class ExportForm(forms.Form):
    period = forms.ChoiceField(label=_("Period"), widget=UnfoldAdminSelectWidget)
    records = forms.ChoiceField(
        label=_("List"),
        choices=[("documents", _("Invoices, vouchers and credit notes")), ("transfers", _("Bank transfers and TDS"))],
        widget=UnfoldAdminSelectWidget,
    )
    money = forms.ChoiceField(
        label=_("Money"),
        choices=[("real", _("Real")), ("simulated", _("Simulated"))],
        initial=lambda: "simulated" if is_simulating() else "real",
        widget=UnfoldAdminSelectWidget,
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.periods = periods()
        self.fields["period"].choices = [(key, label) for key, (label, *_days) in self.periods.items()]  # type: ignore[attr-defined]

    def as_csv(self) -> HttpResponse:
        period, records, money = map(self.cleaned_data.get, ("period", "records", "money"))
        days, simulated = self.periods[str(period)][1:], money == "simulated"
        if records == "transfers":
            rows = transfer_rows(BankTransfer.objects.filter(simulated=simulated, received_on__range=days))
        else:
            rows = register_rows(TaxDocument.objects.filter(simulated=simulated, issued_on__range=days))
        return csv_response(rows, f"{'simulated-' if simulated else ''}{records}-{period}")


@admin.register(TaxDocument)
class TaxDocumentAdmin(Records):
    """Its pages name the payer as the receipt does, so someone who was erased is only in the PDF and the CSV."""

    list_display = ["number", "issued_on", "shown_kind", "payer", "shown_total", "shown_tax", "pdf"]
    list_filter = ["kind", "simulated"]
    list_select_related = ["receipt__payment"]
    list_before_template = "admin/bgv/export_link.html"
    search_fields = ["number", "description", "receipt__payment__payer"]
    search_help_text = _("A number, a verification's reference or a payer")
    ordering = ["-created_at"]
    readonly_fields = ["payer", "shown_total", "shown_tax", "pdf"]
    fields = ["pdf", "issued_on", "payer", "description", "shown_total", "shown_tax", "receipt", "simulated"]
    fields += ["keep_until"]
    view_on_site = False

    def get_urls(self) -> list[URLPattern]:
        export = path("export/", self.admin_site.admin_view(self.export), name="bgv_taxdocument_export")
        return [export, *super().get_urls()]

    def export(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = ExportForm(request.GET or None)
        if form.is_valid():
            assert isinstance(request.user, User)
            audit(staff_actor(request), "invoices.exported", request.user, outcome=" ".join(form.cleaned_data.values()))
            return form.as_csv()
        context = {"title": _("CSV for your accountant"), "form": form}
        context["back"] = reverse("admin:bgv_taxdocument_changelist")
        return render(request, "admin/bgv/export.html", self.admin_site.each_context(request) | context)

    @admin.display(description=_("kind"))
    def shown_kind(self, document: TaxDocument) -> str:
        return document.title

    @admin.display(description=_("payer"))
    def payer(self, document: TaxDocument) -> str:
        return document.receipt.payment.payer

    @admin.display(description=_("total"))
    def shown_total(self, document: TaxDocument) -> str:
        return document.shown_amount

    @admin.display(description=_("of which GST"))
    def shown_tax(self, document: TaxDocument) -> str:
        return format_amount(document.amounts.tax)

    @admin.display(description=_("PDF"))
    def pdf(self, document: TaxDocument) -> str:
        return text_link(document.get_absolute_url(), _("Download"))
