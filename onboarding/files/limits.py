"""Which files are read, and why one may not be."""

from enum import Enum, auto

MAX_PDF_BYTES = 15 * 1024 * 1024
MAX_PDF_PAGES = 100


class PdfProblem(Enum):
    DAMAGED = auto()
    LOCKED = auto()
    TOO_LONG = auto()
    NO_TEXT = auto()


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]  # readers allow other bytes before the header
