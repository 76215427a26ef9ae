from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from bgv.models import Dispute
from chat.forms import ChatForm


class DisputeForm(ChatForm):
    submit_label = _("Send my dispute")

    complaint = forms.CharField(
        label=_("What is wrong, and what should it say?"),
        max_length=4000,
        help_text=_("This is shown on the report, to everyone who may open it."),
        widget=forms.Textarea(attrs={"rows": 4}),
    )


def describe_dispute(dispute: Dispute) -> str:
    raised = formats.date_format(timezone.localtime(dispute.raised_at), "j F Y, H:i")
    return f"{raised} · {Truncator(dispute.complaint).chars(300)}"


class WithdrawalForm(ChatForm):
    submit_label = _("Take it back")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        disputes = self.conversation.task.disputes.open().order_by("pk")
        self.fields["dispute"] = forms.TypedChoiceField(
            label=_("Your dispute"),
            choices=[(each.pk, describe_dispute(each)) for each in disputes],
            initial=disputes[0].pk if len(disputes) == 1 else None,
            widget=forms.RadioSelect,
            coerce=int,
            error_messages={"invalid_choice": _("That dispute is no longer open.")},
        )
