"""Cuts a message into words, marks and contacts. Emails, websites and phone numbers show by their shape."""

import re
from typing import NamedTuple

from onboarding.parsing import words

CONTACTS = ("email_id", "company_website", "phone_number")

_LETTERS = (
    r"[\w\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u200c\u200d]+"  # \w leaves out the vowel signs of Indian scripts
)
_TOKEN = re.compile(
    rf"""
    (?P<email_id>\w[\w.+%'-]{{0,63}}@(?:[\w@-]|\.(?=[\w.])){{0,253}})
    |(?P<company_website>
        (?:https?://[\w.:@-]*\w|(?P<host>[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,7}}\.[a-z]{{2,24}}\b)(?::\d{{1,5}})?)
        (?:[/?\#][^\s|<>()",]*[\w/]|/)?
    )
    |(?P<phone_number>(?:\(?\+\ ?|\()?\d(?:[ ().–-]{{0,3}}\d){{6,16}}(?![^\W_x]))
    |(?P<word>(?:[a-z]/[a-z]\b|(?:[a-z]|[\u0900-\u097f]{{1,2}}|{"|".join(sorted(words.ABBREVIATIONS))})\.|{_LETTERS}(?:['&-]{_LETTERS})*(?:\.[a-z]\b)?))
    |(?P<mark>\n|\S)
    """,
    re.I | re.X,
)
_PIECE = re.compile(r"(?P<word>[^.]+\.?)")


class Token(NamedTuple):
    text: str
    kind: str  # "word", "mark", or one of CONTACTS
    start: int
    end: int


def tokens_of(text: str, asked: str | None) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        is_words = match["host"] and not _is_website(match["host"], asked)
        for each in _PIECE.finditer(text, *match.span()) if is_words else [match]:
            tokens.append(Token(each[0], str(each.lastgroup), *each.span()))
    return tokens


def is_platform(website: str) -> bool:
    return website.lower().split("//")[-1].removeprefix("www.").split(".")[0] in words.PLATFORMS


def _is_website(host: str, asked: str | None) -> bool:
    """Unlike "G.Harika", "Pvt.Co", or a company that is named like Booking.com."""
    ending = host.rpartition(".")[2]
    if asked == "company_website" or host.lower().startswith("www."):
        return True
    if asked == "company_name" and host[0].isupper() and ending.islower():
        return False
    return ending.lower() in words.TOP_LEVEL_DOMAINS and not ending.istitle()
