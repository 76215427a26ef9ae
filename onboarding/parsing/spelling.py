"""Undo what keyboards and dictation do to a message."""

import re
import unicodedata

from rapidfuzz import process
from rapidfuzz.distance import OSA

from onboarding.parsing import lexicon, values, words

_PLAIN_MARKS = str.maketrans("’‘“”‐‑\r\t\u00a0।", "''\"\"--\n| .")
_SPACES = re.compile(r"  +")
_BOLD = re.compile(r"\*{1,2}(\w[^*\n]{0,80})\*{1,2}")
_QUOTED_OR_DEVANAGARI = re.compile(r'"[^"]*"|[\u0900-\u0963]+')
_HESITATION = re.compile(r"(?<= )(?:u[hm]{1,3}|erm?),? ")
_DIGIT = rf"(?:(?:double|triple) )?(?:{'|'.join(words.DIGITS)}|\d)"
_SPOKEN_NUMBER = re.compile(rf"\b(?=[a-z]){_DIGIT}(?:[ ,-]{{1,2}}{_DIGIT}){{4,20}}\b", re.I)
_SPOKEN_PLUS = re.compile(r"\bplus (?=\d)", re.I)
_SPELT_OUT = re.compile(r"(?<![\w'@./-])[a-z](?:[ -][a-z]){2,30}(?![\w'@-])", re.I)
_SPOKEN_DOMAIN = re.compile(rf"[ \[(]dot[\])]? ?{words.any_of(words.TOP_LEVEL_DOMAINS)}\b", re.I)
_TWO_WORD_HOST = re.compile(r"\b(\w{3,30}) (?!at\b)(\w{1,30})(?= dot (?!.*\bat\b))", re.I)
_MAILBOX_DIGITS = re.compile(rf"(?<=\w)(?: (?:{_DIGIT}|\d{{2,4}})){{1,6}}(?= at )", re.I)
_SPOKEN_MARK = re.compile(rf"(?: ?[\[(]| )({'|'.join(words.SPOKEN_MARKS)})(?:[\])] ?| )", re.I)
_SPOKEN_AT = re.compile(r" at the rate(?: of)? | ?[\[(]at[\])] ?", re.I)
_MISTYPED_DOT = re.compile(r"(?<=\w{3})(?: \. ?|\. |,)(?=(?:com|org|net|example)\b(?!\.\w{3}))|(?<=\bwww) ?\. ")
_DISTRICT = re.compile(r"(?<=washington),(?= d\.?c\b)", re.I)  # unlike a state, "DC" is part of the city's name
_POSSIBLE_LABEL = re.compile(r"(?<![\w@./-])(?:[a-z]{4,9}|[A-Z][a-z]{3,8}(?= ?:| is\b| name\b))(?=[ :])")


def tidy(text: str) -> str:
    """Plain quotes and spaces. Emoji and unprintable characters separate clauses, as a bar does."""
    text = unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS)
    if not (text.isascii() and text.isprintable()):
        text = "".join("|" if _separates(char) else char for char in text)
    return _SPACES.sub(" ", _BOLD.sub(r"\1", text)).strip()


def respell(text: str) -> str:
    """Write dictated numbers and addresses in symbols, and mend mistyped labels ("compnay")."""
    text = _SPOKEN_NUMBER.sub(_in_digits, _HESITATION.sub("", _DISTRICT.sub("", text)))
    text = " ".join(words.SHORTHAND.get(word, word) for word in text.split(" "))
    text = _QUOTED_OR_DEVANAGARI.sub(lambda word: words.AS_HINGLISH.get(word[0], word[0]), text)
    text = _SPOKEN_PLUS.sub("+", text)
    text = _SPELT_OUT.sub(lambda letters: letters[0][::2], text)
    if _SPOKEN_DOMAIN.search(text):
        text = _TWO_WORD_HOST.sub(_joined, re.sub("triple w", "www", text, flags=re.I))
        text = _MAILBOX_DIGITS.sub(_in_digits, text)
        text = _SPOKEN_MARK.sub(lambda mark: words.SPOKEN_MARKS.get(mark[1].lower(), mark[0]), text)
    text = _MISTYPED_DOT.sub(".", _SPOKEN_AT.sub(" @ ", text))
    return _POSSIBLE_LABEL.sub(_as_label, text)


def _separates(char: str) -> bool:
    if char in "\n\u200c\u200d":
        return False
    return char in "•·\ufe0f" or not char.isprintable() or unicodedata.category(char) == "So"


def _joined(host: re.Match[str]) -> str:
    """Dictation hears "zuvo labs dot com" as two words, where the first is no word at all."""
    is_spoken = not {"www", *words.SPOKEN_MARKS}.isdisjoint(host[0].lower().split())
    return host[0] if is_spoken or not values.is_unknown(host[1]) or values.is_common(host[2]) else host[1] + host[2]


def _in_digits(spoken: re.Match[str]) -> str:
    digits, times = "", 1
    for word in re.findall(r"\w+", spoken[0].lower()):
        if word in ("double", "triple"):
            times = 2 if word == "double" else 3
        else:
            digits, times = digits + words.DIGITS.get(word, word) * times, 1
    return digits


def _as_label(match: re.Match[str]) -> str:
    word = match[0].lower()
    if word in words.COMMON or lexicon.is_english(word) or word.removesuffix("s") in words.LABEL_WORDS:
        return match[0]
    nearest = process.extractOne(word, words.LABEL_WORDS, scorer=OSA.distance, score_cutoff=1)
    # One slip turns a short label into many real words, so there only swapped letters count.
    if nearest and (len(nearest[0]) > 5 or sorted(word) == sorted(nearest[0])):
        return nearest[0]
    return match[0]
