from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from chat.masking import mask_identifiers, masking_notice
from chat.models import MAX_TEXT_LENGTH, Conversation


class ChatForm(forms.Form):
    """Validates the data of an action, and draws it as a form or a modal. The data never enters a message."""

    title: StrOrPromise = ""
    submit_label: StrOrPromise = _("Continue")
    unmasked: tuple[str, ...] = ()  # fields that are meant to take an identity number

    def __init__(
        self, conversation: Conversation, data: Any = None, files: Any = None, initial: dict[str, Any] | None = None
    ) -> None:
        self.conversation = conversation
        self.sent_data = data or {}
        if data is not None:
            data = {
                name: str(value) if name in self.unmasked else mask_identifiers(str(value))
                for name, value in data.items()
            }
        super().__init__(data, files, initial=initial, label_suffix="")

    def full_clean(self) -> None:
        super().full_clean()
        # JSON has types that a browser's form lacks, and Django would take `true` for a name.
        for name, value in self.sent_data.items():
            if isinstance(self.fields.get(name), forms.CharField) and not isinstance(value, str):
                self.add_error(name, _("Send this as text."))

    def masking_notice(self) -> str:
        return masking_notice(" ".join(map(str, self.sent_data.values())), " ".join(self.data.values()))

    def current_values(self) -> dict[str, Any]:
        """What the fields hold when the form is shown."""
        return {}

    def notice(self) -> str:
        """Plain text that the person must see above the fields, on the page or through an API client."""
        return ""

    def describe(self) -> StrOrPromise:
        """What stands in the transcript in place of the action's label, where the data says more."""
        return ""

    def store_files(self) -> None:
        """Called once the form is valid and before the conversation is locked, since storage can be slow."""


class OpeningForm(forms.Form):
    """The welcome page: a button that names an agent, or the person's first words."""

    client_id = forms.CharField(required=False, max_length=64)  # new each time the page is drawn
    agent = forms.CharField(required=False)
    text = forms.CharField(required=False, max_length=MAX_TEXT_LENGTH)
