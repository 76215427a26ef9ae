from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from bgv.cards import PDF, media_type
from bgv.evidence.location import COARSEST_M, Position
from bgv.forms.fields import UploadField

NO_POSITION = _("Please share your location first.")
TOO_COARSE = _("That location is too rough to use. Turn on precise location, step outside, and share it again.")


class PhotoField(UploadField):
    """On a phone it opens the camera and not the gallery. That is a request to the browser, and proves nothing."""

    widget = forms.FileInput(attrs={"accept": "image/*", "capture": "environment"})

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        content = super().clean(data, initial)
        if content and media_type(content) == PDF:
            raise ValidationError(_("Please take a photo."))
        return content


class LocationForm(forms.Form):
    latitude = forms.FloatField(min_value=-90, max_value=90, widget=forms.HiddenInput)
    longitude = forms.FloatField(min_value=-180, max_value=180, widget=forms.HiddenInput)
    accuracy = forms.FloatField(min_value=0, widget=forms.HiddenInput)
    reading = forms.IntegerField(min_value=0, max_value=2**63, widget=forms.HiddenInput)
    door = PhotoField(label=_("Your front door"), help_text=_("Show the house or flat number, if there is one."))
    street = PhotoField(
        label=_("The building or a street sign (optional)"), required=False, help_text=_("Keep other people out of it.")
    )

    def clean(self) -> None:
        if any(field.errors for field in self.hidden_fields()):
            raise ValidationError(NO_POSITION)
        if self.cleaned_data["accuracy"] > COARSEST_M:
            raise ValidationError(TOO_COARSE)

    @property
    def position(self) -> Position:
        return Position(**{field.name: self.cleaned_data[field.name] for field in self.hidden_fields()})

    @property
    def photos(self) -> list[bytes]:
        return [photo for field in self.visible_fields() if (photo := self.cleaned_data[field.name])]
