"""What staff write down about a call or a reply."""

from copy import deepcopy
from datetime import date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.widgets import (
    UnfoldAdminFileFieldWidget,
    UnfoldAdminSelectWidget,
    UnfoldAdminTextareaWidget,
    UnfoldAdminTextInputWidget,
)

from bgv.evidence.recording import add_evidence
from bgv.failure import NotNow
from bgv.forms.fields import OPEN_ENDED, PastDateField, UploadField, is_open_ended
from bgv.models import Attachment, Check, Evidence
from chat.turns import open_turn
from core.admin import StepForm
from core.days import start_of

Method = Evidence.Method
ANSWERED, NO_RECORD, NO_ANSWER = "answered", "no_record", "no_answer"
CONFIRMED, CORRECTED = "confirmed", "corrected"
VERDICTS = [("", _("Not mentioned")), (CONFIRMED, _("Confirmed")), (CORRECTED, _("Corrected"))]


def short_text(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=150, required=False, widget=UnfoldAdminTextInputWidget, **options)


def remark(label: Any, help_text: Any) -> forms.CharField:
    widget = UnfoldAdminTextareaWidget(attrs={"rows": 2})
    return forms.CharField(label=label, help_text=help_text, max_length=2000, required=False, widget=widget)


def choice(label: Any, choices: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=UnfoldAdminSelectWidget, **options)


class EvidenceForm(StepForm):
    """Who said it, and for each field of the claim whether they confirmed or corrected it."""

    title: Any
    method: Evidence.Method
    results = [(ANSWERED, _("They answered")), (NO_RECORD, _("They have no record of the person"))]

    day = PastDateField(
        label=_("Date"), initial=timezone.localdate, widget=UnfoldAdminTextInputWidget(attrs={"type": "date"})
    )
    vouched_by = choice(_("Where the contact came from"), [("", ""), *Evidence.VouchedBy.choices])
    organisation = short_text(_("Organisation"))
    name = short_text(_("Their name"))
    job_title = short_text(_("Their title"))
    remarks = remark(_("Remarks"), _("The requester and the candidate can read these, so name nobody."))
    confidential = remark(_("Confidential remarks"), _("The requester can read these. The candidate cannot."))

    def __init__(self, check: Check, data: Any = None, files: Any = None) -> None:
        contact = check.type.contact(check)
        super().__init__(
            data, files, initial={"organisation": contact.name if contact and check.type.title_field else ""}
        )
        self.check, self.claim_fields = check, check.type.form.base_fields if check.type.form else {}
        self.claim_rows = [row for row in check.type.claim_rows(check) if row[0] in self.claim_fields]
        for name, label, shown in self.claim_rows:
            self.fields[f"verdict_{name}"] = choice(f"{label}: {shown}", VERDICTS, required=False)
            self.fields[f"found_{name}"] = correction_field(self.claim_fields[name], label)
        for each in check.type.questions_for(check):
            hint = _("The candidate cannot read this.") if each.is_confidential else ""
            options = [("", ""), *((label, label) for _value, label in each.choices)]
            field = (
                choice(each.label, options, required=False, help_text=hint)
                if each.choices
                else remark(each.label, hint)
            )
            self.fields[f"answer_{each.name}"] = field
        # Only a source is expected to know the person. That a search finds no record of them is no discrepancy.
        results = [each for each in self.results if each[0] != NO_RECORD or check.type.source_kind]
        self.fields = {"result": choice(_("Result"), results), **self.fields}

    def groups(self) -> list[list[forms.BoundField]]:
        """For the page: the source, then a pair for each field of the claim, then the remarks."""
        pairs = [[self[f"verdict_{name}"], self[f"found_{name}"]] for name, _label, _shown in self.claim_rows]
        last = [*(field for field in self if field.name.startswith("answer_")), self["remarks"], self["confidential"]]
        placed = {field.name for group in [*pairs, last] for field in group}
        return [[field for field in self if field.name not in placed], *pairs, last]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("result") != NO_ANSWER and not data.get("name"):
            self.add_error("name", _("Say who answered."))
        for name, _label, _shown in self.claim_rows:
            verdict, is_given = data.get(f"verdict_{name}"), data.get(f"found_{name}") not in (None, "")
            if (verdict or is_given) and data.get("result") != ANSWERED:
                self.add_error(f"verdict_{name}", _("This does not fit the result that you chose."))
            elif is_given and verdict != CORRECTED:
                self.add_error(f"verdict_{name}", _("Choose Corrected, or empty the correction."))
            elif verdict == CORRECTED and not is_given and not is_open_ended(self.claim_fields[name]):
                self.add_error(f"found_{name}", _("Give what they said instead."))

    def found(self) -> dict[str, Any]:
        data, claim = self.cleaned_data, self.check.claim
        verdicts = {name: data[f"verdict_{name}"] for name, _label, _shown in self.claim_rows}
        return {
            name: claim.get(name) if verdict == CONFIRMED else data[f"found_{name}"]
            for name, verdict in verdicts.items()
            if verdict
        }

    def answers(self, *, confidential: bool) -> dict[str, str]:
        asked = self.check.type.questions_for(self.check)
        questions = [each for each in asked if each.is_confidential == confidential]
        names = [*(f"answer_{each.name}" for each in questions), "confidential" if confidential else "remarks"]
        return {str(self[name].label): self.cleaned_data[name] for name in names}

    def record(self, actor: str, attachments: list[Attachment]) -> None:
        data = self.cleaned_data
        given_by = {name: data.get(name, "") for name in ("name", "organisation", "email", "phone")}
        remarks, confidential = self.answers(confidential=False), self.answers(confidential=True)  # in English
        try:
            with open_turn(self.check.task.conversation_id, actor) as turn:
                add_evidence(
                    turn,
                    self.check,
                    Method.NO_ANSWER if data["result"] == NO_ANSWER else self.method,
                    given_by=given_by | {"title": data["job_title"]},
                    vouched_by=data["vouched_by"],
                    given_at=moment_on(data["day"]),
                    found=self.found(),
                    has_no_record=data["result"] == NO_RECORD,
                    remarks=remarks,
                    confidential=confidential,
                    attachments=attachments,
                )
        except NotNow as refusal:
            raise ValidationError(str(refusal)) from None


class CallForm(EvidenceForm):
    title, method = _("Log a call"), Method.CALL
    results = [*EvidenceForm.results, (NO_ANSWER, _("Nobody could answer"))]

    phone = forms.CharField(label=_("Number called"), max_length=30, widget=UnfoldAdminTextInputWidget)


class ReplyForm(EvidenceForm):
    title, method = _("Attach a reply"), Method.LETTER

    email = forms.EmailField(label=_("Sender's email, if any"), required=False, widget=UnfoldAdminTextInputWidget)
    file = UploadField(
        label=_("The reply"), help_text=_("A PDF or a photo. Print an email to PDF."), widget=UnfoldAdminFileFieldWidget
    )


def correction_field(claimed: forms.Field, label: str) -> forms.Field:
    """The claim's own field, so that a correction is as valid as a claim."""
    field = deepcopy(claimed)
    field.label, field.required = _("%s, as they gave it") % label, False
    field.help_text = OPEN_ENDED if is_open_ended(claimed) else ""
    if isinstance(field, forms.ChoiceField):
        field.widget = UnfoldAdminSelectWidget(choices=field.choices)
    else:
        field.widget = UnfoldAdminTextInputWidget({"type": "date"} if isinstance(field, forms.DateField) else {})
    return field


def moment_on(day: date) -> datetime:
    return timezone.now() if day == timezone.localdate() else start_of(day)
