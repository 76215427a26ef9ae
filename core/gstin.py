"""GST registration numbers, and the states by their GST codes."""

import re

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from stdnum import luhn

# python-stdnum's table lacks 38 and 97, keeps the retired 25 and 28, and misspells names.
STATES = {
    "01": "Jammu and Kashmir",
    "02": "Himachal Pradesh",
    "03": "Punjab",
    "04": "Chandigarh",
    "05": "Uttarakhand",
    "06": "Haryana",
    "07": "Delhi",
    "08": "Rajasthan",
    "09": "Uttar Pradesh",
    "10": "Bihar",
    "11": "Sikkim",
    "12": "Arunachal Pradesh",
    "13": "Nagaland",
    "14": "Manipur",
    "15": "Mizoram",
    "16": "Tripura",
    "17": "Meghalaya",
    "18": "Assam",
    "19": "West Bengal",
    "20": "Jharkhand",
    "21": "Odisha",
    "22": "Chhattisgarh",
    "23": "Madhya Pradesh",
    "24": "Gujarat",
    "26": "Dadra and Nagar Haveli and Daman and Diu",
    "27": "Maharashtra",
    "29": "Karnataka",
    "30": "Goa",
    "31": "Lakshadweep",
    "32": "Kerala",
    "33": "Tamil Nadu",
    "34": "Puducherry",
    "35": "Andaman and Nicobar Islands",
    "36": "Telangana",
    "37": "Andhra Pradesh",
    "38": "Ladakh",
    "97": "Other Territory",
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
