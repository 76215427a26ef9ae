from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from bgv.forms.identity import UploadForm


class PhotoConsentForm(UploadForm):
    """All that an upload asks for but the file. It is answered on the first device, since the phone reads nothing."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        del self.fields["file"]
        self.initial = self.current_values()


class NumberForm(forms.Form):
    number = forms.CharField(
        label=_("The number on your phone"),
        max_length=10,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )


class PhotoForm(forms.Form):
    """The chat's own form checks the file."""

    file = forms.FileField(
        label=_("The side with your name and photo"),
        help_text=_("Keep the whole card in the picture, in good light. Not Aadhaar."),
        widget=forms.FileInput({"accept": "image/*", "capture": "environment"}),
    )
