"""What a source fills in. Each form's `answer` is the arguments of its step."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from bgv.forms.fields import OPEN_ENDED, UploadField, is_open_ended
from bgv.models import SourceRequest

RIGHT, WRONG, UNKNOWN = "right", "wrong", "unknown"
VERDICTS = [(RIGHT, _("Correct")), (WRONG, _("Not correct")), (UNKNOWN, _("Can't say"))]


def long_text(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=2000, widget=forms.Textarea({"rows": 2}), **options)


class SourceForm(forms.Form):
    def __init__(self, request: SourceRequest, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, label_suffix="")
        self.request, self.check = request, request.about

    @property
    def answer(self) -> dict[str, Any]:
        return self.cleaned_data


class DeclineForm(SourceForm):
    why = long_text(_("Why? (optional)"), help_text=_("Such as a fee to pay first. Only our staff read this."))


class ColleagueForm(SourceForm):
    name = forms.CharField(label=_("Their name"), max_length=150)
    email = forms.EmailField(label=_("Their work email"), max_length=254)

    def clean_email(self) -> str:
        if self.cleaned_data["email"].casefold() == self.request.recipient.casefold():
            raise ValidationError(_("That is the address that we wrote to."))
        return self.cleaned_data["email"]


class SignedForm(SourceForm):
    name = forms.CharField(label=_("Your name"), max_length=150, widget=forms.TextInput({"autocomplete": "name"}))
    title = forms.CharField(
        label=_("Your job title"), max_length=150, widget=forms.TextInput({"autocomplete": "organization-title"})
    )
    remarks = long_text(_("Anything to add? (optional)"), help_text=_("Not shown to the person being checked."))
    letter = UploadField(label=_("A letter (optional)"), required=False, help_text=_("A PDF or photo, up to 15 MB."))

    @property
    def answer(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {"name": given["name"], "title": given["title"], "confidential": {_("Remarks"): given["remarks"]}}


class NoRecordForm(SignedForm):
    @property
    def answer(self) -> dict[str, Any]:
        return super().answer | {"has_no_record": True}


class ConfirmationForm(SignedForm):
    """Nothing is ticked beforehand, so that each "Correct" is the source's own."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        check_type = self.check.type
        self.claimed = check_type.claim_rows(self.check)
        for name, label, _shown in self.claimed:
            self.fields[f"{name}_is"] = forms.ChoiceField(label=label, choices=VERDICTS, widget=forms.RadioSelect)
            correction = self.fields[f"{name}_should_be"] = deepcopy(check_type.form.base_fields[name])  # type: ignore[union-attr]
            correction.label, correction.help_text, correction.required = _("What is right?"), "", False
            if self.may_be_open(name):
                correction.help_text = OPEN_ENDED
        for question in check_type.questions_for(self.check):
            field: forms.Field = long_text(question.label)
            if question.choices:
                choices = [*question.choices, ("", _("I'd rather not say"))]  # or a slip could not be taken back
                field = forms.ChoiceField(
                    label=question.label, choices=choices, required=False, widget=forms.RadioSelect
                )
            field.help_text = _("Not shown to the person being checked.") if question.is_confidential else ""
            self.fields[f"{question.name}_answer"] = field

    def may_be_open(self, name: str) -> bool:
        """The claim has an end, and the source may know that there was none."""
        return name in self.check.claim and is_open_ended(self.check.type.form.base_fields[name])  # type: ignore[union-attr]

    def rows(self) -> Iterator[tuple[str, forms.BoundField, forms.BoundField]]:
        for name, _label, shown in self.claimed:
            yield shown, self[f"{name}_is"], self[f"{name}_should_be"]

    def questions(self) -> list[forms.BoundField]:
        return [self[f"{question.name}_answer"] for question in self.check.type.questions_for(self.check)]

    def clean(self) -> None:
        verdicts = {name: self.cleaned_data.get(f"{name}_is") for name, _label, _shown in self.claimed}
        for name, verdict in verdicts.items():
            correction = f"{name}_should_be"
            if verdict != WRONG:  # the field is hidden, so whatever was left in it does not count
                self.errors.pop(correction, None)
            elif not (correction in self.errors or self.cleaned_data[correction] or self.may_be_open(name)):
                self.add_error(correction, _("Please give what is right, or choose “Can't say”."))

    @property
    def answer(self) -> dict[str, Any]:
        given = self.cleaned_data
        answer: dict[str, Any] = super().answer | {"found": {}, "remarks": {}}
        for name, _label, _shown in self.claimed:
            if given[f"{name}_is"] == RIGHT:
                answer["found"][name] = self.check.claim.get(name)
            elif given[f"{name}_is"] == WRONG:
                answer["found"][name] = given[f"{name}_should_be"]
        for question in self.check.type.questions_for(self.check):
            value = given[f"{question.name}_answer"]
            shown = str(dict(question.choices).get(value, value))
            answer["confidential" if question.is_confidential else "remarks"][question.label] = shown
        return answer
