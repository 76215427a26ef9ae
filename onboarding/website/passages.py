"""A piece of a source, with where it stands."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Passage:
    text: str
    source: str  # a page's address, a document's title, or TOLD_BY_PERSON
    headings: tuple[str, ...] = ()  # those above it, the outermost first
