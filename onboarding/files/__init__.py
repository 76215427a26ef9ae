"""Reads brochures and pasted text. Files come from outside, so only a child process decodes them."""

from core.isolation import ChildFailed, decoder_process
from onboarding.files.limits import MAX_PDF_BYTES, PdfProblem, is_pdf
from onboarding.files.pasted import mark_up

__all__ = ["MAX_PDF_BYTES", "PdfProblem", "is_pdf", "mark_up", "read_pdf"]


def read_pdf(content: bytes) -> str | PdfProblem:
    """Its text, as `website.parse_text` takes it."""
    try:
        return decoder_process.call("onboarding.files.brochures:read_text", content)
    except ChildFailed:
        return PdfProblem.DAMAGED
