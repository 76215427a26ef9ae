"""People's names, as they write them."""

import re

from chat.understanding.text import ABBREVIATIONS
from onboarding.details import DETAILS, Details
from onboarding.parsing import words
from onboarding.validators import without_honorifics

_RELATIVE = re.compile(rf"(?:, ?| \(?){words.any_of(words.RELATIONS)}[ .:-][^,;|\n]*", re.I)


def without_relative(text: str) -> str:
    """What follows S/o is somebody else's name."""
    return _RELATIVE.sub("", text)


def split_name(name: str) -> dict[str, str]:
    """The last word is the last name, with its particles or the initials beside it. One word is a first name."""
    name = without_honorifics(name) or name
    parts = name.split()
    if len(parts) == 1:  # "G.Harika", "Senthil.R"
        before, dot, after = name.rstrip(".").rpartition(".")
        parts = [before + dot * _is_initials(before), after] if before else parts
    start = len(parts) - (2 if len(parts) > 2 and parts[-1].lower().rstrip(".") in ("jr", "sr", "ii", "iii") else 1)
    while start > 1 and (parts[start - 1].lower() in words.PARTICLES or _is_initials(" ".join(parts[start - 1 :]))):
        start -= 1
    return (
        {"first_name": " ".join(parts[:start]), "last_name": " ".join(parts[start:])} if start else {"first_name": name}
    )


def name_to_greet(details: Details) -> str:
    """Nobody is greeted by initials alone: "K. S. Ramesh" is not "K. S."."""
    first, last = str(details.get("first_name", "")), str(details.get("last_name", ""))
    if _is_initials(first) or (first.isupper() and len(first) <= 3) or first.lower().rstrip(".") in ABBREVIATIONS:
        return f"{first} {last}" if last else ""
    return first


def add_capitals(details: Details) -> None:
    """People chat in lower case, but the profile is read by others. The form keeps a name exactly as it is typed."""
    for name, detail in DETAILS.items():
        if detail.is_proper_name and (value := str(details.get(name, ""))).islower():
            details[name] = _with_capitals(value)


def _with_capitals(name: str) -> str:
    *leading, last = name.split()
    small = words.PARTICLES | words.CONNECTORS
    return " ".join([*(word if word in small else word.title() for word in leading), last.title()]).replace(
        "'S ", "'s "
    )


def _is_initials(text: str) -> bool:
    return all(len(part) == 1 for part in text.replace(".", " ").split()) or (text.endswith(".") and not text.isascii())
