from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminDecimalFieldWidget

from bgv.models import CheckKind, Package
from bgv.money import format_amount
from core.admin import StaffActions


class PackageForm(forms.ModelForm):
    check_kinds = forms.MultipleChoiceField(
        label=_("Checks"), choices=CheckKind.choices, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )
    price = forms.DecimalField(
        label=_("Price"),
        help_text=_("In rupees, tax included."),
        min_value=1,
        max_digits=9,
        decimal_places=2,
        widget=UnfoldAdminDecimalFieldWidget,
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.price:
            self.initial["price"] = Decimal(self.instance.price) / 100

    def clean_price(self) -> int:
        """It is stored in paise."""
        return int(self.cleaned_data["price"] * 100)


@admin.register(Package)
class PackageAdmin(StaffActions):
    form = PackageForm
    list_display = ["name", "shown_price", "fewest_days", "most_days", "is_default"]

    @admin.display(description=_("price"), ordering="price")
    def shown_price(self, package: Package) -> str:
        return format_amount(package.price)
