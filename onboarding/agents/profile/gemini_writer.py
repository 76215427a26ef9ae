"""Gemini writes and revises a profile. Each line passes `Evidence` before anyone sees it."""

import re
from typing import Any

from chat.live_text import LiveText
from chat.models import Conversation
from core.models import Job
from onboarding import drafts, limits
from onboarding.agents.profile.edit_commands import hinted_sections, named_sections
from onboarding.agents.profile.evidence import Evidence, Source
from onboarding.agents.profile.merging import gives_own_contact
from onboarding.details import Details
from onboarding.gemini import calls
from onboarding.memory import OnboardingMemory
from onboarding.models import ProfileVersion, Research
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

MAX_PAGE_CHARACTERS = 6000
MAX_CLAIMS = 12  # in a section
MAX_CLAIM_LENGTH = 1000
COPIED = (Section.CONTACT, Section.ONLINE_PRESENCE)  # addresses gain nothing from rewording

_HEADING = re.compile(r"[#* ]{0,8}([1-9])[.)][* ]{1,4}(\w+)[^.]{0,40}")
_CITATION = re.compile(r" ?\[(\d{1,3})[\d, ]{0,20}\]")

_SECTION_SCHEMA = {
    "type": "object",
    "properties": {"number": {"type": "integer"}, "lines": {"type": "array", "items": {"type": "string"}}},
    "required": ["number", "lines"],
}
REVISION_SCHEMA = {
    "type": "object",
    "properties": {"sections": {"type": "array", "items": _SECTION_SCHEMA}},
    "required": ["sections"],
}


def heading_of(line: str) -> Section | None:
    """The section that a line such as "3. Products & Services" opens."""
    heading = _HEADING.fullmatch(line.strip())
    if heading and heading[2].lower() in (section := Section(int(heading[1]))).label.lower():
        return section
    return None


class Sources:
    """What the model may write from, numbered so that it can cite them."""

    def __init__(self, company_name: str, research: Research, draft: Draft, request: str = "") -> None:
        self.texts = {url: text[:MAX_PAGE_CHARACTERS] for url, text in research.source_texts.items()}
        self.texts[TOLD_BY_PERSON] = request
        for claims in draft.values():
            for claim in claims:
                self.texts[claim.source] = f"{self.texts.get(claim.source, '')}\n{claim.text}"
        self.evidence = Evidence(self.texts, company_name)

    def as_material(self) -> list[dict[str, Any]]:
        return [
            {"number": number, "from": "the owner" if source == TOLD_BY_PERSON else "a web page", "text": text}
            for number, (source, text) in enumerate(self.texts.items(), 1)
            if text
        ]

    def claim_in(self, line: str) -> Claim | None:
        citation = _CITATION.search(line)
        cited = dict(enumerate(self.texts, 1)).get(int(citation[1])) if citation else None
        text = _CITATION.sub("", line).replace("**", "").strip().lstrip("-•* ")
        return self.evidence.claim_for(text, cited) if len(text) <= MAX_CLAIM_LENGTH else None


class _Writer:
    """Turns the model's text into claims as it arrives, and streams those that a source supports."""

    def __init__(self, sources: Sources, plain: Draft, titles: dict[str, str], live: LiveText) -> None:
        self.sources, self.plain, self.titles, self.live = sources, plain, titles, live
        self.written: Draft = {}
        self.section: Section | None = None
        self.unfinished_line = ""

    def add(self, text: str) -> None:
        *lines, self.unfinished_line = (self.unfinished_line + text).split("\n")
        for line in lines:
            if heading := heading_of(line):
                self.section = heading
            elif self.section and self.section not in COPIED and (claim := self.sources.claim_in(line)):
                self.written.setdefault(self.section, []).append(claim)
        last = max(self.written, default=0)
        so_far = {section: claims for section, claims in self.draft.items() if section <= last}
        self.live.replace(drafts.as_unfinished_text(drafts.present(so_far, self.titles)))

    @property
    def draft(self) -> Draft:
        """A section with no supported claim falls back on the sources' own words."""
        return self.plain | {section: claims[:MAX_CLAIMS] for section, claims in self.written.items()}


def write_with_gemini(job: Job, conversation: Conversation, research: Research, plain: Draft, live: LiveText) -> Draft:
    """Raises NoAnswer."""
    company_name = conversation.details["company_name"]
    sources = Sources(company_name, research, plain)
    material = {
        "company_name": company_name,
        "length": "brief" if OnboardingMemory(conversation).brief else "detailed",
        "sources": sources.as_material(),
    }
    writer = _Writer(sources, plain, research.source_titles, live)
    calls.ask(job, calls.Purpose.PROFILE, material, lambda gemini, prompt: gemini.stream(prompt, writer.add))
    writer.add("\n")
    if not writer.written:
        raise calls.NoAnswer
    return drafts.combine(writer.draft, _answers_left_out(plain, writer.draft, company_name))


def _answers_left_out(plain: Draft, written: Draft, company_name: str) -> Draft:
    """The person's answers that the model skipped, or reworded into a claim that failed the check."""
    profile = Source("\n".join(drafts.texts(written)), company_name)
    return {
        section: [claim for claim in claims if claim.source == TOLD_BY_PERSON and not profile.supports(claim.text)]
        for section, claims in plain.items()
    }


def revise_with_gemini(job: Job, version: ProfileVersion, research: Research, request: str) -> Draft:
    """If the request names sections, no other can change. Raises NoAnswer or SectionTooLarge."""
    draft, company_name = version.draft, version.details["company_name"]
    sources = Sources(company_name, research, draft, request)
    material = {
        "company_name": company_name,
        "request": request,
        "profile": [
            {"number": section.value, "title": str(section.label), "lines": [claim.text for claim in claims]}
            for section, claims in draft.items()
        ],
        "sources": sources.as_material(),
    }
    answer = calls.ask(
        job, calls.Purpose.REVISION, material, lambda gemini, prompt: gemini.structured(prompt, REVISION_SCHEMA)
    )
    allowed = hinted_sections(request) if named_sections(request) else list(Section)
    for section, lines in _proposed_sections(answer.data).items():
        limits.check_lines(lines)
        existing = {claim.text: claim for claim in draft[section]}
        claims = [existing.get(line) or _new_claim(line, sources, version.details) for line in lines]
        # A line that fails may have been meant to replace a good one, so its section is left alone.
        if section in allowed and all(claims):
            draft[section] = list(filter(None, claims))
    return draft


def _new_claim(line: str, sources: Sources, details: Details) -> Claim | None:
    """The website may give the person's own phone or email, but only they may add it."""
    claim = sources.claim_in(line)
    return None if claim and claim.source != TOLD_BY_PERSON and gives_own_contact(claim, details) else claim


def _proposed_sections(data: Any) -> dict[Section, list[str]]:
    proposed = {}
    match data:
        case {"sections": list(sections)}:
            for section in sections:
                match section:
                    case {"number": int(number), "lines": list(lines)} if number in Section.values:
                        proposed[Section(number)] = [str(line) for line in lines]
    return proposed
