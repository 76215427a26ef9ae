"""Reads PAN cards and screens proofs, on this machine.

Importing this package is cheap: decoding and OCR, with their native libraries, are loaded only in a child process.
"""

from collections.abc import Callable

from bgv.cards.limits import MAX_BYTES, MAX_PAGES, MEDIA_TYPES, PDF, media_type  # noqa: F401
from bgv.cards.results import CardReading, Problem, Screening
from core.isolation import ChildProcess

# For one page. A card takes about a second, and a crowded page five.
reader_process = ChildProcess(seconds=45, megabytes=1500)

BeforePage = Callable[[int], None]  # is told how many pages are left
REFUSALS = (Problem.AADHAAR, Problem.DAMAGED, Problem.LOCKED, Problem.TOO_LARGE)  # one such page refuses the whole file


def read_card(content: bytes, password: str | None = None, before_page: BeforePage = lambda left: None) -> CardReading:
    """Read an uploaded PAN card. `password` opens a locked PDF. Raises `ChildFailed`, which is worth a retry."""
    count, readings = count_pages(content, password), []
    if count > MAX_PAGES:
        return CardReading(problem=Problem.TOO_LARGE)
    for index in range(count):  # all of them: a scan often has the Aadhaar card on its next page
        before_page(count - index)
        readings.append(reader_process.call("bgv.cards.reader:read_card_page", content, password, index))
        if readings[-1].problem in REFUSALS:
            return readings[-1]
    return max(readings, key=lambda reading: reading.worth)


def screen_proof(content: bytes, before_page: BeforePage = lambda left: None) -> Screening:
    """Turn an uploaded proof into pictures that are safe to view. Raises `ChildFailed`, which is worth a retry."""
    count, pages = count_pages(content, None), []
    if count > MAX_PAGES:
        return Screening(problem=Problem.TOO_LARGE)
    for index in range(count):
        before_page(count - index)
        screening = reader_process.call("bgv.cards.reader:screen_proof_page", content, index)
        if screening.problem:
            return screening
        pages += screening.pages
    return Screening(pages=tuple(pages))


def count_pages(content: bytes, password: str | None) -> int:
    is_pdf = media_type(content) == PDF
    return max(reader_process.call("bgv.cards.reader:count_pages", content, password), 1) if is_pdf else 1
