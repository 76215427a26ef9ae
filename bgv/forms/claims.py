from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.text import format_lazy, slugify
from django.utils.translation import gettext_lazy as _

from bgv.checks.results import open_question
from bgv.documents import store_upload
from bgv.forms.fields import PastDateField, UploadField
from bgv.models import CheckKind, Document
from bgv.places import find_state
from bgv.reports.content import LABELS
from bgv.steps.proofs import ACCEPTED_PROOFS
from chat.forms import ChatForm

YOUNGEST_AT_WORK = 14
YOUNGEST_TO_QUALIFY = 9  # the end of primary school


def proof_field(kind: CheckKind) -> UploadField:
    hint = format_lazy(_("Such as {examples}. Not Aadhaar."), examples=ACCEPTED_PROOFS[kind])
    return UploadField(label=_("Proof (optional)"), required=False, help_text=hint)


class ClaimForm(ChatForm):
    kind: CheckKind
    document: Document | None = None

    def current_values(self) -> dict[str, Any]:
        return self.conversation.task.claims.get(self.kind, {})

    def clean(self) -> None:
        if self.kind not in self.conversation.task.kinds:
            raise ValidationError(_("That check is not part of this verification."))

    def require_age(self, year: int, youngest: int) -> None:
        born = self.conversation.task.birth_date
        if born and year < born.year + youngest:
            raise ValidationError(_("Please check the year: it does not fit your date of birth."))

    def store_files(self) -> None:
        if content := self.cleaned_data["proof"]:
            self.document = store_upload(self.conversation.task, self.kind, content)

    @property
    def claim(self) -> dict[str, Any]:
        stated = {name: value for name, value in self.cleaned_data.items() if name != "proof" and value}
        return {name: value.isoformat() if isinstance(value, date) else value for name, value in stated.items()}


class AddressForm(ClaimForm):
    kind = CheckKind.ADDRESS

    street = forms.CharField(label=LABELS["street"], max_length=300)
    city = forms.CharField(label=LABELS["city"], max_length=100)
    state = forms.CharField(label=LABELS["state"], max_length=100)
    pin_code = forms.RegexField(
        r"^[1-9][0-9]{2} ?[0-9]{3}\Z",
        strip=True,
        label=LABELS["pin_code"],
        error_messages={"invalid": _("A PIN code has six digits.")},
        widget=forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "postal-code"}),
    )
    proof = proof_field(kind)

    def clean_state(self) -> str:
        typed = self.cleaned_data["state"]
        if state := find_state(typed):
            return state
        is_in_another_script = any(map(str.isalpha, typed)) and not slugify(typed)
        if is_in_another_script or (self.conversation.task.simulated and "simulate" in typed.casefold()):
            return typed
        raise ValidationError(_("Please give an Indian state or union territory, such as Karnataka."))


class EmploymentForm(ClaimForm):
    kind = CheckKind.EMPLOYMENT

    employer = forms.CharField(label=LABELS["employer"], max_length=200)
    role = forms.CharField(label=LABELS["role"], max_length=150)
    started = PastDateField(label=LABELS["started"])
    ended = PastDateField(label=LABELS["ended"], required=False, help_text=_("Leave empty if you still work there."))
    proof = proof_field(kind)

    def clean_started(self) -> date:
        self.require_age(self.cleaned_data["started"].year, YOUNGEST_AT_WORK)
        return self.cleaned_data["started"]

    def clean_ended(self) -> date | None:
        started, ended = self.cleaned_data.get("started"), self.cleaned_data["ended"]
        if started and ended and ended < started:
            raise ValidationError(_("This is before the day you started."))
        return ended


class EducationForm(ClaimForm):
    kind = CheckKind.EDUCATION

    institution = forms.CharField(label=LABELS["institution"], max_length=200)
    qualification = forms.CharField(label=LABELS["qualification"], max_length=150)
    year = forms.IntegerField(label=LABELS["year"], min_value=1930)
    proof = proof_field(kind)

    def clean_year(self) -> int:
        if self.cleaned_data["year"] > timezone.localdate().year:
            raise ValidationError(_("Please give a qualification that you have completed."))
        self.require_age(self.cleaned_data["year"], YOUNGEST_TO_QUALIFY)
        return self.cleaned_data["year"]


class AnswerForm(ChatForm):
    submit_label = _("Send to the checker")
    document: Document | None = None

    answer = forms.CharField(label=_("Your answer"), max_length=4000, widget=forms.Textarea(attrs={"rows": 3}))
    proof = UploadField(label=_("Document (optional)"), required=False, help_text=_("Not Aadhaar."))

    def current_values(self) -> dict[str, Any]:
        question = open_question(self.conversation.task)
        return {"answer": question and question.answer}

    def store_files(self) -> None:
        task = self.conversation.task
        if self.cleaned_data["proof"] and (question := open_question(task)):
            self.document = store_upload(task, question.about.kind, self.cleaned_data["proof"], question)
