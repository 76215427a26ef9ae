"""Gemini changes a profile on request. A line that fails the check is not changed, and the person is told."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from core.models import Job
from onboarding import drafts, limits
from onboarding.agents.profile import merging
from onboarding.agents.profile.edit_commands import hinted_sections, named_sections
from onboarding.agents.profile.fact_check import Text
from onboarding.agents.profile.sources import Source, as_material, holds, researched_sources
from onboarding.agents.profile.written_lines import (
    INTEGER,
    QUOTES,
    STRING,
    Line,
    Refused,
    Support,
    array_schema,
    check_line,
    list_in,
    object_schema,
    read_line,
)
from onboarding.gemini import calls
from onboarding.models import ProfileVersion, Research
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

REFUSALS_EXPLAINED = 3
QUOTED_WORDS = 12

_LINE = object_schema(replaces=array_schema(INTEGER), quotes=QUOTES, text=STRING)
SCHEMA = object_schema(sections=array_schema(object_schema(number=INTEGER, lines=array_schema(_LINE))), not_done=STRING)


RefusedLine = tuple[Refused, Section, list[Claim]]  # with the claims that it would have replaced


@dataclass(frozen=True)
class Revision:
    draft: Draft
    refusals: Sequence[RefusedLine] = ()
    not_done: str = ""  # a part of the request

    def notes(self) -> list[str]:
        """What to tell the person. Call it in a turn, which speaks their language."""
        notes = [_explain(*refusal) for refusal in self.refusals[:REFUSALS_EXPLAINED]]
        if more := self.refusals[REFUSALS_EXPLAINED:]:
            notes.append(_("I left out %d more of the changes for such reasons.") % len(more))
        if self.not_done:
            notes.append(_("I couldn't do this part: “%s”.") % self.not_done)
        return notes


def revise_with_gemini(job: Job, version: ProfileVersion, research: Research, request: str) -> Revision:
    """Raises NoAnswer or SectionTooLarge."""
    reviser = _Reviser(version, research, request)
    answer = calls.ask(
        job, calls.Purpose.REVISION, reviser.material(), lambda gemini, prompt: gemini.structured(prompt, SCHEMA)
    ).data
    allowed = hinted_sections(request) if named_sections(request) else list(Section)
    draft = version.draft
    for proposed in list_in(answer, "sections"):
        match proposed:
            case {"number": int(number), "lines": list(lines)} if number in allowed:
                draft[Section(number)] = reviser.revise_section(Section(number), lines)

    match answer:
        case {"not_done": str(part)} if part.strip() and holds(request, part) and draft != version.draft:
            return Revision(draft, reviser.refusals, part.strip(" .।"))
    return Revision(draft, reviser.refusals)


class _Reviser:
    def __init__(self, version: ProfileVersion, research: Research, request: str) -> None:
        self.draft, self.details = version.draft, version.details
        self.request = Source(TOLD_BY_PERSON, request)
        self.sources = [self.request, *researched_sources(research.source_texts, research.draft)]
        self.by_id = dict(enumerate((claim for claims in self.draft.values() for claim in claims), 1))
        self.refusals: list[RefusedLine] = []

    def material(self) -> dict[str, Any]:
        ids = iter(self.by_id)
        profile = [
            {
                "number": section.value,
                "title": section.english_title,
                "lines": [{"id": next(ids), "text": claim.text} for claim in claims],
            }
            for section, claims in self.draft.items()
        ]
        return {
            "company_name": self.details["company_name"],
            "request": self.request.text,
            "profile": profile,
            "sources": as_material(self.sources),
        }

    def revise_section(self, section: Section, proposed_lines: list[Any]) -> list[Claim]:
        lines = [read_line(proposed, section, self.sources) for proposed in proposed_lines]
        limits.check_lines([line.text for line in lines])
        claims: list[Claim] = []
        for line, proposed in zip(lines, proposed_lines, strict=True):
            replaced = [claim for number, claim in self.by_id.items() if number in list_in(proposed, "replaces")]
            try:
                claims += self._claims_for(line, replaced)
            except Refused as refusal:
                self.refusals.append((refusal, section, replaced))
                if not replaced and set(drafts.texts({section: self.draft[section]})) - {each.text for each in lines}:
                    return self.draft[section]  # the line may have been meant to replace one that is missing
                claims += replaced
        return list(dict.fromkeys(claims))

    def _claims_for(self, line: Line, replaced: list[Claim]) -> list[Claim]:
        """Raises Refused."""
        if unchanged := [claim for claim in [*replaced, *self.by_id.values()] if claim.text == line.text]:
            return unchanged[:1]
        supports = [Support(source, claim.text) for claim in replaced for source in claim.sources]
        supports += replace(line, quotes=[each for each in line.quotes if each[0] != self.request]).supports()
        if self._takes_from_request(line, supports):
            passages = [self.request.text, *(support.passage for support in supports)]
            supports = [Support(TOLD_BY_PERSON, passage) for passage in passages]
        elif replaced and all(merging.is_from_details(claim, self.details) for claim in replaced):
            return replaced  # reworded, these would no longer follow a corrected detail
        claim = check_line(line, supports, self.details["company_name"])
        # The website may give the person's own phone or email, but only they may add it.
        known = [*replaced, merging.own_claim(self.request.text)]
        if merging.gives_own_contact(claim, self.details) and not merging.shows_own_contact(
            {line.section: known}, self.details
        ):
            raise Refused
        return [replace(claim, is_opening=any(each.is_opening for each in replaced))]

    def _takes_from_request(self, line: Line, supports: list[Support]) -> bool:
        """Quoting "make it warmer" does not make a line the person's own: it must use a word that only they gave."""
        given = Text(self.request.text).keys - Text("\n".join(support.passage for support in supports)).keys
        words = [word for word in Text(line.text).words if word.is_content or word.lower in ("not", "no")]
        is_quoted = any(source == self.request for source, _quote in line.quotes)
        return is_quoted and any(word.key in given for word in words)


def _explain(refusal: Refused, section: Section, replaced: list[Claim]) -> str:
    if replaced:
        start = Truncator(replaced[0].text).words(QUOTED_WORDS)
        what = _("In %(section)s I kept “%(line)s” as it was") % {"section": section.label, "line": start}
    else:
        what = _("I didn't add a line to %s") % section.label
    if not refusal.words:
        return _("%s, since I found no source that I may use for the new wording.") % what
    words = Truncator(refusal.words).words(QUOTED_WORDS)
    return _("%(what)s, since the new wording differed from its source at “%(words)s”.") % {
        "what": what,
        "words": words,
    }
