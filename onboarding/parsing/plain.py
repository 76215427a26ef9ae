"""Most messages are just the answer to the question. These are read without the search for clauses and cues."""

import re

from onboarding.details import Details
from onboarding.parsing import values, words
from onboarding.parsing.cues import read_value
from onboarding.parsing.places import find_country, is_city
from onboarding.parsing.values import Claim, Evidence

_SHAPES = {
    "phone_number": re.compile(r"\+?[\d ()-]{3,20}"),
    "email_id": re.compile(r"[\w.+-]{1,64}@[\w.-]{1,200}\w"),
    "company_website": re.compile(r"(?:https?://)?[\w-]{2,63}(?:\.[\w-]{2,63}){1,4}/?"),
}
_LABELLED = re.compile(r"(?:my|our|the) (first name|last name|city|country) is (\w+)", re.I)
_WORDS = re.compile(r"[\w&'+ -]{1,80}(?:(?:(?<= Ltd)|(?<= Inc)|(?<= Co))\.)?")
_SENTENCE_WORDS = frozenset({"i", "i'm", "im", "is", "it's", "its", "we're", "are", "am", "from", "hai"})


def read_plain_answer(text: str, known: Details, asked: str | None) -> list[Claim]:
    """Nothing means that the text needs a closer reading."""
    if labelled := _LABELLED.fullmatch(text):
        return read_value(labelled[1].lower().replace(" ", "_"), labelled[2], Evidence.NAMED, known)
    if asked in _SHAPES:
        return [Claim(asked, text)] if _SHAPES[asked].fullmatch(text) else []
    return [Claim(asked, text)] if asked and _is_plain(asked, text, known) else []


def _is_plain(asked: str, text: str, known: Details) -> bool:
    if asked == "city":
        return is_city(text) and text.replace(" ", "").isalpha()
    if asked == "country":
        return bool(find_country(text))
    if asked == "company_name":
        return bool(_WORDS.fullmatch(text)) and _is_company_alone(text)
    is_initial = len(text) == 1 and text.isupper()
    is_repeated = text.lower() == str(known.get("first_name")).lower()
    is_name = not values.is_common(text) if asked == "last_name" else values.take_name(text) == text
    return text.isalpha() and (is_initial or is_name) and not is_repeated


def _is_company_alone(text: str) -> bool:
    """A company may be named in any words, "Hello Monday" or "Left Bank Books", if they are written as a name."""
    keys = text.lower().split()
    if (
        not values.is_capitalised(text.replace(" in ", " "))
        or " - " in text
        or not _SENTENCE_WORDS.isdisjoint(keys)
        or keys[0] == "company"
    ):
        return False
    if values.is_company(text):
        return True
    has_own_word = any(key.isalpha() and key not in words.COMMON for key in keys)
    return (
        has_own_word
        and {"not", "in"}.isdisjoint(keys)
        and not (is_city(text) or find_country(text) or values.is_role(text))
    )
