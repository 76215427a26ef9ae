"""Where a name, a company or a place ends, and whether some words can be one at all."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from onboarding.details import HONORIFICS
from onboarding.parsing import words
from onboarding.parsing.places import CITY_STATES, find_country, is_city, is_state


class Evidence(IntEnum):
    """How plainly the text gave a value. When values compete, the plainest wins."""

    HINTED = 1  # "I live in Pune"
    STATED = 2  # "we are based in Pune", or a bare answer
    NAMED = 3  # "the city is Pune"
    CORRECTED = 4  # "change the city to Pune"


class Claim(NamedTuple):
    detail: str
    value: str
    evidence: Evidence = Evidence.STATED


_JOINING = words.CONNECTORS | words.PARTICLES
_NEVER_IN_NAMES = words.GRAMMAR - words.CONNECTORS
_MAX_WORDS = 10
_MAX_NAME_WORDS = 5
_QUOTED = re.compile(r"""["']([^"]{1,100}?)["'](?!\w)""")
_POSTCODE = re.compile(r"^\d{4,6} | (?:- ?)?(?:\d{3} ?\d{1,3}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d])$")
_VERB_OR_ADVERB = re.compile(r"[a-z]{3,}(?:ing|(?<![me])ed|ously|ally|tion|ment)")


def key(word: str) -> str:
    return word.lower().strip(".!\"'*").replace(".", "")


def is_common(word: str) -> bool:
    return key(word) in words.COMMON and not (word.istitle() and key(word) in words.ALSO_NAMES)


def is_capitalised(text: str) -> bool:
    """Whether it is written as a proper name: no word but a connector is in lower case."""
    parts = text.split()
    return bool(parts) and not parts[0].islower() and all(not p.islower() or p in _JOINING for p in parts)


def is_role(text: str) -> bool:
    keys = [key(word) for word in re.split(r"[ /]", text)]
    return not is_company(text) and not words.ROLES.isdisjoint(keys)


def is_department(text: str) -> bool:
    return all(key(word) in words.DEPARTMENTS or word in words.CONNECTORS for word in text.split())


def is_company(text: str) -> bool:
    """Whether it reads as a company's name wherever it stands: "Acme Ltd", "Acme Textiles"."""
    keys = [key(word) for word in text.split()]
    if len(keys) < 2:
        return False
    if keys[-1] in words.LEGAL_FORMS:
        return True
    return keys[-1] in words.TRADES and words.ROLES.isdisjoint(keys) and not is_department(text)


def is_street(text: str) -> bool:
    keys = [key(word) for word in text.split()]
    has_number = any(map(str.isdigit, without_postcode(text)))
    return not is_company(text) and (has_number or (len(keys) > 1 and keys[-1] in words.STREET_WORDS))


def without_postcode(text: str) -> str:
    return _POSTCODE.sub("", text)


def take_name(text: str, *, labelled: bool = False) -> str:
    """The person's or place's name that the text starts with, or nothing."""
    taken: list[str] = []
    for word in text.split(maxsplit=_MAX_WORDS)[:_MAX_WORDS]:
        is_initial = bool(taken) and len(word.rstrip(".")) == 1 and word.isupper() and word != "I"
        trusted = is_initial or key(word) in words.PARTICLES or (labelled and _is_title(word))
        if not trusted and (is_common(word) or _VERB_OR_ADVERB.fullmatch(word) or not word.strip("\"'*")[:1].isalpha()):
            break
        if len(taken) > 1 and word.islower() and taken[-1].istitle() and word not in words.PARTICLES:
            break
        if taken and word.istitle() and taken[0].islower() and taken[-1] not in words.PARTICLES:
            return ""  # "sunny Brisbane"
        taken.append(word.strip('"*'))
    return " ".join(taken).strip("'") if len(taken) <= _MAX_NAME_WORDS else ""


def take_company(text: str, *, labelled: bool = False) -> str:
    """The company's name that the text starts with, or nothing."""
    if quoted := _QUOTED.match(text):
        return quoted[1]
    parts = text.split(maxsplit=_MAX_WORDS)[:_MAX_WORDS]
    taken: list[str] = []
    for word, following in zip(parts, [*parts[1:], ""], strict=False):
        if not _continues_company(taken, word, following):
            break
        taken.append(word)
    while taken and taken[-1] in words.CONNECTORS:
        taken.pop()
    name = " ".join(taken)
    if name.islower() and is_common(taken[0]) and taken[0] != "the" and not is_company(name):
        return ""  # "sounds fair"
    has_own_word = any(key(word) not in words.COMMON for word in taken)
    return name if has_own_word or (is_capitalised(name) and (labelled or is_company(name))) else ""


def take_place(text: str) -> str:
    """The place that the text starts with, perhaps with its state and country: "Pune India"."""
    parts = text.split(maxsplit=_MAX_WORDS)[:_MAX_WORDS]
    known = next((start for start in _starts(parts) if _is_known_place(start)), "")
    titled = next((start for start in _starts(parts) if _is_place_name(start)), "")
    return max(known, titled, take_name(text), key=len)


def name_claims(name: str, evidence: Evidence) -> list[Claim]:
    """Split a name as given into first and last. Particles stay with the surname."""
    honorifics = HONORIFICS.match(name)
    parts = name[honorifics.end() if honorifics else 0 :].split()
    if len(parts) < 2:  # "Dr Rao" may be either name
        return [Claim("first_name", parts[0], evidence)] if parts and not honorifics else []
    surname = next((i for i, part in enumerate(parts) if i and key(part) in words.PARTICLES), len(parts) - 1)
    return [
        Claim("first_name", " ".join(parts[:surname]), evidence),
        Claim("last_name", " ".join(parts[surname:]), evidence),
    ]


def place_claims(place: str, evidence: Evidence, expected: str | None) -> list[Claim]:
    """Sort a place into city and country. A state is neither."""
    if country := find_country(place, expected=expected == "country"):
        is_city_state = expected == "city" and country in CITY_STATES
        return [Claim("city", place, evidence) if is_city_state else Claim("country", country, evidence)]
    if is_city(place):
        return [Claim("city", place, evidence)]
    if is_state(place):
        return []
    for start in _starts(place.split()[:-1]):
        end = place[len(start) + 1 :]
        if country := find_country(end):
            return [*place_claims(start, evidence, "city"), Claim("country", country, evidence)]
        if is_state(end) and (is_city(start) or end.isupper()):
            return [Claim("city", start, evidence)]
    return [Claim("country" if expected == "country" else "city", place, evidence)]


def _is_title(word: str) -> bool:
    return word.istitle() and key(word) not in words.GRAMMAR


def _is_known_place(text: str) -> bool:
    return is_city(text) or bool(find_country(text))


def _is_place_name(text: str) -> bool:
    """Capitalised names may hold common words: "Salt Lake City", "Newcastle upon Tyne"."""
    parts = text.split()
    if not is_capitalised(text) or "and" in parts or parts[-1].islower() or all(map(is_common, parts)):
        return False
    return not any((key(part) in _NEVER_IN_NAMES and is_common(part)) or not part[0].isalpha() for part in parts)


def _starts(parts: list[str]) -> Iterator[str]:
    """Every way that these words begin, the longest first."""
    return (" ".join(parts[:count]) for count in range(len(parts), 0, -1))


def _continues_company(taken: list[str], word: str, following: str) -> bool:
    if not word.islower():
        is_shouted_grammar = word.isupper() and len(word) > 2 and key(word) in _NEVER_IN_NAMES
        return word.partition("'")[0] != "I" and not is_shouted_grammar and (bool(taken) or word[0].isalnum())
    in_capitals = bool(taken) and not taken[0].islower()
    if word in words.CONNECTORS and taken:
        return not following.islower() if in_capitals else word in ("and", "of", "n")
    if word == "the":
        return following.islower()
    if key(word) in words.TRADES:
        return True
    if key(word) in words.GRAMMAR or (taken and key(taken[-1]) in words.TRADES):
        return False
    if in_capitals and len(taken) > 1:
        return False
    return not is_common(word) or (not taken and bool(following) and not _VERB_OR_ADVERB.fullmatch(word))
