"""A draft as it is stored, compared and shown. Every format is drawn from `present`."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any
from urllib.parse import unquote, urlsplit

from onboarding.labels import SourceLabel, translate_claim, translate_source
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

Json = dict[str, Any]

PROSE = (Section.OVERVIEW, Section.POSITIONING)  # the others are lists
CONTACTS = (Section.CONTACT, Section.ONLINE_PRESENCE)


def dump(draft: Draft) -> Json:
    return {str(section.value): [_dump_claim(claim) for claim in claims] for section, claims in draft.items()}


def _dump_claim(claim: Claim) -> Json:
    return {"text": claim.text, "source": claim.source} | {name: value for name, value in vars(claim).items() if value}


def load(stored: Json) -> Draft:
    return {section: list(map(_load_claim, stored.get(str(section.value), []))) for section in Section}


def _load_claim(stored: Json) -> Claim:
    return Claim(stored["text"], stored["source"], tuple(stored.get("other_sources", ())), "is_opening" in stored)


def opening(draft: Draft) -> list[Claim]:
    """The overview's first paragraph. Where none was written, its first claim stands for it."""
    overview = draft.get(Section.OVERVIEW, [])
    return overview[:1] + list(takewhile(lambda claim: claim.is_opening, overview[1:]))


def combine(*drafts: Draft) -> Draft:
    """All nine sections. Of two claims with the same words, the first is kept."""
    combined: dict[Section, dict[str, Claim]] = {section: {} for section in Section}
    for draft in drafts:
        for section, claims in draft.items():
            for claim in claims:
                combined[section].setdefault(claim.text.casefold(), claim)
    return {section: list(claims.values()) for section, claims in combined.items()}


def without(draft: Draft, unwanted: Draft) -> Draft:
    return {
        section: [claim for claim in claims if claim not in unwanted.get(section, ())]
        for section, claims in draft.items()
    }


def texts(draft: Draft) -> list[str]:
    return [claim.text for claims in draft.values() for claim in claims]


def changes(before: Draft, after: Draft) -> list[Json]:
    removed, added = without(before, after), without(after, before)
    return [
        {
            "title": section.english_title,
            "removed": [claim.text for claim in removed[section]],
            "added": [claim.text for claim in added[section]],
        }
        for section in Section
        if before[section] != after[section]
    ]


def present(draft: Draft, titles: Mapping[str, str]) -> list[Json]:
    """The sections, with their sources numbered across the whole draft. `titles` names the sources that need it."""
    cited = dict.fromkeys(source for claims in draft.values() for claim in claims for source in claim.sources)
    sources = {source: _present_source(number, source, titles) for number, source in enumerate(cited, 1)}
    return [
        {
            "number": section.value,
            "title": section.english_title,
            "is_prose": section in PROSE,
            "claims": [
                {
                    "text": claim.text,
                    "source": sources[claim.source],
                    "sources": [sources[source] for source in claim.sources],
                    "is_opening": section == Section.OVERVIEW and claim in opening(draft),
                }
                for claim in claims
            ],
            "sources": list({source: sources[source] for claim in claims for source in claim.sources}.values()),
        }
        for section, claims in draft.items()
    ]


def _present_source(number: int, source: str, titles: Mapping[str, str]) -> Json:
    if source == TOLD_BY_PERSON:
        return {"number": number, "label": SourceLabel.PERSON.value, "url": None}
    address = urlsplit(source)
    label = titles.get(source) or unquote(address.netloc.removeprefix("www.") + address.path).rstrip("/")
    return {"number": number, "label": label, "url": source if address.scheme in ("http", "https") else None}


def translated(sections: list[Json]) -> list[Json]:
    """What `present` gave, now or in an earlier message, with its titles and labels in the reader's language."""
    return [
        section
        | {
            "title": str(Section(section["number"]).label),
            "claims": [claim | {"text": translate_claim(claim["text"])} for claim in section["claims"]],
            "sources": [source | {"label": translate_source(source["label"])} for source in section["sources"]],
        }
        for section in sections
    ]


def as_text(sections: list[Json]) -> str:
    """Programs read this form, so it is the same in every language."""
    return "\n\n".join(map(_section_as_text, sections))


def as_unfinished_text(sections: list[Json]) -> str:
    """Leaves the last section open, so that streamed text only ever grows."""
    return as_text(sections).rpartition("\n")[0]


def _section_as_text(section: Json) -> str:
    sources = ", ".join(source["url"] or source["label"] for source in section["sources"])
    lines = [f"{section['number']}. {section['title']}", *(f"• {claim['text']}" for claim in section["claims"])]
    return "\n".join([*lines, f"Source: {sources}" if sources else "Unknown"])
