from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from bgv.documents import store_upload
from bgv.forms.fields import CheckboxInput, PastDateField, UploadField
from bgv.models import Document
from bgv.models.slots import Slot
from chat.forms import ChatForm

LONGEST_WAIT = timedelta(days=180)  # notice periods run to three months, and seldom to six


class ClaimForm(ChatForm):
    """A check type's own fields, followed by a proof. It fills the first slot of its kind that is being asked for."""

    kind: str
    document: Document | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.task = self.conversation.task
        asked = (slot for slot in map(Slot.from_key, self.task.to_collect) if slot.kind == self.kind)
        self.slot = next(asked, Slot(self.kind))
        if self.slot.type.accepted_proofs:
            self.fields["proof"] = self.proof_field()

    def proof_field(self) -> UploadField:
        hint = _("Such as %s. Not Aadhaar.") % self.slot.type.accepted_proofs
        if self.kind not in self.task.required_proofs:
            return UploadField(label=_("Proof (optional)"), required=False, help_text=hint)
        if self.task.has_proof(self.slot):
            hint += " " + _("We keep the one that you gave, unless you change what it is proof of.")
            return UploadField(label=_("Proof"), required=False, help_text=hint)
        return UploadField(label=_("Proof"), help_text=hint, error_messages={"required": _("Please add a proof.")})

    def current_values(self) -> dict[str, Any]:
        return self.task.claims.get(self.slot.key, {})

    def other_claims(self) -> list[dict[str, Any]]:
        others = (slot for slot in self.task.slots if slot.kind == self.kind and slot != self.slot)
        return [self.task.claims.get(slot.key, {}) for slot in others]

    def clean(self) -> None:
        if self.kind not in self.task.check_kinds:
            raise ValidationError(_("That check is not part of this verification."))
        if self.task.counts[self.kind] > 1 and self.slot.key not in self.task.to_collect:
            raise ValidationError(_("All of these have been given. Choose Change my details to correct one."))
        lacks_proof = self.kind in self.task.required_proofs and not (self.errors or self.cleaned_data.get("proof"))
        if lacks_proof and not self.task.is_same_claim(self.slot, self.claim):
            self.add_error("proof", _("Please add a proof of the new details."))

    def clean_source_email(self, field: str) -> str:
        email = self.cleaned_data[field].lower()
        if email and email in (self.task.email, self.task.invited_email):
            raise ValidationError(_("That is your own address. Please give theirs."))
        return email

    def require_age(self, year: int, youngest: int) -> None:
        born = self.task.birth_date
        if born and year < born.year + youngest:
            raise ValidationError(_("Please check the year: it does not fit your date of birth."))

    def store_files(self) -> None:
        if content := self.cleaned_data.get("proof"):
            self.document = store_upload(self.task, self.kind, content, number=self.slot.number)

    @property
    def claim(self) -> dict[str, Any]:
        stated = {name: value for name, value in self.cleaned_data.items() if name != "proof" and value}
        return {name: value.isoformat() if isinstance(value, date) else value for name, value in stated.items()}


class PermissionForm(ChatForm):
    """Whether a source may be contacted, and from when."""

    may_contact = forms.BooleanField(label=_("You may contact them now"), required=False, widget=CheckboxInput)
    contact_from = forms.DateField(
        label=_("Or contact them from"),
        required=False,
        widget=PastDateField.widget,
        input_formats=PastDateField.input_formats,
    )

    def clean_contact_from(self) -> date | None:
        day, today = self.cleaned_data["contact_from"], timezone.localdate()
        if day and not today <= day <= today + LONGEST_WAIT:
            raise ValidationError(_("Please choose a day in the next %d days.") % LONGEST_WAIT.days)
        if day and day > today and self.cleaned_data["may_contact"]:
            raise ValidationError(_("Please tick the box or name a day, but not both."))
        return day

    @property
    def contact_day(self) -> date | None:
        return timezone.localdate() if self.cleaned_data.get("may_contact") else self.cleaned_data.get("contact_from")

    @staticmethod
    def values_for(day: date | None) -> dict[str, Any]:
        has_come = day is not None and day <= timezone.localdate()
        return {"may_contact": has_come, "contact_from": None if has_come else day}
