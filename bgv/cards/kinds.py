"""What kind of document a page is."""

import re

from stdnum.in_ import aadhaar

from bgv.cards.fields import DEPARTMENT, GOVERNMENT, is_caption
from bgv.cards.lines import SURE, Line

ISSUER = "Unique Identification Authority of India"
TWELVE_DIGITS = re.compile(r"(?<!\d)\d{4}[ -]?\d{4}[ -]?\d{4}(?!\d)")
NUMBER_ALONE = re.compile(r"[\dX*]{7,9}\d{4}", re.IGNORECASE)  # whole or masked; a run of Xs is often miscounted
HOLDER_DETAIL = re.compile(r"\b(?:DOB|(?:fe)?male|(?:year|date) ?of ?birth)", re.IGNORECASE)
LETTER_WORDS = re.compile(r"\b(?:dear|sir|madam|subject|notice|assessment|acknowledgement|intimation)\b", re.IGNORECASE)


def is_pan_card(lines: list[Line]) -> bool:
    """Invoices and payslips quote a PAN, and tax letters have the card's heading too."""
    if any(LETTER_WORDS.search(line.text) and line.certainty >= SURE and not line.text.isupper() for line in lines):
        return False
    department = any(line.reads(DEPARTMENT) or line.reads(f"{DEPARTMENT} {GOVERNMENT}") for line in lines)
    government = any(line.reads(GOVERNMENT) for line in lines)
    return department + government + any(map(is_caption, lines)) >= 2


def is_aadhaar(lines: list[Line]) -> bool:
    """Either side of the card, masked or not, or any paper that shows a whole Aadhaar number.

    No single sign will do: an e-PAN mentions Aadhaar, and one in ten long numbers passes its checksum.
    """
    named = any(line.mentions("Aadhaar") for line in lines)
    issuer = any(line.reads(ISSUER) or "uidai.gov" in line.text.lower() for line in lines)
    government = any(line.mentions("Government of India") and len(line.text) < 40 for line in lines)
    holder = any(HOLDER_DETAIL.search(line.text) for line in lines)
    address = any(line.mentions("Address") for line in lines)
    alone = [line.text for line in lines if NUMBER_ALONE.fullmatch(re.sub("[ -]", "", line.text))]
    quoted = [number for line in lines for number in TWELVE_DIGITS.findall(line.text)]
    return any(
        [
            issuer and (alone or named or address),
            government and alone and (holder or named),
            named and any(map(aadhaar.is_valid, quoted)),
            (holder or address) and any(aadhaar.is_valid(number) and number.count(" ") == 2 for number in alone),
        ]
    )
