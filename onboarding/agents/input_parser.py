"""InputParserAgent: text to details. `onboarding.parsing` reads first, and Gemini gets what that is unsure of."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import ValidationError

from chat.models import Conversation
from chat.understanding.meanings import Kind, Meaning
from core.models import Job
from onboarding.details import DETAILS, Details, clean_detail
from onboarding.gemini import calls
from onboarding.parsing import Reading, parse_details, words
from onboarding.parsing.plain import read_plain_answer
from onboarding.parsing.spelling import respell

SCHEMA = {"type": "object", "properties": {name: {"type": "string"} for name in DETAILS}, "additionalProperties": False}

_INITIAL = re.compile(rf"(?<!\w\w['’])\b(?!{words.any_of(words.PARTICLES | words.CONNECTORS)} )\w")


def read_plain(conversation: Conversation, text: str) -> list[Meaning]:
    asked = conversation.asking or None
    if not read_plain_answer(text, conversation.details, asked):
        return []
    return as_meanings(read_locally(text, conversation.details, asked))


def read_details(conversation: Conversation, text: str, answer: str) -> list[Meaning]:
    asked = conversation.asking if answer else None
    return as_meanings(read_locally(answer or text, conversation.details, asked or None))


def as_meanings(reading: Reading) -> list[Meaning]:
    """One for each detail that the message speaks of. Each carries the whole reading."""
    names = [*reading.details, *reading.problems]
    names += ["phone_number"] * bool(reading.national_phone) + ["last_name"] * reading.no_last_name
    return [Meaning(Kind.DETAIL, name, {"reading": reading}) for name in names]


def reading_of(details: Sequence[Meaning]) -> Reading:
    return details[0].data["reading"] if details else Reading()


def read_locally(text: str, known: Details, asked: str | None, *, confirmed: bool = False) -> Reading:
    reading = parse_details(text, known, asked, confirmed=confirmed)
    _add_capitals(reading.details)
    return reading


def read_with_gemini(job: Job, text: str, known: Details, asked: str | None) -> Reading:
    """The local reading, with what Gemini can add to it. Raises NoAnswer."""
    material = {"message": text, "asked_for": asked, "known": known}
    answer = calls.ask(job, calls.Purpose.PARSE, material, lambda gemini, prompt: gemini.structured(prompt, SCHEMA))
    proposed = answer.data if isinstance(answer.data, dict) else {}
    reading = parse_details(text, known, asked)
    details = dict(reading.details)
    for name in reversed(DETAILS):  # the country first, since a phone number may need it
        value = proposed.get(name)
        if name not in details and isinstance(value, str) and is_written_in(text, name, value):
            with suppress(ValidationError):
                details[name] = clean_detail(name, value, str((known | details).get("country", "")))
    _add_capitals(details)
    problems = {name: advice for name, advice in reading.problems.items() if name not in details}
    return replace(reading, details=details, problems=problems, unsure=False)


def is_written_in(text: str, name: str, value: str) -> bool:
    """Whether the value stands in the text as whole words, typed or dictated, and not inside an email address."""
    typed = respell(text).casefold().split()
    if name != "email_id":
        typed = [word for word in typed if "@" not in word.lstrip("@")]
    wanted = " ".join(value.casefold().split())
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", " ".join(typed)))


def _add_capitals(details: Details) -> None:
    """People chat in lower case, but the profile is read by others. The form keeps a name exactly as it is typed."""
    for name, detail in DETAILS.items():
        if detail.is_proper_name and (value := str(details.get(name, ""))).islower():
            details[name] = _INITIAL.sub(lambda letter: letter[0].upper(), value)
