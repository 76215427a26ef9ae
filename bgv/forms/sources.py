"""The field by which a candidate picks an entry in the directory."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class SourcePicker(forms.TextInput):
    template_name = "bgv/sources/picker.html"


class SourceField(forms.IntegerField):
    """An entry's id. It counts only while the name in the field `beside` is that entry's: see `picked_entry`."""

    def __init__(self, kind: str, *, beside: str, **options: Any) -> None:
        widget = SourcePicker({"data-kind": kind, "data-beside": beside})
        label = _("Is it one of these?")
        super().__init__(label=label, required=False, min_value=1, max_value=2**62, widget=widget, **options)
