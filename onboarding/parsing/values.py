"""Where a name, a company or a place ends, and whether some words can be one at all."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from chat.understanding.text import ABBREVIATIONS
from onboarding.parsing import lexicon, words
from onboarding.parsing.names import split_name
from onboarding.parsing.places import (
    CITY_STATES,
    find_country,
    is_city,
    is_known_place,
    is_misspelt_state,
    is_state,
    may_stand_for_city,
)
from onboarding.validators import HONORIFICS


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
_NO_NAME_ALONE = words.COMMON | {"limited", "llc", "llp", "ltd", "pvt"}
_ENDS_COMPANY = words.GRAMMAR | words.FILLERS | words.HINGLISH | {*words.LABEL_WORDS, "based", "last", "site"}
_MAX_WORDS = 10
_MAX_NAME_WORDS = 5
_MAX_FULL_NAME_WORDS = 8  # when it is the whole message
_QUOTED = re.compile(r"""["']([^"]{1,100}?)["'](?!\w)""")
_POSTCODE = re.compile(r"^\d{4,6} | (?:- ?)?(?:\d{3} ?\d{1,3}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d])$")
_DRAWN_OUT = re.compile(r"(\w)\1+$|(\w)\2{2,}")  # "heyy", "sooo"
_KEYBOARD_NOISE = re.compile(r"asdf|sdfg|qwer|zxcv|hjkl|^[b-df-hj-np-tv-xz]{4,}$", re.I)


def key(word: str) -> str:
    return word.lower().strip(".!\"'*").replace(".", "")


def is_common(word: str) -> bool:
    if word.istitle() and key(word) in words.ALSO_NAMES:
        return False
    return key(word) in words.COMMON or _DRAWN_OUT.sub(r"\1\2", key(word)) in words.FILLERS


def is_unknown(text: str) -> bool:
    """Whether it starts with a word that is neither English nor Hinglish, and so is likely to be a name."""
    word = text.partition(" ")[0]
    return word.isalpha() and not (is_common(word) or lexicon.is_english(word))


def is_known_as_name(word: str) -> bool:
    return lexicon.is_also_a_name(word) or key(word) in words.ALSO_NAMES


def can_be_name(word: str) -> bool:
    """An English word is a name only if it is known as one, or has a capital and is a noun or an adjective."""
    if is_common(word) or not word.strip("\"'*")[:1].isalpha() or _KEYBOARD_NOISE.search(word):
        return False
    if not lexicon.is_english(word) or is_known_as_name(word):
        return True
    return not word.islower() and (lexicon.is_noun(word) or lexicon.is_adjective(word))


def is_capitalised(text: str) -> bool:
    """Whether it is written as a proper name: no word but a connector is in lower case."""
    parts = text.split()
    return bool(parts) and not parts[0].islower() and all(not p.islower() or p in _JOINING for p in parts)


def is_role(text: str) -> bool:
    keys = [key(word) for word in re.split(r"[ /-]", text)]
    return not is_company(text) and not words.ROLES.isdisjoint(keys)


def shows_belonging(word: str) -> bool:
    """Whether a company or place that hangs on this word may be the person's own. Only English can be judged."""
    is_judged = lexicon.is_noun(word) or lexicon.is_verb(word) or word in words.DEALINGS
    return not is_judged or any(word in known for known in (words.BELONGING, words.TRADES, words.ROLES, words.HINGLISH))


def is_department(text: str) -> bool:
    return all(key(word) in words.DEPARTMENTS or word in words.CONNECTORS for word in text.split())


def is_company(text: str) -> bool:
    """Whether it reads as a company's name wherever it stands: "Acme Ltd", "Acme Textiles"."""
    keys = [key(word) for word in text.split()]
    if len(keys) < 2 or all(key in words.LEGAL_FORMS or key in ("a", "private") for key in keys):
        return False
    if keys[-1] in words.LEGAL_FORMS:
        return True
    if "certified" in keys:  # "An ISO 9001 Certified Company"
        return False
    is_surname = len(keys) == 2 and keys[-1] in words.ALSO_NAMES  # Hayley Mills
    return keys[-1] in words.TRADES and not is_surname and words.ROLES.isdisjoint(keys) and not is_department(text)


def is_town_after_company(word: str) -> bool:
    """Whether this word, straight after a company's name, is likely to be where it is."""
    is_unknown = word.isalpha() and word.istitle() and len(word) > 3 and not lexicon.is_english(word)
    return is_unknown and not find_country(word) and key(word) not in words.TRADES | words.NOT_DETAILS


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
        if not _continues_name(taken, word, labelled=labelled):
            break
        if taken and word.istitle() and taken[0].islower() and taken[-1] not in words.PARTICLES:
            return ""  # "sunny Brisbane"
        taken.append(word.strip('"*'))
    is_phrase = len(taken) > 1 and not labelled and all(word.islower() and lexicon.is_english(word) for word in taken)
    is_phrase = is_phrase and taken[0] not in words.GIVEN_NAMES
    return "" if is_phrase or len(taken) > _MAX_NAME_WORDS else " ".join(taken).strip("'")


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
    if any(_describes(word, following) for word, following in pairwise(taken)):
        return ""
    while taken and taken[-1] in words.CONNECTORS:
        taken.pop()
    name = " ".join(taken)
    is_remark = name.islower() and (is_common(name.removeprefix("the ").split()[0]) or is_common(taken[-1]))
    if is_remark and not (is_company(name) or is_unknown(name)):
        return ""  # "sounds fair", "early stage startup"
    has_own_word = any(key(word) not in _NO_NAME_ALONE for word in taken)
    return name if has_own_word or (is_capitalised(name) and (labelled or is_company(name))) else ""


def take_place(text: str) -> str:
    """The place that the text starts with, perhaps with its state and country: "Pune India"."""
    parts = text.split(maxsplit=_MAX_WORDS)[:_MAX_WORDS]
    known = next((start for start in _starts(parts) if is_known_place(start)), "")
    titled = next((start for start in _starts(parts) if _is_place_name(start)), "")
    return max(known, titled, take_name(text), key=len)


def name_claims(name: str, evidence: Evidence) -> list[Claim]:
    if is_company(name) and key(name.split()[-1]) in words.LEGAL_FORMS:
        return [Claim("company_name", name, evidence)]
    parts = split_name(name) if name and not HONORIFICS.fullmatch(f"{name} ") else {}
    if len(parts) == 1 and HONORIFICS.match(name):  # "Dr Rao" may be either name
        return []
    return [Claim(detail, part, evidence) for detail, part in parts.items()]


def is_full_name(text: str) -> bool:
    """Two or more names, titles or initials, of which one at least is no English word."""
    parts = text.replace(".", " ").split()
    names = [
        part
        for part in parts
        if len(part) > 1 and key(part) not in words.PARTICLES | ABBREVIATIONS and not HONORIFICS.match(f"{part} ")
    ]
    if not (is_worded(text) and names and 1 < len(parts) <= _MAX_FULL_NAME_WORDS):
        return False
    is_in_one_case = is_capitalised(text) or text[1:].islower()  # a phone capitalises only the first word
    is_unusual = not (all(map(lexicon.is_english, names)) or is_known_place(text) or is_company(text))
    return is_in_one_case and is_unusual and not is_role(" ".join(names)) and all(map(can_be_name, names))


def is_worded(text: str) -> bool:
    """Unlike `isalpha`, this allows the vowel signs of Indian scripts."""
    return all(unicodedata.category(char)[0] in "LM" or char in " .'-" for char in text)


def place_claims(place: str, evidence: Evidence, expected: str | None) -> list[Claim]:
    """Sort a place into city and country. Most states are neither."""
    if country := find_country(place, expected=expected == "country"):
        is_city_state = expected == "city" and country in CITY_STATES
        return [Claim("city", place, evidence) if is_city_state else Claim("country", country, evidence)]
    if is_city(place) or (expected == "city" and may_stand_for_city(place)):
        return [Claim("city", place, evidence)]
    if is_state(place):
        return []
    for start in _starts(place.split()[:-1]):
        end = place[len(start) + 1 :]
        if start.rpartition(" ")[2] in words.CONNECTORS:  # Port of Spain
            break
        if country := find_country(end):
            if lexicon.is_english(start) and not is_city(start):  # "pan India", "south India"
                return [Claim("country", country, evidence)] if expected == "country" else []
            return [*place_claims(start, evidence, "city"), Claim("country", country, evidence)]
        if is_state(end) and (is_city(start) or end.isupper() or not lexicon.is_english(start)):
            return [Claim("city", start, evidence)]
        if is_city(start) and is_misspelt_state(end):
            return [Claim("city", start, evidence)]
    return [Claim("country" if expected == "country" else "city", place, evidence)]


def _is_place_name(text: str) -> bool:
    """Capitalised names may hold common words: "Salt Lake City", "Newcastle upon Tyne"."""
    parts = text.split()
    if not is_capitalised(text) or "and" in parts or parts[-1].islower() or all(map(is_common, parts)):
        return False
    return not any((key(part) in _NEVER_IN_NAMES and is_common(part)) or not part[0].isalpha() for part in parts)


def _starts(parts: list[str]) -> Iterator[str]:
    """Every way that these words begin, the longest first."""
    return (" ".join(parts[:count]) for count in range(len(parts), 0, -1))


def _continues_name(taken: list[str], word: str, *, labelled: bool) -> bool:
    if key(word) in words.PARTICLES or HONORIFICS.fullmatch(f"{word} "):
        return True
    if word.endswith(":"):
        return False
    after_capital = bool(taken) and taken[-1].istitle()
    if after_capital and word.islower():  # a phone capitalises only the first word
        return len(taken) == 1 and is_unknown(word)
    is_initial = bool(taken) and len(word.rstrip(".")) == 1 and word.isupper() and word != "I"
    is_expected = labelled or (after_capital and key(word) not in words.FILLERS)
    return is_initial or can_be_name(word) or (is_expected and word.istitle() and key(word) not in words.GRAMMAR)


def _describes(word: str, following: str) -> bool:
    """Whether the name begins only after this word: "building Acme", "my bakery Crumbs"."""
    return word.islower() and word not in _JOINING | {"in"} and lexicon.is_english(word) and following.istitle()


def _continues_company(taken: list[str], word: str, following: str) -> bool:
    if not word.islower():
        is_shouted_grammar = word.isupper() and len(word) > 2 and key(word) in _NEVER_IN_NAMES
        is_other_matter = word.partition("'")[0] == "I" or word.endswith(":") or is_shouted_grammar
        return not is_other_matter and (bool(taken) or word[0].isalnum())
    in_capitals = bool(taken) and not taken[0].islower()
    if taken and (word in words.CONNECTORS or (word == "in" and lexicon.is_verb(taken[-1]))):  # "Made in Kutch"
        return not following.islower() if in_capitals else word in ("and", "of", "n")
    if word == "the":
        return following.islower()
    if key(word) in words.TRADES:
        return True
    if taken and key(taken[-1]) in words.TRADES and not in_capitals:
        return lexicon.is_plural(word)
    if following in ("years", "months"):
        return False
    ends_a_name = bool(taken) and not (in_capitals or following) and is_unknown(taken[0]) and not is_common(word)
    is_verb = lexicon.is_inflected_verb(word) and not (ends_a_name and word.endswith("s"))  # "kaveri looms"
    if key(word) in _ENDS_COMPANY or lexicon.is_adverb(word) or is_verb:
        return False
    if in_capitals:  # a phone capitalises only the first word
        return len(taken) == 1 and not is_common(word)
    return bool(taken or following) or not is_common(word)
