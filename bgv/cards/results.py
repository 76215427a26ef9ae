"""What comes back from the reader."""

import datetime
from dataclasses import dataclass, field
from enum import StrEnum


class Problem(StrEnum):
    DAMAGED = "damaged"  # cannot be decoded
    TOO_LARGE = "too_large"  # too many bytes, pixels or pages
    LOCKED = "locked"  # a PDF whose password is missing or wrong
    BLURRED = "blurred"  # the number, or everything, is illegible
    CUT_OFF = "cut_off"  # part of the number is out of the picture, or covered
    OTHER_DOCUMENT = "other_document"
    AADHAAR = "aadhaar"


@dataclass(frozen=True)
class CardReading:
    """A field is None when it was not read. There is a `problem` exactly when there is no `pan`.

    A card whose number is blurred or cut off keeps its other fields. An Aadhaar card gives no field and no preview.
    """

    pan: str | None = field(default=None, repr=False)  # personal data stays out of logs and tracebacks
    name: str | None = field(default=None, repr=False)
    father_name: str | None = field(default=None, repr=False)
    date: datetime.date | None = field(default=None, repr=False)
    problem: Problem | None = None
    preview: bytes | None = field(default=None, repr=False)  # an upright JPEG with no metadata

    @property
    def worth(self) -> tuple[bool, bool, int, bool]:
        """Ranks the readings of one upload. Having seen an Aadhaar card outranks everything."""
        found = sum(map(bool, [self.name, self.father_name, self.date]))
        return self.problem is Problem.AADHAAR, bool(self.pan), found, self.problem is not Problem.BLURRED


@dataclass(frozen=True)
class Screening:
    """Either a `problem`, or the proof's `pages` as fresh JPEGs with no metadata."""

    problem: Problem | None = None
    pages: tuple[bytes, ...] = field(default=(), repr=False)
