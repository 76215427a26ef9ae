"""Staff and sources write freely, and may name whoever answered. The candidate must not read those names."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from bgv.models import Evidence, SourceRequest, Task

SHORTEST_NAME = 4  # letters, for one word of a name: shorter ones are mostly initials and titles


def name_hider(task: Task) -> Callable[[str], str]:
    """A function that takes the names, emails and phones of this task's sources out of a text."""
    answers = Evidence.objects.filter(about__task=task, method__in=Evidence.FROM_SOURCES)
    checks = list(task.checks)
    contacts = [asdict(contact) for check in checks if (contact := check.type.contact(check))]
    written_to = SourceRequest.objects.filter(about__task=task).values("email")
    people: list[Mapping[str, Any]] = [*answers.values_list("given_by", flat=True), *contacts, *written_to]
    whole = {each[part] for each in people for part in ("name", "email", "phone") if each.get(part)}
    words = {word for each in people for word in each.get("name", "").split() if len(word) >= SHORTEST_NAME}
    # One word counts only with its capital, since it may be an ordinary one too.
    patterns = {f"(?i:{re.escape(each)})" for each in whole} | {re.escape(each.capitalize()) for each in words}
    # What the candidate stated is no secret from them: their own surname, say, or the employer's name.
    stated = " ".join([task.name, *(shown for check in checks for *_field, shown in check.type.claim_rows(check))])
    secret = [each for each in patterns if not as_whole_words([f"(?i:{each})"]).search(stated)]
    names = as_whole_words(sorted(secret, key=len, reverse=True))
    return (lambda text: names.sub(_("[name withheld]"), text)) if secret else str


def as_whole_words(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)")
