"""A line of text and where it stands, whether OCR read it or a PDF held it."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

SURE = 0.9  # the certainty at which a line is taken as read


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    certainty: float = 1.0  # of its least certain letter or digit
    cut_off: bool = False  # it runs into the picture's edge, or under something

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def reads(self, phrase: str) -> bool:
        """Whether the line is this phrase and little else, allowing for slips."""
        return fuzz.ratio(_letters(self.text), _letters(phrase)) >= 78

    def mentions(self, phrase: str) -> bool:
        """Whether this phrase is somewhere in the line, allowing for slips."""
        text, phrase = _letters(self.text), _letters(phrase)
        compare = fuzz.partial_ratio if len(text) > len(phrase) else fuzz.ratio
        return compare(text, phrase) >= 82


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())
