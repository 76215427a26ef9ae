"""The eight details that onboarding collects, and the one place where each is validated and normalised."""

import re
import unicodedata
from functools import cache
from typing import TypeAlias
from urllib.parse import urlsplit

import phonenumbers
import pycountry
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator, URLValidator
from django.utils.translation import gettext_lazy as _

Details: TypeAlias = dict[str, str | bool]  # some of DETAILS, and the flag website_not_ready

LABELS = {
    "first_name": _("First name"),
    "last_name": _("Last name"),
    "phone_number": _("Phone number"),
    "email_id": _("Email"),
    "company_name": _("Company name"),
    "company_website": _("Website"),
    "city": _("City"),
    "country": _("Country"),
}
DETAILS = tuple(LABELS)  # in asking order

MAX_LENGTHS = {
    "first_name": 100,
    "last_name": 100,
    "phone_number": 40,
    "email_id": 254,
    "company_name": 200,
    "company_website": 200,
    "city": 100,
    "country": 100,
}

ADVICE = {
    "first_name": _("Please give your first name in letters, such as Asha."),
    "last_name": _("Please give your last name in letters, such as Rao."),
    "phone_number": _("That phone number doesn't look right. Please give it in full, such as +91 81234 56789."),
    "email_id": _("That email address doesn't look right. Please give it in full, such as asha@example.com."),
    "company_name": _("Please give your company's name in words, such as Acme Tools Ltd."),
    "company_website": _("That website doesn't look right. Please give its address, such as www.example.com."),
    "city": _("Please give the city's name, such as Pune."),
    "country": _("I don't know that country. Please give its name in English, such as India."),
}

# What people call countries, beside the names and codes of ISO 3166.
COUNTRY_ALIASES = {
    "AE": "UAE, Emirates",
    "BA": "Bosnia",
    "BN": "Brunei",
    "BR": "Brasil",
    "CD": "DRC, DR Congo, Democratic Republic of the Congo",
    "CH": "Schweiz, Suisse",
    "CI": "Ivory Coast",
    "CN": "PRC",
    "CV": "Cape Verde",
    "DE": "Deutschland",
    "ES": "España",
    "GB": "UK, Britain, Great Britain, England, Scotland, Wales, Northern Ireland",
    "IE": "Éire, Republic of Ireland",
    "IN": "Bharat, Hindustan, भारत, इंडिया",
    "IT": "Italia",
    "KR": "Korea, Republic of Korea",
    "MK": "Macedonia",
    "MM": "Burma",
    "MO": "Macau",
    "NL": "Holland, Nederland",
    "PS": "Palestine",
    "RU": "Russia",
    "SA": "KSA, Saudi",
    "SZ": "Swaziland",
    "TL": "East Timor",
    "TR": "Turkey",
    "US": "America, States",
    "VA": "Vatican, Vatican City",
}

HONORIFICS = re.compile(
    r"(?:(?:mr|mrs|ms|miss|mx|dr|prof|professor|rev|sir|shri|shrimati|smt|adv|ca|er|capt|col|lt)(?:\. ?| ))+", re.I
)
_WEB_SCHEME = re.compile(r"https?://", re.I)
_PHONE_CHARACTERS = re.compile(r"[+\d ().\-/‐‑–]+")
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Indian and Persian scripts
_validate_email = EmailValidator(allowlist=[])
_validate_url = URLValidator(schemes=["http", "https"])


def clean_detail(name: str, value: str, country: str | None = None) -> str:
    """Return the value as it is stored, or raise ValidationError with advice.

    A phone number without its country code needs `country`; without it the error's code is "needs_country".
    """
    value = unicodedata.normalize("NFC", " ".join(value.split()))
    if len(value) > MAX_LENGTHS[name]:
        message = _("That is too long. Please keep it to %(limit)d characters.")
        raise ValidationError(message, code="too_long", params={"limit": MAX_LENGTHS[name]})
    cleaned = None
    if value.isprintable() or all(char.isprintable() or char in _JOINERS for char in value):
        cleaned = _clean_phone(value, country) if name == "phone_number" else _CLEANERS[name](value)
    if not cleaned:
        raise ValidationError(ADVICE[name], code="invalid")
    return cleaned


def display_detail(name: str, value: str) -> str:
    """A stored value as people like to read it."""
    if name == "country":
        return _country_names().get(value, value)
    if name == "phone_number" and value:
        return phonenumbers.format_number(phonenumbers.parse(value), phonenumbers.PhoneNumberFormat.INTERNATIONAL)
    return value


def country_key(name: str) -> str:
    """A country's name without case, accents, spaces, punctuation or a leading "the"."""
    name = unicodedata.normalize("NFKD", name).casefold().removeprefix("the ").replace("&", "and")
    return "".join(filter(str.isalnum, name))


@cache
def countries_by_name() -> dict[str, str]:
    """Alpha-2 codes by the `country_key` of every name and alias."""
    return {
        country_key(name): country.alpha_2
        for country in pycountry.countries
        for name in (
            country.name,
            getattr(country, "official_name", ""),
            getattr(country, "common_name", ""),
            *COUNTRY_ALIASES.get(country.alpha_2, "").split(", "),
        )
        if name
    }


@cache
def _countries_by_code() -> dict[str, str]:
    return {code.lower(): c.alpha_2 for c in pycountry.countries for code in (c.alpha_2, c.alpha_3)}


@cache
def _country_names() -> dict[str, str]:
    return {country.alpha_2: getattr(country, "common_name", country.name) for country in pycountry.countries}


def _is_spelt(value: str, *, marks: str, categories: str = "LM") -> bool:
    """Whether the value has a letter, and nothing but `marks` and characters of these Unicode categories."""
    return value.isalpha() or (
        any(map(str.isalpha, value))
        and all(char in marks or char in _JOINERS or unicodedata.category(char)[0] in categories for char in value)
    )


def _clean_first_name(value: str) -> str | None:
    honorifics = HONORIFICS.match(value)
    return _clean_name(value[honorifics.end() :] if honorifics else value)


def _clean_name(value: str) -> str | None:
    return value if _is_spelt(value, marks=" .'’-") else None


def _clean_city(value: str) -> str | None:
    return value if _is_spelt(value, marks=" .,'’-()/", categories="LMN") else None


def _clean_company(value: str) -> str | None:
    return value if any(map(str.isalnum, value)) else None


def _clean_country(value: str) -> str | None:
    key = country_key(value)
    return countries_by_name().get(key) or _countries_by_code().get(key)


def _clean_phone(value: str, country: str | None) -> str | None:
    if not _PHONE_CHARACTERS.fullmatch(value):
        return None
    value = value.lstrip("( ")
    if value.startswith("00"):
        value = "+" + value[2:]
    if not country and not value.startswith("+"):
        if not 7 <= sum(map(str.isdigit, value)) <= 15:
            return None
        raise ValidationError(_("Please add the country code, such as +91 for India."), code="needs_country")
    try:
        number = phonenumbers.parse(value, country or None)
    except phonenumbers.NumberParseException:
        return None
    if not phonenumbers.is_valid_number(number):
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def _clean_email(value: str) -> str | None:
    try:
        _validate_email(value)
    except ValidationError:
        return None
    if value.startswith('"') or value.endswith("]"):  # quoted names and bare IP addresses are legal, but never meant
        return None
    mailbox, domain = value.split("@")
    return f"{mailbox}@{domain.lower()}"


def _clean_website(value: str) -> str | None:
    url = value if _WEB_SCHEME.match(value) else f"https://{value}"
    try:
        _validate_url(url)
    except ValidationError:
        return None
    parts = urlsplit(url)
    if "@" in parts.netloc:  # an email address, or a password that should not be stored
        return None
    return f"{parts.scheme}://{parts.netloc.lower().rstrip('.')}{parts.path.rstrip('/')}"


_CLEANERS = {
    "first_name": _clean_first_name,
    "last_name": _clean_name,
    "email_id": _clean_email,
    "company_name": _clean_company,
    "company_website": _clean_website,
    "city": _clean_city,
    "country": _clean_country,
}
