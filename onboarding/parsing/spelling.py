"""Undo what keyboards and dictation do to a message."""

import re
import unicodedata

from onboarding.parsing import words
from onboarding.parsing.vocabulary import is_ordinary

_PLAIN_MARKS = str.maketrans("’‘“”‐‑\r\t\u00a0।", "''\"\"--\n| .")
_BOLD = re.compile(r"\*{1,2}(\w[^*\n]{0,80})\*{1,2}")
_DIGIT = rf"(?:(?:double|triple) )?(?:{'|'.join(words.DIGITS)}|\d)"
_SPOKEN_NUMBER = re.compile(rf"\b(?=[a-z]){_DIGIT}(?:[ ,-]{{1,2}}{_DIGIT}){{4,20}}\b", re.I)
_SPELT_OUT = re.compile(r"(?<![\w'@./-])[a-z](?:[ -][a-z]){3,30}(?![\w'@-])", re.I)
_SPOKEN_DOMAIN = re.compile(rf"[ \[(]dot[\])]? ?(?:{'|'.join(sorted(words.TOP_LEVEL_DOMAINS))})\b", re.I)
_TWO_WORD_HOST = re.compile(r"\b(\w{3,30}) (?!at\b)(\w{1,30})(?= dot (?!.*\bat\b))", re.I)
_MAILBOX_DIGITS = re.compile(rf"(?<=\w)(?: (?:{_DIGIT}|\d{{2,4}})){{1,6}}(?= at )", re.I)
_SPOKEN_MARK = re.compile(rf"(?: ?[\[(]| )({'|'.join(words.SPOKEN_MARKS)})(?:[\])] ?| )", re.I)
_SPOKEN_AT = re.compile(r" at the rate(?: of)? | ?[\[(]at[\])] ?", re.I)
_MISTYPED_DOT = re.compile(r"(?<=\w{3})(?: \. ?|\. |,)(?=(?:com|org|net|example)\b(?!\.\w{3}))|(?<=\bwww) ?\. ")
_LOOSE_EMAIL = re.compile(
    r"(?<![\w.+'-])(?:([a-z]{2,30}) )??([\w.+-]{1,64})( @ ?|@ | at )(?!www\.)(?=[\w-]{1,63}\.[a-z]{2})", re.I
)


def tidy(text: str) -> str:
    """Plain quotes and spaces. Emoji and unprintable characters separate clauses, as a bar does."""
    text = unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS)
    if not (text.isascii() and text.isprintable()):
        text = "".join("|" if _separates(char) else char for char in text)
    return _BOLD.sub(r"\1", text).strip("| \n")


def respell(text: str) -> str:
    """Write dictated numbers and addresses in symbols."""
    text = _SPOKEN_NUMBER.sub(_in_digits, text)
    text = _SPELT_OUT.sub(lambda letters: letters[0][::2], text)
    if _SPOKEN_DOMAIN.search(text):
        text = _TWO_WORD_HOST.sub(_joined, text.replace("triple w", "www"))
        text = _MAILBOX_DIGITS.sub(_in_digits, text)
        text = _SPOKEN_MARK.sub(lambda mark: words.SPOKEN_MARKS.get(mark[1].lower(), mark[0]), text)
    return _LOOSE_EMAIL.sub(_as_email, _MISTYPED_DOT.sub(".", _SPOKEN_AT.sub(" @ ", text)))


def _separates(char: str) -> bool:
    if char in "\n\u200c\u200d":
        return False
    return char in "•·\ufe0f" or not char.isprintable() or unicodedata.category(char) == "So"


def _joined(host: re.Match[str]) -> str:
    """Dictation hears "zuvo labs dot com" as two words, where the first is no word at all."""
    is_spoken = not {"www", *words.SPOKEN_MARKS}.isdisjoint(host[0].lower().split())
    return host[0] if is_spoken or is_ordinary(host[1]) else host[1] + host[2]


def _in_digits(spoken: re.Match[str]) -> str:
    digits, times = "", 1
    for word in re.findall(r"\w+", spoken[0].lower()):
        if word in ("double", "triple"):
            times = 2 if word == "double" else 3
        else:
            digits, times = digits + words.DIGITS.get(word, word) * times, 1
    return digits


def _as_email(match: re.Match[str]) -> str:
    """An address may be said as "sam at example.net", unlike "find us at example.net"."""
    before, mailbox, at = match.groups("")
    if at == " at " and is_ordinary(mailbox) and mailbox not in words.MAILBOXES:
        return match[0]
    if before.islower() and not is_ordinary(before):  # "john smith at": what joins them is unknown, so it is invalid
        return f"{before}..{mailbox}@"
    return f"{before} {mailbox}@".lstrip()
