"""Hides the identity numbers that people type into the chat, before the text is stored."""

import re
from collections.abc import Callable
from functools import partial

import phonenumbers
from stdnum.in_ import aadhaar, pan

GAP = r"[\s.,:*|_/\-\u200b-\u2015\u2060]*+"
DIGIT_GAP = r"[\s._/\-\u200b-\u2015\u2060]*+"  # in an address, commas part other numbers: "Flat 1204, 23, 411001"
FOUR_DIGITS = re.compile(rf"\d(?:{GAP}\d){{3}}")
# A PAN stands apart from other letters, unless its capitals or a label mark it out: "myABCPV1234D", "panabcpv1234d".
PAN_SHAPE = re.compile(
    rf"[A-Z]{{5}}\d{{4}}[A-Z]|(?i:(?:(?<![a-z])|(?<=pan))(?:[a-z]{GAP}){{5}}(?:\d{GAP}){{4}}[a-z](?![a-z]))"
)
AADHAAR_SHAPE = re.compile(rf"(?<!\d)(?:\d(?:{DIGIT_GAP}\d){{11}}|\d{{4}}(?:{GAP}\d{{4}}){{2}})(?!\d)")
MASKED = re.compile(r"[A-Z]{5}XXXX[A-Z]|XXXX XXXX \d{4}")
CONTACT = re.compile(
    r"""(
        (?<![\w.+-]) [\w.+-]++ @ [\w-]++ \. [\w.-]+                         # email
      | (?: https?:// | www\. ) \S+                                         # website
      | (?<![\w.-]) (?! [\d-]++ \. | [a-z]{3}p[a-z]\d{4}[a-z] \. )          # not "ABCPV1234D.In case"
        [\w.-]+ \. (?: com|in|io|ai|co|org|net ) \b (?: /\S* )?
      | (?<!\d) (?: \+91[ -]? | 91[ -] | 0 )? [6-9]\d{4} [ -]? \d{5} (?!\d)   # Indian mobile
      | (?<!\S) \+ \d (?: [ ().-]{0,2} \d ){7,14} (?!\d)                    # international phone
    )""",
    re.VERBOSE | re.IGNORECASE,
)

PAN_LABEL = re.compile(r"\bpan(?:\b|card)", re.IGNORECASE)
AADHAAR_LABEL = re.compile(r"\b(?:aa?dhaa?r|uid|आधार)\D*$", re.IGNORECASE)
PHONE_LABEL = re.compile(r"\b(?:phone|mobile|mob|cell|tel|call|whatsapp)\b\D*$", re.IGNORECASE)
LABEL_REACH = 30
YEAR_OR_AMOUNT = re.compile(r"\s(?:(?:19|20)\d\d\W*[ais]|\d\d00\W*[a-z])$", re.IGNORECASE)
YEARS = re.compile(r"(?:(?:19|20)\d\d\W*){3}")
# India, and the countries with twelve-digit numbers that its people most often give.
FAMILIAR_CALLING_CODES = (91, 44, 966, 971)


def mask_identifiers(text: str, *, expects_phone: bool = True) -> str:
    """The text with each PAN and Aadhaar number masked. Phone numbers, emails and websites stay as they are.

    Twelve digits can be either an Aadhaar number or a phone number without its plus: `expects_phone` settles it.
    """
    if not FOUR_DIGITS.search(text):
        return text
    parts = CONTACT.split(text)
    mask_aadhaar = partial(_mask_aadhaar, expects_phone=expects_phone)
    parts[::2] = [_mask(_mask(part, PAN_SHAPE, _mask_pan), AADHAAR_SHAPE, mask_aadhaar) for part in parts[::2]]
    return "".join(parts)


def _mask(text: str, shape: re.Pattern[str], mask: Callable[[re.Match[str]], str | None]) -> str:
    """Like `re.sub`, but a match that is left alone cannot hide another that overlaps it."""
    pieces = []
    copied = position = 0
    while match := shape.search(text, position):
        if masked := mask(match):
            pieces += [text[copied : match.start()], masked]
            copied = position = match.end()
        else:
            position = match.start() + 1
    return "".join(pieces) + text[copied:]


def _mask_pan(match: re.Match[str]) -> str | None:
    typed, number = match[0], _compact(match[0])
    if typed == number or PAN_LABEL.search(_text_before(match)):
        # Plainly meant as a PAN, and a mistyped one gives away most of the real one.
        is_pan = pan.is_valid(number) or typed.isalnum()
    else:
        is_pan = pan.is_valid(number) and not _reads_as_prose(match, number)
    return pan.mask(number) if is_pan else None


def _reads_as_prose(match: re.Match[str], number: str) -> bool:
    """Ordinary words can spell a valid PAN: "since 2019 I", "in the 1990s", "sells 1250 t-shirts"."""
    typed = match[0]
    if typed.isupper() or not re.search(r"\s\d{4}", typed):
        return False
    sentence_goes_on = re.match(r"[ '’-]\w", match.string[match.end() : match.end() + 2])
    is_personal = number[3] == "P"
    signs = [YEAR_OR_AMOUNT.search(typed), sentence_goes_on, not is_personal]
    return sum(map(bool, signs)) >= 2


def _mask_aadhaar(match: re.Match[str], *, expects_phone: bool) -> str | None:
    number = _compact(match[0])
    is_called_a_phone = bool(PHONE_LABEL.search(_text_before(match)))
    if AADHAAR_LABEL.search(_text_before(match)) and not is_called_a_phone:
        is_aadhaar = aadhaar.is_valid(number) or len(re.findall(r"\d{4}", match[0])) == 3
    else:
        is_aadhaar = aadhaar.is_valid(number) and not YEARS.fullmatch(match[0])
        if is_aadhaar and (expects_phone or is_called_a_phone):
            is_aadhaar = not _is_phone(match, number)
    return aadhaar.mask(number) if is_aadhaar else None


def _is_phone(match: re.Match[str], number: str) -> bool:
    """One phone number in ten passes Aadhaar's checksum, and many an Aadhaar number would ring somewhere abroad."""
    groups = re.findall(r"\d+", match[0])
    try:
        phone = phonenumbers.parse(f"+{number}")
    except phonenumbers.NumberParseException:
        return False
    if not phonenumbers.is_valid_number(phone):
        return False
    if PHONE_LABEL.search(_text_before(match)):
        return True
    lengths = {len(group) for group in groups}
    if len(groups) > 1 and len(lengths) == 1:  # even groups, as on the card
        return False
    return phone.country_code in FAMILIAR_CALLING_CODES or groups[0] == str(phone.country_code)


def _compact(typed: str) -> str:
    """Capitals and ASCII digits only: a Hindi keyboard types other digits."""
    return "".join(str(int(mark)) if mark.isdecimal() else mark for mark in typed.upper() if mark.isalnum())


def _text_before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - LABEL_REACH, 0) : match.start()]
