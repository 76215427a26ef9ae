"""Reads JSON-LD, in which any value may be missing, a string, an object or a list of either."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from onboarding.website.blocks import tidy

MAX_ENTITIES = 200
MAX_SCRIPT_CHARACTERS = 200_000
MAX_VALUES = 50
MAX_VALUE_CHARACTERS = 1000


@dataclass(frozen=True)
class Entity:
    data: dict[str, Any]

    def is_a(self, *types: str) -> bool:
        return any(name in types for name in self.texts("@type"))

    def texts(self, key: str) -> list[str]:
        """A property's values as plain text. An object stands for its name."""
        names = (child.data.get("name") for child in self.children(key))
        return [text for name in names if isinstance(name, str | int) and (text := _plain(str(name)))]

    def text(self, key: str) -> str:
        return next(iter(self.texts(key)), "")

    def children(self, key: str) -> list["Entity"]:
        """A property's values as objects. Plain text stands for an object of that name."""
        return [Entity(value if isinstance(value, dict) else {"name": value}) for value in _as_list(self.data.get(key))]


def read_entities(scripts: Iterable[str]) -> list[Entity]:
    """What the page itself describes. Things nested in those, such as a review's author, are left where they are."""
    return list(islice(chain.from_iterable(map(_entities_in, scripts)), MAX_ENTITIES))


def _entities_in(script: str) -> Iterator[Entity]:
    with suppress(ValueError, RecursionError):
        for entity in Entity({"top": json.loads(script[:MAX_SCRIPT_CHARACTERS], strict=False)}).children("top"):
            yield from (entity, *entity.children("@graph"))


def _as_list(value: Any) -> list[Any]:
    return value[:MAX_VALUES] if isinstance(value, list) else [value]


def _plain(markup: str) -> str:
    return tidy(re.sub(r"<[^<>]*>", " ", html.unescape(markup[:MAX_VALUE_CHARACTERS])))
