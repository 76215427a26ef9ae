"""What may be uploaded."""

import filetype

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 8192 * 6144  # what cameras call 50 megapixels
MAX_PAGES = 10

PDF = "application/pdf"
MEDIA_TYPES = ("image/jpeg", "image/png", "image/webp", "image/heic", PDF)


def media_type(content: bytes) -> str | None:
    """The file's type, judged by its first bytes, or None when it is not one that we accept."""
    found = filetype.guess_mime(content)
    return found if found in MEDIA_TYPES else None
