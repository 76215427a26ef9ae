"""Hides identity numbers that people type into the chat, before the text is stored."""

import re

from stdnum.in_ import aadhaar, pan

GAP = r"[\s._/-]{0,3}"
PAN = rf"(?<![a-z])(?:[a-z]{GAP}){{5}}(?:\d{GAP}){{4}}[a-z](?![a-z])"


def mask_identifiers(text: str) -> str:
    """The text with every PAN and Aadhaar number masked."""
    text = re.sub(
        PAN, lambda m: pan.mask(n) if pan.is_valid(n := re.sub(r"[\W_]", "", m[0])) else m[0], text, flags=re.I
    )
    return re.sub(
        r"(?<![\d+])(?!91[6-9])\d(?:[\s-]*\d){11}(?!\d)",
        lambda m: aadhaar.mask(n) if aadhaar.is_valid(n := re.sub(r"\D", "", m[0])) else m[0],
        text,
    )
