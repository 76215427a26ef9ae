"""The field by which a candidate picks an entry in the directory."""

from django import forms
from django.utils.translation import gettext_lazy as _


class SourcePicker(forms.TextInput):
    """Lists the entries that match the name being typed, and stays out of sight while none does."""

    template_name = "bgv/sources/picker.html"
    use_fieldset = True


class SourceField(forms.IntegerField):
    """An entry's id. It counts only while the name in the field `beside` is that entry's: see `picked_entry`."""

    def __init__(self, kind: str, *, beside: str) -> None:
        super().__init__(
            label=_("Is it one of these?"),
            help_text=_("If you pick one, we write to the contact that we already have for it."),
            required=False,
            min_value=1,
            max_value=2**62,
            widget=SourcePicker({"kind": kind, "beside": beside}),
        )
