"""Reads logos. Files come from outside, so only a child process decodes them."""

from contextlib import suppress

from core.isolation import ChildFailed, decoder_process

MAX_LOGO_BYTES = 3_000_000
MAX_LOGO_PIXELS = 40_000_000


def read_logo(content: bytes, *, with_margin: bool = False) -> bytes | None:
    """A small, fresh JPEG, or None if the file is no picture that would do. With a margin, it suits a dark page too."""
    with suppress(ChildFailed):
        return decoder_process.call("core.logos.decoding:to_jpeg", content, with_margin)
    return None
