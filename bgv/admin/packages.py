from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from bgv.models import CheckKind, Package
from core.admin import StaffActions


class PackageForm(forms.ModelForm):
    check_kinds = forms.MultipleChoiceField(
        label=_("Checks"), choices=CheckKind.choices, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )


@admin.register(Package)
class PackageAdmin(StaffActions):
    form = PackageForm
    list_display = ["name", "price", "fewest_days", "most_days", "is_default"]
