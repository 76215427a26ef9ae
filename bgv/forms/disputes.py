from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from chat.forms import ChatForm


class DisputeForm(ChatForm):
    submit_label = _("Send my dispute")

    complaint = forms.CharField(
        label=_("What is wrong, and what should it say?"),
        max_length=4000,
        help_text=_("This is shown on the report, to everyone who may open it."),
        widget=forms.Textarea(attrs={"rows": 4}),
    )


class WithdrawalForm(ChatForm):
    submit_label = _("Take it back")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        disputes = self.conversation.task.disputes.open().order_by("pk")
        self.fields["dispute"] = forms.TypedChoiceField(
            label=_("Your dispute"),
            choices=[(each.pk, Truncator(each.complaint).chars(100)) for each in disputes],
            coerce=int,
            error_messages={"invalid_choice": _("That dispute is no longer open.")},
        )
