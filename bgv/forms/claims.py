from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from bgv.checks.results import open_question
from bgv.documents import store_upload
from bgv.forms.fields import UploadField
from bgv.models import Document
from bgv.registry import check_types
from chat.forms import ChatForm


class ClaimForm(ChatForm):
    """A check type's own fields, followed by an optional proof."""

    kind: str
    document: Document | None = None

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        hint = _("Such as %s. Not Aadhaar.") % check_types[self.kind].accepted_proofs
        self.fields["proof"] = UploadField(label=_("Proof (optional)"), required=False, help_text=hint)

    def current_values(self) -> dict[str, Any]:
        return self.conversation.task.claims.get(self.kind, {})

    def clean(self) -> None:
        if self.kind not in self.conversation.task.check_kinds:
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
