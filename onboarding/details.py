"""The eight details that onboarding collects. The form, the questions and the answers all derive from `DETAILS`."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from onboarding import validators

Details: TypeAlias = dict[str, str | bool]  # some of DETAILS, and the flag website_not_ready


@dataclass(frozen=True)
class Detail:
    label: StrOrPromise
    question: StrOrPromise
    reason: StrOrPromise  # the answer to "why do you need that?"
    example: StrOrPromise
    advice: StrOrPromise  # for a value that is not valid
    clean: Callable[..., str | None]
    autocomplete: str
    inputmode: str = "text"
    max_length: int = 100
    display: Callable[[str], str] = str
    uses_country: bool = False  # `clean` also takes the country
    is_personal: bool = True  # about the person and not the company, so never sent to Search
    is_proper_name: bool = False  # gets its capitals if typed in lower case
    skip_button: tuple[StrOrPromise, str] | None = None  # a label and an action, for someone who has none


_NAME = _("Your name goes on the profile as the company's contact.")
_CONTACT = _("It's so that we can reach you. It stays out of the profile unless you choose to show it.")
_PLACE = _("It goes on the profile, and tells your company from others with a similar name.")

DETAILS = {  # in asking order
    "first_name": Detail(
        label=_("First name"),
        question=_("What's your name?"),
        reason=_NAME,
        example=pgettext_lazy("an example to type", "Asha"),
        advice=_("Please give your first name in letters, such as Asha."),
        clean=validators.clean_first_name,
        autocomplete="given-name",
        is_proper_name=True,
    ),
    "last_name": Detail(
        label=_("Last name"),
        question=_("What's your last name?"),
        reason=_NAME,
        example=pgettext_lazy("an example to type", "Rao"),
        advice=_("Please give your last name in letters, such as Rao."),
        clean=validators.clean_name,
        autocomplete="family-name",
        is_proper_name=True,
        skip_button=(_("I have only one name"), "no_last_name"),
    ),
    "phone_number": Detail(
        label=_("Phone number"),
        question=_("What's your phone number?"),
        reason=_CONTACT,
        example="+91 81234 56789",
        advice=_("That phone number doesn't look right. Please give it in full, such as +91 81234 56789."),
        clean=validators.clean_phone,
        autocomplete="tel",
        max_length=40,
        inputmode="tel",
        display=validators.display_phone,
        uses_country=True,
    ),
    "email_id": Detail(
        label=_("Email"),
        question=_("What's your email address?"),
        reason=_CONTACT,
        example="asha@example.com",
        advice=_("That email address doesn't look right. Please give it in full, such as asha@example.com."),
        clean=validators.clean_email,
        autocomplete="email",
        max_length=254,
        inputmode="email",
    ),
    "company_name": Detail(
        label=_("Company name"),
        question=_("What's your company called?"),
        reason=_("It's the name that I research, and the title of your profile."),
        example=pgettext_lazy("an example to type", "Acme Tools Ltd"),
        advice=_("Please give your company's name in words, such as Acme Tools Ltd."),
        clean=validators.clean_company,
        autocomplete="organization",
        max_length=200,
        is_personal=False,
    ),
    "company_website": Detail(
        label=_("Website"),
        question=_("What's the company's website?"),
        reason=_("I read your website to write the profile, so that you don't have to."),
        example="www.example.com",
        advice=_("That website doesn't look right. Please give its address, such as www.example.com."),
        clean=validators.clean_website,
        autocomplete="url",
        max_length=200,
        inputmode="url",
        is_personal=False,
        skip_button=(_("No website yet"), "no_website"),
    ),
    "city": Detail(
        label=_("City"),
        question=_("Which city is the company based in?"),
        reason=_PLACE,
        example=pgettext_lazy("an example to type", "Pune"),
        advice=_("Please give the city's name, such as Pune."),
        clean=validators.clean_city,
        autocomplete="address-level2",
        is_personal=False,
        is_proper_name=True,
    ),
    "country": Detail(
        label=_("Country"),
        question=_("Which country is it in?"),
        reason=_PLACE,
        example=pgettext_lazy("an example to type", "India"),
        advice=_("I don't know that country. Please give its name in English, such as India."),
        clean=validators.clean_country,
        autocomplete="country-name",
        display=validators.display_country,
        is_personal=False,
    ),
}


def clean_detail(name: str, value: str, country: str | None = None) -> str:
    """Return the value as it is stored, or raise ValidationError with advice.

    A phone number without its country code needs `country`; without it the error's code is "needs_country".
    """
    detail, value = DETAILS[name], unicodedata.normalize("NFC", " ".join(value.split()))
    if len(value) > detail.max_length:
        message = _("That is too long. Please keep it to %(limit)d characters.")
        raise ValidationError(message, code="too_long", params={"limit": detail.max_length})
    arguments = (value, country) if detail.uses_country else (value,)
    if validators.is_printable(value) and (cleaned := detail.clean(*arguments)):
        return cleaned
    raise ValidationError(detail.advice, code="invalid")


def display_detail(name: str, value: str) -> str:
    """A stored value as people like to read it."""
    return DETAILS[name].display(value) if name in DETAILS else value
