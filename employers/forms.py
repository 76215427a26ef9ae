from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from bgv.models import Package
from bgv.money import format_amount
from employers.lists import tables
from employers.lists.rows import check_rows
from employers.models import Row


class LowerCaseEmailField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class EmailForm(forms.Form):
    email = LowerCaseEmailField(label=_("Email"))


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Six-digit code"),
        max_length=12,
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "one-time-code", "autofocus": True}),
    )


class PackageField(forms.ModelChoiceField):
    def label_from_instance(self, package: Package) -> str:
        return f"{package} · {format_amount(package.price)}"


class PeopleForm(forms.Form):
    """One of the ways to give a list. Once it is valid, it has a `table` and that table's `rows`."""

    way: str
    may_repeat = False
    table: tables.Table
    rows: list[Row]

    package = PackageField(
        Package.objects.on_sale().order_by("-is_default", "price"), label=_("Package"), empty_label=None
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["package"] = self.fields.pop("package")  # last

    def read(self) -> tables.Table:
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            self.table = self.read()
            self.rows = check_rows(self.table, self.cleaned_data["package"])


class FileForm(PeopleForm):
    way = "file"

    file = forms.FileField(
        label=_("Your spreadsheet"),
        help_text=_("XLSX or CSV, with up to 5,000 people."),
        widget=forms.FileInput(attrs={"accept": ".xlsx,.xls,.ods,.csv,.tsv,.txt"}),
    )

    def read(self) -> tables.Table:
        return tables.read_file(self.cleaned_data["file"].read())


class PasteForm(PeopleForm):
    way = "paste"

    people = forms.CharField(
        label=_("Names and emails"),
        help_text=_("One person on each line. To give more than that, paste your columns with their headings."),
        strip=False,
        widget=forms.Textarea(attrs={"rows": 7, "placeholder": "Asha Rao, asha@example.com", "spellcheck": "false"}),
    )

    def read(self) -> tables.Table:
        return tables.read_pasted(self.cleaned_data["people"])


class PersonForm(PeopleForm):
    way = "person"
    may_repeat = True

    name = forms.CharField(label=_("Name, as on their PAN card"), max_length=150)
    email = LowerCaseEmailField(label=_("Email"))
    phone = forms.CharField(label=_("Phone (optional)"), max_length=30, required=False, widget=forms.TelInput)
    employee_id = forms.CharField(label=_("Employee ID (optional)"), max_length=60, required=False)
    joining_date = forms.CharField(
        label=_("Joining date (optional)"), max_length=30, required=False, widget=forms.DateInput({"type": "date"})
    )

    def read(self) -> tables.Table:
        cells = {field: tables.tidy(text) for field, text in self.cleaned_data.items() if field != "package"}
        return tables.Table([], [(1, cells)])

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.rows[0].remark:
            raise forms.ValidationError(self.rows[0].remark)
