"""Reads JSON-LD, in which any value may be missing, a string, an object or a list of either."""

import html
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from onboarding.website.blocks import tidy

MAX_ENTITIES = 200
MAX_VALUES = 50
MAX_VALUE_CHARACTERS = 1000


@dataclass(frozen=True)
class Entity:
    data: dict[str, Any]

    def is_a(self, *types: str) -> bool:
        return any(name in types for name in self.texts("@type"))

    def texts(self, key: str) -> list[str]:
        """A property's values as plain text. An object stands for its name."""
        values = (value.get("name") if isinstance(value, dict) else value for value in _as_list(self.data.get(key)))
        return [text for value in values if type(value) in (str, int) and (text := _plain(str(value)))]

    def text(self, key: str) -> str:
        return next(iter(self.texts(key)), "")

    def children(self, key: str) -> list["Entity"]:
        return [Entity(value) for value in _as_list(self.data.get(key)) if isinstance(value, dict)]


def read_entities(scripts: Iterable[str]) -> list[Entity]:
    """What the page itself describes. Things nested in those, such as a review's author, are left where they are."""
    entities = []
    for script in scripts:
        with suppress(ValueError, RecursionError):
            for entity in Entity({"top": json.loads(script, strict=False)}).children("top"):
                entities += [entity, *entity.children("@graph")]
    return entities[:MAX_ENTITIES]


def _as_list(value: Any) -> list[Any]:
    return value[:MAX_VALUES] if isinstance(value, list) else [value]


def _plain(markup: str) -> str:
    return tidy(re.sub(r"<[^<>]*>", " ", html.unescape(markup[:MAX_VALUE_CHARACTERS])))
