"""One spelling for the many ways in which a name or a phone number is written."""

import re
import unicodedata
from collections.abc import Iterator

from core.encryption import keyed_hash

PHONE = re.compile(r"[\d\s+().\-\u2010-\u2015]{7,}")
PHONE_DIGITS = 9  # counted from the end, so that a country code or a leading 0 makes no difference
APOSTROPHE = re.compile(r"['‘’ʼ`´]")
ACCENT_OR_INVISIBLE = re.compile(r"[\u0300-\u036f\u200b-\u200f\u202a-\u202e]")  # not Indian scripts' vowel signs
BETWEEN_WORDS = re.compile(r"[.,()]|(?<!\d)-(?!\d)")
MOST_WORDS = 8


def digest(term: str) -> str:
    """Case, accents and the order of words make no difference."""
    spelling = phone_digits(term) or ("@" not in term and " ".join(sorted(words_of(term)))) or term.casefold()
    return keyed_hash("search", spelling)[:32]


def phone_digits(term: str) -> str:
    """Empty, unless the term is a phone number."""
    return re.sub(r"\D", "", term)[-PHONE_DIGITS:] if PHONE.fullmatch(plain(term)) else ""


def plain(text: str) -> str:
    return ACCENT_OR_INVISIBLE.sub("", unicodedata.normalize("NFKD", text)).casefold()


def words_of(name: str) -> list[str]:
    return BETWEEN_WORDS.sub(" ", plain(name)).split()


def spellings(name: str) -> set[str]:
    """D'Souza is also DSouza, and on many a card D SOUZA."""
    return {APOSTROPHE.sub("", name), APOSTROPHE.sub(" ", name)}


def name_variants(name: str) -> Iterator[str]:
    """Each word, each opening ("Kaveri Coldchain" for "Kaveri Coldchain Ltd"), and the first word with the last."""
    for spelling in spellings(name):
        words = words_of(spelling)
        yield spelling
        for count, word in enumerate(words[:MOST_WORDS], start=1):
            yield word
            yield " ".join(words[:count])
        if len(words) > 2:
            yield f"{words[0]} {words[-1]}"
