from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from bgv.admin.fields import RupeesField
from bgv.models import CheckKind, Package
from bgv.money import format_amount
from core.admin import StaffActions


class PackageForm(forms.ModelForm):
    check_kinds = forms.MultipleChoiceField(
        label=_("Checks"), choices=CheckKind.choices, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )
    price = RupeesField(label=_("Price"), help_text=_("In rupees, tax included."), max_digits=9)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.price:
            self.initial["price"] = Decimal(self.instance.price) / 100


@admin.register(Package)
class PackageAdmin(StaffActions):
    form = PackageForm
    list_display = ["name", "shown_price", "fewest_days", "most_days", "is_default"]

    @admin.display(description=_("price"), ordering="price")
    def shown_price(self, package: Package) -> str:
        return format_amount(package.price)
