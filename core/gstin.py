"""GST registration numbers, and the states by their GST codes."""

import re

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from stdnum import luhn

# python-stdnum's table lacks 38 and 97, keeps the retired 25 and 28, and misspells names.
STATES = {
    "01": gettext_noop("Jammu and Kashmir"),
    "02": gettext_noop("Himachal Pradesh"),
    "03": gettext_noop("Punjab"),
    "04": gettext_noop("Chandigarh"),
    "05": gettext_noop("Uttarakhand"),
    "06": gettext_noop("Haryana"),
    "07": gettext_noop("Delhi"),
    "08": gettext_noop("Rajasthan"),
    "09": gettext_noop("Uttar Pradesh"),
    "10": gettext_noop("Bihar"),
    "11": gettext_noop("Sikkim"),
    "12": gettext_noop("Arunachal Pradesh"),
    "13": gettext_noop("Nagaland"),
    "14": gettext_noop("Manipur"),
    "15": gettext_noop("Mizoram"),
    "16": gettext_noop("Tripura"),
    "17": gettext_noop("Meghalaya"),
    "18": gettext_noop("Assam"),
    "19": gettext_noop("West Bengal"),
    "20": gettext_noop("Jharkhand"),
    "21": gettext_noop("Odisha"),
    "22": gettext_noop("Chhattisgarh"),
    "23": gettext_noop("Madhya Pradesh"),
    "24": gettext_noop("Gujarat"),
    "26": gettext_noop("Dadra and Nagar Haveli and Daman and Diu"),
    "27": gettext_noop("Maharashtra"),
    "29": gettext_noop("Karnataka"),
    "30": gettext_noop("Goa"),
    "31": gettext_noop("Lakshadweep"),
    "32": gettext_noop("Kerala"),
    "33": gettext_noop("Tamil Nadu"),
    "34": gettext_noop("Puducherry"),
    "35": gettext_noop("Andaman and Nicobar Islands"),
    "36": gettext_noop("Telangana"),
    "37": gettext_noop("Andhra Pradesh"),
    "38": gettext_noop("Ladakh"),
    "97": gettext_noop("Other Territory"),
}
STATE_CHOICES = sorted(STATES.items(), key=lambda state: state[1])
SHAPE = re.compile("[0-9]{2}[A-Z]{5}[0-9]{4}[A-Z][1-9A-Z]Z[0-9A-Z]")  # state, PAN, registration, Z, check character
BASE_36 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def compact_gstin(text: str) -> str:
    return re.sub(r"[\s.-]", "", text).upper()


def state_of(gstin: str) -> str:
    """Its code: a key of `STATES`, if the GSTIN is valid."""
    return gstin[:2]


def validate_gstin(gstin: str) -> None:
    """A number that passes is well formed. It may still be unregistered, cancelled or someone else's."""
    if not SHAPE.fullmatch(gstin):
        raise ValidationError(_("A GSTIN has 15 letters and digits, such as 29ABCPE1234F1Z7."), "shape")
    if state_of(gstin) not in STATES:
        raise ValidationError(_("A GSTIN begins with a state's code, and no state has this one."), "state")
    if not luhn.is_valid(gstin, BASE_36):
        raise ValidationError(_("This GSTIN has a typing mistake. Please check each character."), "checksum")


class GSTINField(forms.CharField):
    """Takes any case and spacing."""

    default_validators = [validate_gstin]

    def to_python(self, value: object) -> str:
        return compact_gstin(super().to_python(value) or "")
