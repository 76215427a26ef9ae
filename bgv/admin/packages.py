from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminIntegerFieldWidget

from bgv.admin.fields import RupeesField
from bgv.models import Package
from bgv.money import format_amount
from bgv.registry import check_types, kind_choices
from core.admin import StaffActions


def proof_choices() -> list[tuple[str, StrOrPromise]]:
    return [(kind, each.label) for kind, each in check_types.items() if each.form and each.accepted_proofs]


def count_fields() -> dict[str, forms.Field]:
    """One for each kind of which a package may cover several."""
    return {
        f"{kind}_count": forms.IntegerField(
            label=_("%s: how many") % each.label,
            help_text=_("Up to %d. Each is a check of its own.") % each.most,
            min_value=1,
            max_value=each.most,
            required=False,
            widget=UnfoldAdminIntegerFieldWidget,
        )
        for kind, each in check_types.items()
        if each.most > 1
    }


class PackageForm(forms.ModelForm):
    check_kinds = forms.MultipleChoiceField(
        label=_("Checks"), choices=kind_choices, widget=UnfoldAdminCheckboxSelectMultipleWidget
    )
    required_proofs = forms.MultipleChoiceField(
        label=_("Required proofs"),
        help_text=_("The candidate cannot go on without a document for each such claim."),
        choices=proof_choices,
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )
    price = RupeesField(label=_("Price"), help_text=_("In rupees: all that the buyer pays."), max_digits=9)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.price:
            self.initial["price"] = Decimal(self.instance.price) / 100
        self.initial.update({f"{kind}_count": self.instance.check_counts.get(kind, 1) for kind in check_types})

    def clean(self) -> None:
        super().clean()
        if not (kinds := self.cleaned_data.get("check_kinds")):
            return
        counts = {kind: self.cleaned_data.get(f"{kind}_count") or 1 for kind in check_types}
        self.instance.check_counts = {kind: count for kind, count in counts.items() if count > 1}
        unticked = _("%s is not among this package's checks.")
        for kind in self.instance.check_counts.keys() - kinds:
            self.add_error(f"{kind}_count", unticked % check_types[kind].label)
        for kind in {*self.cleaned_data.get("required_proofs", ())} - {*kinds}:
            self.add_error("required_proofs", unticked % check_types[kind].label)

    def clean_price(self) -> int:
        price, most = self.cleaned_data["price"], settings.LARGEST_PAYMENT_RUPEES * 100
        if price > most:
            raise forms.ValidationError(_("One payment can be %s at most.") % format_amount(most))
        return price


@admin.register(Package)
class PackageAdmin(StaffActions):
    list_display = ["name", "shown_checks", "shown_price", "days", "offered"]
    sortable_by = ()
    ordering = ["is_retired", "-is_default", "name"]

    def get_fields(self, request: HttpRequest, obj: Package | None = None) -> list[Any]:
        terms = ["price", "fewest_days", "most_days", "is_default", "is_private", "is_retired"]
        if obj and not self.has_change_permission(request, obj):
            return ["name", "shown_checks", "required_proofs", *terms]
        return ["name", "check_kinds", *count_fields(), "required_proofs", *terms]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        """Check types may register after this module is imported, so their fields are added only now."""
        return super().get_form(
            request, obj, change, **options, form=type("PackageForm", (PackageForm,), count_fields())
        )

    def has_delete_permission(self, request: HttpRequest, obj: Package | None = None) -> bool:
        return False  # invitations name it, so it is retired instead

    def lock(self, package: Package | None = None) -> None:
        """Locks every package, since making one the default also changes the former default."""
        list(Package.objects.order_by("pk").select_for_update())

    def save_model(self, request: HttpRequest, obj: Package, form: forms.ModelForm, change: bool) -> None:
        if obj.is_default:
            self.lock()
            Package.objects.filter(is_default=True).exclude(pk=obj.pk).update(is_default=False)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("checks"))
    def shown_checks(self, package: Package) -> str:
        return package.checks_in_words

    @admin.display(description=_("price"))
    def shown_price(self, package: Package) -> str:
        return format_amount(package.price)

    @admin.display(description=_("business days"))
    def days(self, package: Package) -> str:
        return "–".join(map(str, sorted({package.fewest_days, package.most_days})))

    @admin.display(description=_("offered"))
    def offered(self, package: Package) -> StrOrPromise:
        if package.is_retired:
            return _("Retired")
        if package.is_private:
            return _("To chosen clients")
        return _("In the chat, and to clients") if package.is_default else _("To clients")
