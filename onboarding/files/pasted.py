"""Text that a person typed or pasted, with its headings, paragraphs and lists."""

import re

HEADING_WORDS = 4

_WRAPPED = re.compile(r"(?<=[^\n]{50})(?<![.!?:])\n(?=[a-z])")  # as text copied from a PDF is
_BULLET = re.compile(r"^(?:[•●▪➢✓] ?|[-*–] |\d{1,2}[.)] )", re.MULTILINE)


def mark_up(text: str) -> str:
    """As `website.parse_text` takes it. A short line that opens a block of lines, or ends in a colon, is a heading."""
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    lines = _BULLET.sub("- ", _WRAPPED.sub(" ", text)).split("\n")
    return "\n".join(
        f"## {line.rstrip(':')}" if _is_heading(line, above) and number < len(lines) else line
        for number, (above, line) in enumerate(zip(["", *lines], lines, strict=False), 1)
    )


def _is_heading(line: str, above: str) -> bool:
    is_short = line[:1].isalpha() and len(line.split()) <= HEADING_WORDS
    return is_short and (line.endswith(":") or (not above and not re.search(r"[\d.,:@]", line)))
