"""Emails, websites and phone numbers, which show by their shape.

Each is replaced by one private-use character, so that its dots, dashes and words cannot confuse the later steps.
"""

import re
from typing import NamedTuple

from onboarding.parsing import words

_FIRST_MARKER = 0xE000
MARKER = "[\ue000-\uf8ff]"


class Contact(NamedTuple):
    detail: str
    text: str


_HOST = r"[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
_MAILBOX = r"(?<![\w.+%'-])'?(?P<mailbox>\w[\w.+%'-]{0,63})"
_EMAIL = re.compile(rf"{_MAILBOX}@(?P<host>(?:[\w@-]|[.,](?=[\w.])(?![\w.+-]{{1,64}}@|\d{{4}})){{0,253}})")
_LOOSE_EMAIL = re.compile(
    rf"(?:(?<![\w'])(?P<before>[\w']{{1,30}}) )??{_MAILBOX}(?P<at> ?@ ?| at )(?P<host>{_HOST})", re.I
)
_WEBSITE = re.compile(
    rf"""(?<![\w@.-])(?:(?P<scheme>https?://)[\w.:@-]+|(?P<host>{_HOST})(?::\d{{1,5}})?)(?:[/?#][^\s|<>()",]+|/)?""",
    re.I,
)
_PHONE = re.compile(r"(?<![\w+])(?:\(?\+ ?|\()?\d(?:[ ().–-]{0,3}\d){6,16}(?![^\W_x])")
_PHONE_ATTEMPT = re.compile(r"\+?\d[\d ()-]{2,40}")
_NOT_MAILBOXES = words.GRAMMAR | {"website", "site", "live", "online", "look", "work", "hosted"} | words.ROLES


def mask_contacts(text: str, asked: str | None) -> tuple[str, dict[str, Contact]]:
    """The text with a marker in place of each contact, and the contacts by marker."""
    contacts: dict[str, Contact] = {}

    def mask(detail: str, value: str) -> str:
        marker = chr(_FIRST_MARKER + len(contacts))
        contacts[marker] = Contact(detail, value)
        return f" {marker} "

    def mask_loose_email(match: re.Match[str]) -> str:
        if not _is_loose_email(match, asked):
            return match[0]
        before, address = match["before"] or "", f"{match['mailbox']}@{match['host']}"
        if before and (before.lower() not in words.COMMON or before.lower() in words.DIGITS):
            return mask("email_id", f"{before} {address}")  # "john smith at ...": invalid, so it is asked for again
        return before + mask("email_id", address)

    def mask_website(match: re.Match[str]) -> str:
        address = match[0].rstrip(".!?;:'")
        if not _is_website(match, asked):
            return match[0]
        mistyped_email = asked == "email_id" and match[0] == text and not text.lower().startswith(("http", "www."))
        return mask("email_id" if mistyped_email else "company_website", address) + match[0][len(address) :]

    if asked == "phone_number" and _PHONE_ATTEMPT.fullmatch(text):
        return mask(asked, text), contacts
    masked = _LOOSE_EMAIL.sub(mask_loose_email, text)
    masked = _EMAIL.sub(lambda email: mask("email_id", f"{email['mailbox']}@{email['host']}"), masked)
    masked = _WEBSITE.sub(mask_website, masked)
    masked = _PHONE.sub(lambda phone: mask("phone_number", phone[0]), masked)
    return masked, contacts


def is_platform(website: str) -> bool:
    return website.lower().split("//")[-1].removeprefix("www.").split(".")[0] in words.PLATFORMS


def _is_loose_email(match: re.Match[str], asked: str | None) -> bool:
    """Whether "sam @ example.net" or "sam at example.net" is an address, unlike "find us at example.net"."""
    if match["at"] == "@" or match["mailbox"].lower() in _NOT_MAILBOXES or match["host"].startswith("www."):
        return False
    if match["host"].rpartition(".")[2].lower() not in words.TOP_LEVEL_DOMAINS:
        return False
    return "@" in match["at"] or asked != "company_website" or "mail" in match.string


def _is_website(match: re.Match[str], asked: str | None) -> bool:
    if match["scheme"] or match["host"].lower().startswith("www."):
        return True
    host = match["host"]
    ending = host.rpartition(".")[2]
    if asked == "company_name" and host[0].isupper() and ending.islower():
        return False  # a company named like Booking.com
    if ending.lower() in words.TOP_LEVEL_DOMAINS:
        return not ending.istitle() or asked == "company_website"  # "Pvt.Co" and "B.Tech" are not addresses
    is_word = host.partition(".")[0].lower() in words.COMMON or len(ending) < 2
    return asked in ("company_website", "email_id") and ending.isalpha() and not is_word
