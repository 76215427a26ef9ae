"""A list's column of languages. It often holds mother tongues, most of which we lack."""

from django.conf import settings
from django.utils.translation import get_language_info


def offered_languages() -> dict[str, str]:
    """Their English names, by code."""
    return {code: get_language_info(code)["name"] for code, _name in settings.LANGUAGES}


def read_language(text: str) -> str:
    """Its code, from that or its English name or its own. Empty for one that we lack."""
    given = text.casefold().replace("न्", "ं")  # हिन्दी and हिंदी are both right
    for code, own_name in settings.LANGUAGES:
        if given in (code, own_name.casefold(), get_language_info(code)["name"].casefold()):
            return code
    return ""
