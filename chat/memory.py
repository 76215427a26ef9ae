"""Typed views of `Conversation.memory`: the working notes that are saved with a turn, and that no client sees."""

from collections.abc import Mapping, Sequence
from inspect import get_annotations
from typing import Any, NotRequired, TypedDict

from chat.models import Conversation


class Memory:
    """A subclass declares each note as an annotated attribute with an immutable default, which is not stored."""

    def __init__(self, conversation: Conversation) -> None:
        object.__setattr__(self, "__dict__", conversation.memory)  # so each attribute is a key of the stored JSON

    def __setattr__(self, name: str, value: object) -> None:
        if value == getattr(type(self), name):
            vars(self).pop(name, None)
        else:
            vars(self)[name] = value

    def clear(self) -> None:
        """Forgets this record's notes, and leaves those of other records."""
        for name in get_annotations(type(self)):
            vars(self).pop(name, None)


class Confirming(TypedDict):
    command: str
    after_seq: int
    text: NotRequired[str]  # the question as it was asked


class ChatMemory(Memory):
    """The chat's own notes, whichever agent is in charge."""

    buttons: Mapping[str, Sequence[Any]] = {}  # the latest question's action and data, by label
    confirming: Confirming | None = None  # a cancellation or restart that awaits a yes
    guessed_after: int = 0  # the last message before the chat offered a guess
    choices: Sequence[Sequence[Any]] = ()  # the action and data of each likely meaning, when the chat was unsure
    choices_after: int = 0  # the message that it was unsure of
    asked_aside: int = 0  # the latest typed message, if it asked about a topic
    unsaid: Sequence[dict[str, Any]] = ()  # replies held back while staff have the conversation
    opened: Sequence[str] = ()  # the conversations that this one began
    languages_seen: Sequence[str] = ()  # offered or left, so not offered again
    former_visitor: str = ""  # the browser that lost it

    @property
    def offered(self) -> dict[str, Any]:
        """The data of the latest question's buttons, by action."""
        return dict(map(tuple, self.buttons.values()))
