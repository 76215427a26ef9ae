"""InputParserAgent: text to details. `onboarding.parsing` reads first, and Gemini gets what that is unsure of."""

import re
from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import ValidationError

from core.models import Job
from onboarding.details import DETAILS, Details, clean_detail
from onboarding.gemini import calls
from onboarding.parsing import Reading, parse_details
from onboarding.parsing.spelling import respell

SCHEMA = {"type": "object", "properties": {name: {"type": "string"} for name in DETAILS}, "additionalProperties": False}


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
    problems = {name: advice for name, advice in reading.problems.items() if name not in details}
    return replace(reading, details=details, problems=problems, unsure=False)


def is_written_in(text: str, name: str, value: str) -> bool:
    """Whether the value stands in the text as whole words, typed or dictated, and not inside an email address."""
    words = respell(text).casefold().split()
    if name != "email_id":
        words = [word for word in words if "@" not in word.lstrip("@")]
    wanted = " ".join(value.casefold().split())
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", " ".join(words)))
