"""Reads PAN cards and screens proofs, on this machine.

Importing this package is cheap: decoding and OCR, with their native libraries, are loaded only in a child process.
"""

from bgv.cards.limits import MAX_BYTES, MAX_PAGES, MEDIA_TYPES, media_type
from bgv.cards.results import CardReading, Problem, Screening
from core.isolation import ChildProcess

__all__ = [
    "MAX_BYTES",
    "MAX_PAGES",
    "MEDIA_TYPES",
    "CardReading",
    "Problem",
    "Screening",
    "media_type",
    "read_card",
    "screen_proof",
]

# A card takes about a second; ten crowded pages on a busy machine take over a minute.
reader_process = ChildProcess(seconds=120, megabytes=1500)


def read_card(content: bytes, password: str | None = None) -> CardReading:
    """Read an uploaded PAN card. `password` opens a locked PDF. Raises `ChildFailed`, which is worth a retry."""
    return reader_process.call("bgv.cards.reader:read_card", content, password)


def screen_proof(content: bytes) -> Screening:
    """Turn an uploaded proof into pictures that are safe to view. Raises `ChildFailed`, which is worth a retry."""
    return reader_process.call("bgv.cards.reader:screen_proof", content)
