"""Typed views of `Conversation.memory`: the working notes that are saved with a turn, and that no client sees."""

from inspect import get_annotations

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
