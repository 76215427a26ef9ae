from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from bgv.models import Package
from bgv.money import format_amount
from employers import previews
from employers.lists import tables
from employers.lists.columns import FIELDS, Chosen, is_enough
from employers.lists.languages import offered_languages
from employers.lists.rows import check_person
from employers.models import Batch, Organisation, Row, Sheet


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
    """One of the ways to give a list."""

    way: str
    table_field: str

    package = PackageField(
        Package.objects.on_sale().order_by("-is_default", "price"),
        label=_("Package"),
        empty_label=None,
        error_messages={"invalid_choice": _("That package is no longer on offer. Please choose another.")},
    )
    language = forms.ChoiceField(
        label=_("Language of the invitation"),
        help_text=_("They can switch to another at any time."),
        choices=lambda: offered_languages().items(),
        required=False,
    )

    def __init__(self, *args: Any, packages: QuerySet[Package] | None = None, **options: Any) -> None:
        """`packages` are the organisation's. Without them, only public ones can be chosen."""
        super().__init__(*args, **options)
        self.fields["language"] = self.fields.pop("language")
        self.fields["package"] = field = cast(PackageField, self.fields.pop("package"))  # last
        if packages is not None:
            field.queryset = packages

    def preview(self, organisation: Organisation) -> Batch:
        data = self.cleaned_data
        return previews.preview_table(organisation, data[self.table_field], data["package"], data["language"])


class FileForm(PeopleForm):
    way, table_field = "file", "file"

    file = forms.FileField(
        label=_("Your spreadsheet"),
        help_text=_("XLSX or CSV, with up to 5,000 people and 5 MB."),
        widget=forms.FileInput(
            attrs={
                "accept": ".xlsx,.xls,.ods,.csv,.tsv,.txt",
                "data-max-bytes": tables.LARGEST_FILE,
                "data-too-large": tables.TOO_LARGE,
            }
        ),
    )

    def clean_file(self) -> tables.Table:
        return tables.read_file(self.cleaned_data["file"].read())


class PasteForm(PeopleForm):
    way, table_field = "paste", "people"

    people = forms.CharField(
        label=_("Names, with emails or mobile numbers"),
        help_text=_("One person on each line. To give more than that, paste your columns with their headings."),
        strip=False,
        widget=forms.Textarea(
            attrs={
                "rows": 7,
                "placeholder": "Asha Rao, asha@example.com\nRavi Kumar, 98765 43210",
                "spellcheck": "false",
            }
        ),
    )

    def clean_people(self) -> tables.Table:
        return tables.read_pasted(self.cleaned_data["people"])


class PersonForm(PeopleForm):
    way = "person"
    row: Row

    name = forms.CharField(label=_("Name, as on their PAN card"), max_length=150)
    email = LowerCaseEmailField(label=_("Email, if they have their own"), required=False)
    phone = forms.CharField(
        label=_("Mobile number (needed if there is no email)"), max_length=30, required=False, widget=forms.TelInput
    )
    employee_id = forms.CharField(label=_("Employee ID (optional)"), max_length=60, required=False)
    joining_date = forms.CharField(
        label=_("Joining date (optional)"), max_length=30, required=False, widget=forms.DateInput({"type": "date"})
    )

    def clean(self) -> None:
        """What a list would leave out is refused here, where it is quick to correct."""
        if self.errors:
            return
        cells = {field: tables.tidy(text) for field, text in self.cleaned_data.items() if field != "package"}
        self.row = row = check_person(cells, self.cleaned_data["package"])
        is_whole = all(getattr(row, field) for field, text in cells.items() if text)
        if row.verdict == Row.Verdict.PROBLEM or (row.remark and not is_whole):
            raise forms.ValidationError(row.remark)

    def preview(self, organisation: Organisation) -> Batch:
        return previews.preview_person(organisation, self.row)


class ColumnsForm(forms.Form):
    """Which of a list's columns is taken for what."""

    def __init__(self, sheet: Sheet, data: Any = None) -> None:
        super().__init__(data, initial=sheet.chosen)
        self.needs_choosing = not is_enough(sheet.chosen)
        choices = [("", _("None")), *sheet.labels.items()]
        for field, label in FIELDS.items():
            self.fields[field] = forms.ChoiceField(label=label, choices=choices, required=False)

    @property
    def chosen(self) -> Chosen:
        return {field: letter for field, letter in self.cleaned_data.items() if letter}

    def clean(self) -> None:
        if self.cleaned_data.get("other_email") == self.cleaned_data.get("email"):  # it has taken the first one's place
            self.cleaned_data["other_email"] = ""
        chosen = self.chosen
        if not is_enough(chosen):
            raise forms.ValidationError(_("Please choose a column for the name and one for the email or phone."))
        if len(set(chosen.values())) < len(chosen):
            raise forms.ValidationError(_("A column can be taken for one thing only."))
