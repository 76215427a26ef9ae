"""Validators for the details. Each returns the value as it is stored, or None if it is not valid."""

import gettext
import re
import unicodedata
from functools import cache
from urllib.parse import urlsplit

import phonenumbers
import pycountry
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator, URLValidator
from django.utils.translation import gettext_lazy as _
from rapidfuzz import process
from rapidfuzz.distance import OSA

from core.languages import active_language

# What people call countries, beside the names and codes of ISO 3166.
COUNTRY_ALIASES = {
    "AE": "UAE, Emirates, यूएई",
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
    "GB": "UK, Britain, Great Britain, England, Scotland, Wales, Northern Ireland, ब्रिटेन, इंग्लैंड, यूके",
    "IE": "Éire, Republic of Ireland",
    "IN": "Bharat, Hindustan, इंडिया, हिंदुस्तान",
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
    "US": "America, States, अमेरिका",
    "VA": "Vatican, Vatican City",
}

MAIL_PROVIDERS = (
    *(
        "gmail.com",
        "hotmail.com",
        "icloud.com",
        "outlook.com",
        "rediffmail.com",
        "yahoo.co.in",
        "yahoo.com",
        "yahoo.in",
    ),
    *("email.com", "mail.com", "ymail.com"),  # real, though one slip from gmail.com
)

HONORIFICS = re.compile(
    r"(?:(?:mr|mrs|ms|miss|mx|dr|prof|professor|rev|sir|shri|shrimati|smt|kum|thiru|adv|advocate|ca|er|capt|col|lt"
    r"|श्री|श्रीमती|डॉ)"
    r"(?:\. ?| ))+",
    re.I,
)
_WEB_SCHEME = re.compile(r"https?://", re.I)
_PHONE_CHARACTERS = re.compile(r"[+\d ().\-/‐‑–]+")
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Indian and Persian scripts
_validate_email = EmailValidator(allowlist=[])
_validate_url = URLValidator(schemes=["http", "https"])


def is_printable(value: str) -> bool:
    return value.isprintable() or all(char.isprintable() or char in _JOINERS for char in value)


def display_country(code: str) -> str:
    country = pycountry.countries.get(alpha_2=code)
    return _country_names(active_language()).gettext(getattr(country, "common_name", country.name)) if country else code


@cache
def _country_names(language: str) -> gettext.NullTranslations:
    return gettext.translation("iso3166-1", pycountry.LOCALES_DIR, [language], fallback=True)


def display_phone(value: str) -> str:
    return value and phonenumbers.format_number(phonenumbers.parse(value), phonenumbers.PhoneNumberFormat.INTERNATIONAL)


def country_key(name: str) -> str:
    """A country's name without case, accents, spaces, punctuation or a leading "the". Vowel signs are letters."""
    name = unicodedata.normalize("NFKD", name).casefold().removeprefix("the ").replace("&", "and")
    return "".join(char for char in name if unicodedata.category(char)[0] in "LMN" and not unicodedata.combining(char))


@cache
def countries_by_name() -> dict[str, str]:
    """Alpha-2 codes by the `country_key` of every name and alias, in each of our languages."""
    return {
        country_key(_country_names(language).gettext(name)): country.alpha_2
        for language, _name in settings.LANGUAGES
        for country in pycountry.countries
        for name in (
            country.name,
            getattr(country, "official_name", ""),
            getattr(country, "common_name", ""),
            *COUNTRY_ALIASES.get(country.alpha_2, "").split(", "),
        )
        if name
    }


def _is_spelt(value: str, *, marks: str, categories: str = "LM") -> bool:
    """Whether the value has a letter, and nothing but `marks` and characters of these Unicode categories."""
    return value.isalpha() or (
        any(map(str.isalpha, value))
        and all(char in marks or char in _JOINERS or unicodedata.category(char)[0] in categories for char in value)
    )


def without_honorifics(name: str) -> str:
    honorifics = HONORIFICS.match(name)
    return name[honorifics.end() :] if honorifics else name


def clean_first_name(value: str) -> str | None:
    return clean_name(without_honorifics(value))


def clean_name(value: str) -> str | None:
    return value if _is_spelt(value, marks=" .'’-") else None


def clean_city(value: str) -> str | None:
    return value if _is_spelt(value, marks=" .,'’-()/", categories="LMN") else None


def clean_company(value: str) -> str | None:
    return value if any(map(str.isalnum, value)) else None


def clean_country(value: str) -> str | None:
    key = country_key(value)
    by_code = pycountry.countries.get(alpha_2=key) or pycountry.countries.get(alpha_3=key)
    return countries_by_name().get(key) or (by_code.alpha_2 if by_code else None)


def clean_phone(value: str, country: str | None) -> str | None:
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


def clean_email(value: str) -> str | None:
    try:
        _validate_email(value)
    except ValidationError:
        return None
    if value.startswith('"') or value.endswith("]"):  # quoted names and bare IP addresses are legal, but never meant
        return None
    mailbox, domain = value.split("@")
    return f"{mailbox}@{domain.lower()}"


def likely_email(address: str) -> str | None:
    """What was probably meant, if the domain is one slip from a big provider's."""
    mailbox, _at, domain = address.partition("@")
    nearest = process.extractOne(domain, MAIL_PROVIDERS, scorer=OSA.distance, score_cutoff=1)
    return f"{mailbox}@{nearest[0]}" if nearest and nearest[0] != domain else None


def clean_website(value: str) -> str | None:
    url = value if _WEB_SCHEME.match(value) else f"https://{value}"
    try:
        _validate_url(url)
    except ValidationError:
        return None
    parts = urlsplit(url)
    if "@" in parts.netloc:  # an email address, or a password that should not be stored
        return None
    return f"{parts.scheme}://{parts.netloc.lower().rstrip('.')}{parts.path.rstrip('/')}"
