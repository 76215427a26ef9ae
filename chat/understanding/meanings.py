"""What a message can mean."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django_stubs_ext import StrOrPromise


class Kind(StrEnum):
    DETAIL = "detail"
    ACTION = "action"
    COMMAND = "command"
    AGENT = "agent"
    TOPIC = "topic"
    LANGUAGE = "language"
    SMALL_TALK = "small_talk"
    UNSURE = "unsure"
    UNKNOWN = "unknown"


class Command(StrEnum):
    HELP = "help"
    STATUS = "status"
    CANCEL = "cancel"
    RESTART = "restart"
    STOP = "stop"
    HUMAN = "human"


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    name: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)  # an action's form data, or what was read of a detail
    is_guess: bool = False  # so it is offered as a button, and not done
    label: StrOrPromise = ""  # for its button, where an action's data says more than the action does
    candidates: tuple[Meaning, ...] = ()  # when unsure

    def __str__(self) -> str:
        """As `understood` lists it."""
        return f"{self.kind}:{self.name}" if self.name and self.kind != Kind.SMALL_TALK else str(self.kind)


@dataclass(frozen=True)
class Option:
    """A meaning that the current step accepts."""

    meaning: Meaning
    examples: Collection[str]  # the matcher's labels for it
    is_weighty: bool = False
    words_field: str = ""  # for an open question: the field of `data` that takes the message itself
