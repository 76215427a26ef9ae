"""Reads brochures, logos and pasted text. Files come from outside, so only a child process decodes them."""

from contextlib import suppress

from core.isolation import ChildFailed, ChildProcess
from onboarding.files.limits import MAX_LOGO_BYTES, MAX_PDF_BYTES, PdfProblem, is_pdf
from onboarding.files.pasted import mark_up

__all__ = ["MAX_LOGO_BYTES", "MAX_PDF_BYTES", "PdfProblem", "is_pdf", "mark_up", "read_logo", "read_pdf"]

decoder_process = ChildProcess(seconds=20, megabytes=1000)


def read_pdf(content: bytes) -> str | PdfProblem:
    """Its text, as `website.parse_text` takes it."""
    try:
        return decoder_process.call("onboarding.files.brochures:read_text", content)
    except ChildFailed:
        return PdfProblem.DAMAGED


def read_logo(content: bytes) -> bytes | None:
    """A small, fresh JPEG, or None if the file is no picture that would do."""
    with suppress(ChildFailed):
        return decoder_process.call("onboarding.files.logos:to_jpeg", content)
    return None
