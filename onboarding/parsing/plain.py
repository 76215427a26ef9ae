"""Most messages are just the answer to the question. These are read without the search for clauses and cues."""

import re

from onboarding.details import Details
from onboarding.parsing import lexicon, values, words
from onboarding.parsing.cues import read_value
from onboarding.parsing.places import find_country, is_city, is_known_place
from onboarding.parsing.values import Claim, Evidence

_SHAPES = {
    "phone_number": re.compile(r"\+?[\d ()-]{3,20}"),
    "email_id": re.compile(r"[\w.+-]{1,64}@[\w.-]{1,200}\w"),
    "company_website": re.compile(r"(?:https?://)?[\w-]{2,63}(?:\.[\w-]{2,63}){1,4}(?:/[\w/-]{0,200})?"),
}
_LABELLED = re.compile(r"(?:my|our|the) (first name|last name|city|country) is (\w+)", re.I)
_INITIALS = re.compile(r"[A-Z]|[A-Za-z](?:[ .]{1,2}[A-Za-z]){1,2}")
_WORDS = re.compile(r"(?:\w+, (?=\w+ (?:&|and) ))?[\w&'+ -]{1,80}(?:(?:(?<= Ltd)|(?<= Inc)|(?<= Co))\.)?")
_SENTENCE_WORDS = frozenset({"i", "i'm", "im", "is", "it's", "its", "we're", "are", "am", "from", "hai"})


def read_plain_answer(text: str, known: Details, asked: str | None) -> list[Claim]:
    """Nothing means that the text needs a closer reading."""
    if labelled := _LABELLED.fullmatch(text):
        return read_value(labelled[1].lower().replace(" ", "_"), labelled[2], Evidence.NAMED, known)
    if asked in _SHAPES:
        return [Claim(asked, text)] if _SHAPES[asked].fullmatch(text) else []
    as_typed = text.removesuffix(".") if text[-3:-1].isalpha() else text  # an initial keeps its full stop
    if text.endswith((".", "!")) and values.key(text.rpartition(" ")[2]) not in words.LEGAL_FORMS:
        text = text.rstrip(".!")
    if asked == "first_name" and ("last_name" not in known or "first_name" in known) and values.is_full_name(as_typed):
        return values.name_claims(as_typed, Evidence.STATED)
    return [Claim(asked, text)] if asked and _is_plain(asked, text, known) else []


def _is_plain(asked: str, text: str, known: Details) -> bool:
    if asked == "city":
        return is_city(text) and text.replace(" ", "").isalpha()
    if asked == "country":
        return bool(find_country(text))
    if asked == "company_name":
        return bool(_WORDS.fullmatch(text)) and _is_company_alone(text)
    if asked == "last_name" and _INITIALS.fullmatch(text):
        return True
    if asked == "first_name" and values.is_role(text):  # as a last name, Engineer is a name
        return False
    is_repeated = text.lower() == str(known.get("first_name")).lower()
    # A lone word is likely the answer, so it is judged as if it had its capital: "harsh", "patience".
    is_name = not values.is_common(text) and (
        values.can_be_name(text.title()) or (asked == "last_name" and text.istitle())
    )
    return (
        " " not in text
        and (text.isalpha() or not text.isascii())
        and values.is_worded(text)
        and is_name
        and not is_repeated
    )


def _is_company_alone(text: str) -> bool:
    """A company may be named in any words, "Hello Monday" or "Left Bank Books", if they are written as a name."""
    keys = text.lower().split()
    is_phrase = lexicon.is_noun(keys[0]) and keys[1:2] == ["from"]  # "Letters from Ladakh", unlike "Acme from Pune"
    is_title = is_phrase or (text.istitle() and keys[:2] == ["i", "am"])
    if is_title and not values.is_common(keys[-1]) and not values.is_role(text) and len(keys) == 3:
        return True
    if (
        not values.is_capitalised(text.replace(" in ", " "))
        or " - " in text
        or not _SENTENCE_WORDS.isdisjoint(keys)
        or keys[0] == "company"
    ):
        return False
    if values.is_company(text):
        return True
    has_own_word = any(key.isalpha() and key not in words.COMMON and key not in words.LEGAL_FORMS for key in keys)
    ends_in_noun = lexicon.is_noun(keys[-1]) and not is_known_place(keys[-1])  # unlike "Not Decided", "Acme in Pune"
    return (
        has_own_word
        and ({"not", "in"}.isdisjoint(keys) or ends_in_noun)
        and not is_known_place(text)
        and words.ROLES.isdisjoint((keys[0], keys[-1]))
    )
