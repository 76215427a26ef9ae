"""What the candidate sends while their checks are under way: more that was asked for, and a reply to a finding."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from bgv.checks.answers import question_to_answer
from bgv.checks.replies import awaiting_reply
from bgv.documents import store_upload
from bgv.forms.fields import UploadField
from bgv.models import Document
from bgv.reports.source_names import name_hider
from chat.forms import ChatForm


class UploadsInput(forms.FileInput):
    allow_multiple_selected = True


class UploadsField(UploadField):
    """Cleans to a list of the files' bytes."""

    widget = UploadsInput(attrs=UploadField.widget.attrs)

    def clean(self, data: Any, initial: Any = None) -> list[bytes]:  # type: ignore[override]
        clean_one = super().clean
        return [content for upload in data or () if (content := clean_one(upload))]


class AnswerForm(ChatForm):
    submit_label = _("Send to the checker")

    answer = forms.CharField(
        label=_("Your answer"), required=False, max_length=4000, widget=forms.Textarea(attrs={"rows": 3})
    )
    proof = UploadsField(label=_("Documents (optional)"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.question = question_to_answer(self.conversation.task)
        hint = _("Up to %d at a time, and 15 MB in all. Not Aadhaar.") % settings.DATA_UPLOAD_MAX_NUMBER_FILES
        self.fields["proof"].help_text = hint

    def files_kept(self) -> int:
        return self.question.documents.exclude(status=Document.Status.DISCARDED).count() if self.question else 0

    def notice(self) -> str:
        kept = self.files_kept()
        told = ngettext("We have %d file from you for this.", "We have %d files from you for this.", kept)
        return told % kept if kept else ""

    def current_values(self) -> dict[str, Any]:
        return {"answer": self.question.answer} if self.question and not self.question.answered_at else {}

    def clean(self) -> None:
        is_empty = not (self.cleaned_data.get("answer") or self.cleaned_data.get("proof"))
        has_unsent_files = self.question and not self.question.answered_at and self.files_kept()
        if is_empty and not (self.errors or has_unsent_files):
            raise ValidationError({"answer": _("Please write an answer, or add a document.")})

    def store_files(self) -> None:
        if self.question:
            for content in self.cleaned_data["proof"]:
                store_upload(self.conversation.task, self.question.about.kind, content, self.question)


class ReplyForm(ChatForm):
    submit_label = _("Send my reply")

    reply = forms.CharField(
        label=_("Your reply"),
        max_length=2000,
        help_text=_("It goes on the report as you write it, and cannot be changed."),
        widget=forms.Textarea(attrs={"rows": 4}),
    )

    def notice(self) -> str:
        """The finding is shown here, since a message is not encrypted."""
        check = awaiting_reply(self.conversation.task).first()
        if check is None or check.decision is None:
            return ""
        stated = ", ".join(value for _field, _label, value in check.type.claim_rows(check))
        return _("You stated: %(stated)s\n\nOur finding: %(finding)s") % {
            "stated": stated,
            "finding": name_hider(check.task)(
                check.finding_in_words(check.decision.finding, check.decision.decided_by)
            ),
        }

    def current_values(self) -> dict[str, Any]:
        check = awaiting_reply(self.conversation.task).first()
        return {"reply": check and check.reply}
