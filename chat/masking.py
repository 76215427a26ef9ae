"""Hides the identity numbers in what people write, before the text is stored.

Up to one in ten of all twelve-digit numbers passes Aadhaar's checksum. Such a number is masked wherever Aadhaar can be
meant, which is everywhere but after another number's name or in another number's field.
"""

import re
from collections.abc import Callable
from contextlib import suppress

import phonenumbers
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from stdnum.in_ import aadhaar, pan

from core.gstin import validate_gstin

GAP = r"[\s.,:*|_/\-\u200b-\u2015\u2060]*+"
DIGIT_GAP = r"[\s._/\-\u200b-\u2015\u2060]*+"  # in an address, commas part other numbers: "Flat 1204, 23, 411001"
FOUR_DIGITS = re.compile(rf"\d(?:{GAP}\d){{3}}")
# A PAN stands apart from other letters, unless its capitals or a label mark it out: "myABCPV1234D", "panabcpv1234d".
PAN_SHAPE = re.compile(
    rf"[A-Z]{{5}}\d{{4}}[A-Z]|(?i:(?:(?<![a-z])|(?<=pan))(?:[a-z]{GAP}){{5}}(?:\d{GAP}){{4}}[a-z](?![a-z]))"
)
AADHAAR_SHAPE = re.compile(rf"(?<!\d)(?:\d(?:{DIGIT_GAP}\d){{11}}|\d{{4}}(?:{GAP}\d{{4}}){{2}})(?!\d)")
GSTIN_SHAPE = re.compile(
    r"((?<!\d)\d\d[ -]?[a-z]{5}[ -]?\d{4}[ -]?[a-z][ -]?[a-z\d][ -]?z[ -]?[a-z\d](?![a-z\d]))", re.I
)
MASKED_GSTIN = re.compile(r"\d\d[A-Z]{5}XXXX[A-Z]\wZX")
MASKED = re.compile(r"[A-Z]{5}XXXX[A-Z]|XXXX XXXX \d{4}")
RECOVERY_CODE = re.compile(  # not a long number, a bank's reference or a long word
    r"(?<![\w-])(?![a-z]*[\d-]{10}|[a-z]{16})[2-9A-HJKMNP-Z]{4}(?:-?[2-9A-HJKMNP-Z]{4}){3}(?![\w-])", re.I
)
HIDDEN_CODE = "••••-••••-••••-••••"
CONTACT = re.compile(
    r"""(
        (?<![\w.+-]) [\w.+-]++ @ [\w-]++ \. [\w.-]+                         # email
      | (?: https?:// | www\. ) \S+                                         # website
      | (?<![\w.-]) (?! [\d-]++ \. | (?:\d\d)? [a-z]{3}p[a-z]\d{4}[a-z] (?:\wz\w)? \. )  # not "ABCPV1234D.In case"
        [\w.-]+ \. (?: com|in|io|ai|co|org|net ) \b (?: /\S* )?
      | (?<!\d) (?: \+91[ -]? | 91[ -] | 0 )? [6-9]\d{4} [ -]? \d{5} (?!\d)   # Indian mobile
      | (?<!\S) \+ \d (?: [ ().-]{0,2} \d ){7,14} (?!\d)                    # international phone
    )""",
    re.VERBOSE | re.IGNORECASE,
)

PAN_LABEL = re.compile(r"\bpan(?:\b|card)", re.IGNORECASE)
AADHAAR_WORD = re.compile(r"\b(?:aa?dhaa?r|uid|आधार)", re.IGNORECASE)
AADHAAR_LABEL = re.compile(rf"{AADHAAR_WORD.pattern}\D*$", re.IGNORECASE)
PHONE_LABEL = re.compile(r"\b(?:phone|mobile|mob|cell|tel|call|whatsapp)\b\D*$", re.IGNORECASE)
NUMBER_WORD = r"\W*(?:number|num|no|id|code)"
OTHER_LABEL = re.compile(
    rf"""\b(?:
        (?: consumer | account | acct | a/c | meter | connection | bill | invoice | receipt | order | transaction | txn
          | utr | rrn | uan | roll | serial | certificate | policy | reference | ref | ticket ) (?:{NUMBER_WORD})?
      | (?: employee | emp | staff | customer | student | member | service | registration | reg | enroll?ment
          | application | payment | ca | k | pf ) {NUMBER_WORD}
    ) (?: \W+ (?: is | was ) )? [ .:#=(-]* $""",
    re.VERBOSE | re.IGNORECASE,
)
AS_ON_THE_CARD = re.compile(r"\d{4}\D+\d{4}\D+\d{4}")
LABEL_REACH = 30
YEAR_OR_AMOUNT = re.compile(r"\s(?:(?:19|20)\d\d\W*[ais]|\d\d00\W*[a-z])$", re.IGNORECASE)
YEARS = re.compile(r"(?:(?:19|20)\d\d\W*){3}")
# India, and the countries with twelve-digit numbers that its people most often give.
FAMILIAR_CALLING_CODES = (91, 44, 966, 971)


def mask_identifiers(text: str, *, expects_phone: bool = True) -> str:
    """The text with each PAN and Aadhaar number masked. Phone numbers, emails, websites and a firm's GSTIN stay.

    Twelve digits can be either an Aadhaar number or a phone number without its plus: `expects_phone` settles it.
    """
    return _mask_text(text, expects_phone=expects_phone, is_reference=False)


def mask_reference(text: str, *, heading: str = "") -> str:
    """For a field that holds some other number, such as an employee ID. Masks only what is plainly PAN or Aadhaar."""
    is_for_identity = AADHAAR_WORD.search(heading) or PAN_LABEL.search(heading)
    return _mask_text(text, expects_phone=False, is_reference=not is_for_identity)


def mask_recovery_codes(text: str) -> str:
    """Someone on a new phone may take the message box for the place to enter theirs. Staff can read messages."""
    return RECOVERY_CODE.sub(HIDDEN_CODE, text)


def masking_notice(typed: str, masked: str) -> str:
    """What to tell the writer, or nothing if their text is kept as they typed it."""
    hidden = [each for each in dict.fromkeys(MASKED.findall(masked)) if masked.count(each) > typed.count(each)]
    if not hidden:
        return ""
    if gstins := [each for each in MASKED_GSTIN.findall(masked) if each not in typed]:
        return _("A GSTIN holds its owner's PAN, so a proprietor's or a mistyped one is masked: %s.") % ", ".join(
            [*gstins, *(each for each in hidden if each not in "".join(gstins))]
        )
    return _(
        "What may be a PAN or Aadhaar number is masked: %s. To keep another kind of number, "
        "write it without spaces, straight after its name, such as “consumer number”."
    ) % ", ".join(hidden)


def _mask_text(text: str, *, expects_phone: bool, is_reference: bool) -> str:
    if not FOUR_DIGITS.search(text):
        return text

    def mask(match: re.Match[str]) -> str | None:
        if (is_reference or OTHER_LABEL.search(_text_before(match))) and not _is_plain(match):
            return None
        return _mask_pan(match) if match.re is PAN_SHAPE else _mask_aadhaar(match, expects_phone=expects_phone)

    def mask_numbers(part: str) -> str:
        pieces = GSTIN_SHAPE.split(part)
        pieces[::2] = [_mask(_mask(piece, PAN_SHAPE, mask), AADHAAR_SHAPE, mask) for piece in pieces[::2]]
        pieces[1::2] = map(_mask_gstin, pieces[1::2])
        return "".join(pieces)

    parts = CONTACT.split(text)
    parts[::2] = map(mask_numbers, parts[::2])
    return "".join(parts)


def _mask_gstin(typed: str) -> str:
    """A GSTIN holds a PAN. A firm's is public, but a proprietor's is their own, and a mistyped one may be."""
    gstin = _compact(typed)
    with suppress(ValidationError):
        validate_gstin(gstin)
        if not _is_personal(gstin[2:12]):
            return typed
    return f"{gstin[:7]}XXXX{gstin[11:14]}X"  # the check character would rule out most guesses at the digits


def _is_plain(match: re.Match[str]) -> bool:
    """Whether it is an identity number whatever else it is called: it is named as one, or has the very form."""
    before, after = _text_before(match), match.string[match.end() : match.end() + LABEL_REACH]
    if match.re is PAN_SHAPE:
        number = _compact(match[0])
        return bool(PAN_LABEL.search(before)) or (pan.is_valid(number) and _is_personal(number))
    return bool(AADHAAR_LABEL.search(before) or AADHAAR_LABEL.search(after) or AS_ON_THE_CARD.fullmatch(match[0]))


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
    signs = [YEAR_OR_AMOUNT.search(typed), sentence_goes_on, not _is_personal(number)]
    return sum(map(bool, signs)) >= 2


def _is_personal(number: str) -> bool:
    return number[3] == "P"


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
