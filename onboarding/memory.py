from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NotRequired, TypedDict

from chat.memory import Memory


class NewSource(TypedDict):
    """A PDF, a link or a text that the person has added."""

    address: str  # as claims cite it
    title: str
    upload_id: NotRequired[int]
    text: NotRequired[str]


class OnboardingMemory(Memory):
    """What onboarding keeps between turns, besides the details. A restart clears all of it."""

    national_phone: str | None = None  # typed without a country code, and validated once the country is known
    no_last_name: bool = False
    form_shown: bool = False
    questions: Sequence[int] = ()  # the sections that the interview has yet to ask about
    asked: Sequence[int] = ()  # those that were answered or skipped
    answers: Mapping[str, str] = MappingProxyType({})  # by section number
    facts: Sequence[str] = ()  # offered before the profile was written, and kept for it
    brief: bool = False
    research_fell_short: bool = False
    revising: bool = False
    request: str = ""  # the change that Gemini is making; kept here because a job's arguments hold only ids
    sources: Sequence[str] = ()  # the addresses of those that the person added, whose text is in the latest research
    new_source: NewSource | None = None  # the one that is being read
    new_source_job: int = 0
