from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from bgv.admin.fields import RupeesField
from bgv.models import Package
from bgv.money import format_amount
from bgv.registry import kind_choices
from core.admin import StaffActions


class PackageForm(forms.ModelForm):
    check_kinds = forms.MultipleChoiceField(
        label=_("Checks"), choices=kind_choices, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )
    price = RupeesField(label=_("Price"), help_text=_("In rupees, tax included."), max_digits=9)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.price:
            self.initial["price"] = Decimal(self.instance.price) / 100

    def clean_price(self) -> int:
        price, most = self.cleaned_data["price"], settings.LARGEST_PAYMENT_RUPEES * 100
        if price > most:
            raise forms.ValidationError(_("One payment can be %s at most.") % format_amount(most))
        return price


@admin.register(Package)
class PackageAdmin(StaffActions):
    form = PackageForm
    list_display = ["name", "shown_price", "fewest_days", "most_days", "is_default", "is_retired"]
    ordering = ["is_retired", "-is_default", "name"]

    def has_delete_permission(self, request: HttpRequest, obj: Package | None = None) -> bool:
        return False  # invitations name it, so it is retired instead

    def lock(self, package: Package | None = None) -> None:
        """All of them, since one save can change two."""
        list(Package.objects.order_by("pk").select_for_update())

    def save_model(self, request: HttpRequest, obj: Package, form: forms.ModelForm, change: bool) -> None:
        if obj.is_default:
            self.lock()
            Package.objects.filter(is_default=True).exclude(pk=obj.pk).update(is_default=False)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("price"), ordering="price")
    def shown_price(self, package: Package) -> str:
        return format_amount(package.price)
