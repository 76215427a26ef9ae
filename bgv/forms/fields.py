import re
from collections.abc import Mapping
from datetime import date
from typing import Any

import phonenumbers
from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from bgv.cards import MAX_BYTES, MEDIA_TYPES, media_type
from chat.masking import mask_reference
from core.digits import in_ascii_digits

EARLIEST = date(1900, 1, 1)
OPEN_ENDED = gettext_lazy("Leave empty if it has not ended.")


class UploadField(forms.FileField):
    """Cleans to the file's bytes. Its name and declared type are ignored."""

    widget = forms.FileInput(attrs={"accept": ",".join([*MEDIA_TYPES, ".heic"])})

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > MAX_BYTES:
            raise ValidationError(_("That file is over 15 MB. Please send a smaller one."))
        content = upload.read()
        if media_type(content) is None:
            raise ValidationError(_("Please send a photo (JPEG, PNG, WebP or HEIC) or a PDF."))
        return content


class PastDateField(forms.DateField):
    """Takes ISO dates and Indian order. Django's own formats would read 03/08 as the eighth of March."""

    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})
    input_formats = ["%Y-%m-%d", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%d %m %Y", "%d %b %Y", "%d %B %Y"]
    input_formats += ["%d-%b-%Y", "%d/%b/%Y", "%b %d, %Y", "%B %d, %Y"]

    def to_python(self, value: Any) -> date | None:
        if isinstance(value, str):  # 07111980, as an e-PAN's password has it. "%d%m%Y" would guess at 1111980.
            value = re.sub(r"^\s*(\d\d)(\d\d)(\d{4})\s*$", r"\1/\2/\3", in_ascii_digits(value))
        return super().to_python(value)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not EARLIEST <= value <= timezone.localdate():
            raise ValidationError(_("Please check the year."))


def is_open_ended(field: forms.Field) -> bool:
    """In a claim, a date that may be left empty is the end of something that may still go on."""
    return isinstance(field, forms.DateField) and not field.required


class BirthDateField(PastDateField):
    """Written as on the card. A date picker would follow the browser's locale, and start decades away."""

    widget = forms.DateInput(format="%d/%m/%Y", attrs={"placeholder": "DD/MM/YYYY", "autocomplete": "off"})


class NameField(forms.CharField):
    default_error_messages = {"invalid": gettext_lazy("Please give the name in letters, without digits.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=150, **options)

    def clean(self, value: Any) -> str:
        name = " ".join(super().clean(value).split())
        if re.search(r"\d", name) or not any(mark.isalpha() for mark in name):
            raise ValidationError(self.error_messages["invalid"])
        return name


class PhoneField(forms.CharField):
    """A landline or a mobile, which is Indian unless it has another country's code."""

    widget = forms.TelInput

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=30, **options)

    def clean(self, value: Any) -> str:
        if not (typed := super().clean(value)):
            return ""
        for match in phonenumbers.PhoneNumberMatcher(typed, "IN", phonenumbers.Leniency.POSSIBLE):
            if phonenumbers.is_valid_number(match.number):
                return phonenumbers.format_number(match.number, phonenumbers.PhoneNumberFormat.E164)
        raise ValidationError(_("Please give the whole number, with its area or country code."))


class ReferenceField(forms.CharField):
    """An optional number such as an employee code. List it in `unmasked`, or one in ten would be taken for Aadhaar."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=40, required=False, **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if mask_reference(value) != value:
            raise ValidationError(_("That looks like a PAN or Aadhaar number, which doesn't belong here."))


class CheckboxInput(forms.CheckboxInput):
    """Only a clear yes counts. Django's own would take an API client's "no" or "0" for one."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return str(data.get(name)).lower() in ("on", "true", "yes", "1")


def declaration(label: StrOrPromise, refusal: StrOrPromise) -> forms.BooleanField:
    return forms.BooleanField(label=label, error_messages={"required": refusal}, widget=CheckboxInput)
