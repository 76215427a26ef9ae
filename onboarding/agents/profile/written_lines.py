"""A line that Gemini wrote, and the check that makes it a claim."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from onboarding.agents.profile.fact_check import Text, find_invention, find_mismatch
from onboarding.agents.profile.sources import Source, holds
from onboarding.drafts import CONTACTS, Json
from onboarding.sections import TOLD_BY_PERSON, Claim, Section

MAX_LINE_LENGTH = 3000
MAX_QUOTES = 12  # for one line
CONTACT_LABELS = "phone mobile email address website opening hours office"


def object_schema(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def array_schema(items: Json) -> Json:
    return {"type": "array", "items": items}


INTEGER, STRING = {"type": "integer"}, {"type": "string"}
QUOTES = array_schema(object_schema(source=INTEGER, quote=STRING))


class Refused(Exception):
    """`words` are those that the line's passages do not bear out, or "" if it has no passage."""

    def __init__(self, words: str = "") -> None:
        self.words = words


class Support(NamedTuple):
    """A passage that a line rests on."""

    source: str
    passage: str


@dataclass(frozen=True)
class Line:
    section: Section
    text: str
    quotes: list[tuple[Source, str]]

    def supports(self) -> list[Support]:
        """Raises Refused if a quote is not in the source that it names. Another page's having it does not help."""
        supports = [
            Support(source.address, source.text if source.is_own_words else source.passage_with(quote))
            for source, quote in self.quotes
        ]
        if not all(support.passage for support in supports):
            raise Refused
        return supports


def read_line(proposed: Any, section: Section, sources: list[Source]) -> Line:
    """What is malformed is read as missing, and then fails the check."""
    fields = proposed if isinstance(proposed, dict) else {}
    quotes = []
    for each in list_in(fields, "quotes")[:MAX_QUOTES]:
        match each:
            case {"source": int(number), "quote": str(quote)} if 1 <= number <= len(sources):
                quotes.append((sources[number - 1], quote))
    return Line(section, " ".join(str(fields.get("text") or "").replace("**", "").split()), quotes)


def list_in(proposed: Any, name: str) -> list[Any]:
    value = proposed.get(name) if isinstance(proposed, dict) else None
    return value if isinstance(value, list) else []


def check_line(line: Line, supports: Sequence[Support], company_name: str) -> Claim:
    """The line as a claim, credited to the sources that it quotes. Raises Refused."""
    if not supports or not 0 < len(line.text) <= MAX_LINE_LENGTH:
        raise Refused
    if words := _unsupported(line, supports, company_name):
        raise Refused(words)
    first, *others = dict.fromkeys(support.source for support in supports)
    return Claim(line.text, first, tuple(others))


def _unsupported(line: Line, supports: Sequence[Support], company_name: str) -> str:
    passages = "\n".join(dict.fromkeys(support.passage for support in supports))
    claim, passage = Text(line.text, company_name), Text(passages, company_name)
    if all(support.source == TOLD_BY_PERSON for support in supports):
        return find_invention(claim, passage)
    if line.section in CONTACTS and line.quotes:
        return _not_verbatim(line.text, passages) or find_invention(claim, passage)
    return find_mismatch(claim, passage)


def _not_verbatim(contact: str, passage: str) -> str:
    """A contact is "Label: value", with the value as the page has it."""
    label, _colon, value = contact.partition(": ")
    if not (value and holds(passage, value)):
        return value or contact
    return next((word for word in label.split() if not holds(f"{CONTACT_LABELS} {passage}", word)), "")
