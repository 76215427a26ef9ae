"""Gemini writes a profile. Each line is checked against the passage that it quotes before anyone sees it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chat.live_text import LiveText
from chat.models import Conversation
from core.models import Job
from onboarding import drafts
from onboarding.agents.profile import brief, merging
from onboarding.agents.profile.sources import Source, as_material, holds, plain_words, researched_sources
from onboarding.agents.profile.written_lines import (
    INTEGER,
    QUOTES,
    STRING,
    Line,
    Refused,
    array_schema,
    check_line,
    object_schema,
    read_line,
)
from onboarding.gemini import calls
from onboarding.memory import OnboardingMemory
from onboarding.models import Research
from onboarding.questions import QUESTIONS
from onboarding.sections import TOLD_BY_PERSON, Claim, Draft, Section

MAX_CLAIMS = 20  # in a section
OPENING_SENTENCES = 3

SCHEMA = object_schema(
    lines=array_schema(object_schema(section=INTEGER, opening={"type": "boolean"}, quotes=QUOTES, text=STRING))
)


def write_with_gemini(job: Job, conversation: Conversation, research: Research, live: LiveText) -> Draft:
    """Raises NoAnswer."""
    writer = _Writer(conversation, research, live)
    material = {
        "company_name": writer.company_name,
        "length": "brief" if writer.is_brief else "detailed",
        "sources": as_material(writer.sources),
    }
    calls.ask(
        job, calls.Purpose.PROFILE, material, lambda gemini, prompt: gemini.stream(prompt, writer.add, schema=SCHEMA)
    )
    if not writer.kept:
        raise calls.NoAnswer
    return drafts.combine(writer.draft, writer.left_out())


class _Writer:
    """Turns the model's lines into claims as they arrive, and streams those that pass the check."""

    def __init__(self, conversation: Conversation, research: Research, live: LiveText) -> None:
        memory = OnboardingMemory(conversation)
        self.company_name, self.is_brief = conversation.details["company_name"], memory.brief
        self.titles, self.live = research.source_titles, live
        self.plain = drafts.combine(research.draft, merging.from_answers(memory.answers))
        self.sources = researched_sources(research.source_texts, research.draft) + [
            Source(TOLD_BY_PERSON, answer, str(QUESTIONS[Section(int(number))]))
            for number, answer in memory.answers.items()
        ]
        self.written: Draft = {}
        self.kept: list[Line] = []
        self.refused: list[Line] = []
        self._unread = ""

    @property
    def draft(self) -> Draft:
        """A section with no written claim has the sources' own words. Written contacts add to those that code found."""
        contacts = {section: self.plain[section] + self.written.get(section, []) for section in drafts.CONTACTS}
        return self.plain | self.written | contacts

    def add(self, text: str) -> None:
        self._unread += text
        for proposed in self._finished_lines():
            if proposed.get("section") in Section.values:
                line = read_line(proposed, Section(proposed["section"]), self.sources)
                self._take(line, is_opening=proposed.get("opening") is True)
        last = max(self.written, default=0)
        so_far = {section: claims for section, claims in self.draft.items() if section <= last}
        self.live.replace(drafts.as_unfinished_text(drafts.present(so_far, self.titles)))

    def _finished_lines(self) -> Iterator[dict[str, Any]]:
        """The objects in the reply's array that have arrived whole."""
        with suppress(ValueError):
            while True:
                start = self._unread.index("{", self._unread.index("["))
                proposed, end = json.JSONDecoder().raw_decode(self._unread, start)
                self._unread = "[" + self._unread[end:]
                yield proposed

    def _take(self, line: Line, *, is_opening: bool) -> None:
        try:
            claim = check_line(line, line.supports(), self.company_name)
        except Refused:
            self.refused.append(line)
            return
        earlier = self.written.get(line.section, [])
        is_known = line.section in drafts.CONTACTS and _is_known_contact(claim, self.draft[line.section])
        if not is_known and len(earlier) < MAX_CLAIMS:
            opens = is_opening and line.section == Section.OVERVIEW and len(earlier) < OPENING_SENTENCES
            self.written[line.section] = [*earlier, replace(claim, is_opening=opens)]
            self.kept.append(line)

    def left_out(self) -> Draft:
        """In their own words: an answer that was skipped, and a passage whose rewording failed the check."""
        left_out = {
            section: [
                claim
                for claim in claims
                if (claim.source == TOLD_BY_PERSON or _is_quoted(claim, self.refused))
                and not _is_quoted(claim, self.kept)
            ]
            for section, claims in self.plain.items()
        }
        return drafts.combine(left_out, brief.products_missing(self.plain, self.draft) if self.is_brief else {})


def _is_quoted(claim: Claim, lines: list[Line]) -> bool:
    """An answer that is cited with no exact quote counts as used whole."""
    return any(
        holds(claim.text, quote)
        or holds(quote, claim.text)
        or (source.is_own_words and holds(source.text, claim.text) and not holds(source.text, quote))
        for line in lines
        for source, quote in line.quotes
        if source.address == claim.source
    )


def _is_known_contact(new: Claim, known: list[Claim]) -> bool:
    """A phone number is the same with or without its country's code."""
    value = plain_words(new.text.partition(": ")[2]).replace(" ", "")
    ending = value[-merging.LOCAL_DIGITS :] if value.isdigit() else value
    return any(ending in plain_words(claim.text).replace(" ", "") for claim in known)
