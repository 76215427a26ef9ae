"""Reads settings from the environment and from files. A refusal names the setting or line, and never its value."""

import math
import os
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

BOOLEANS = dict.fromkeys(["true", "yes", "y", "on", "ok", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "off", "0"], False
)


def read_env_file(path: Path) -> None:
    """The environment wins over the file. `load_dotenv` would skip a bad line, and leave its setting at the default."""
    if not os.path.exists(path) or path.is_dir():  # noqa: PTH110  (Path.exists raises in a folder that is closed to us)
        return
    try:
        with path.open(encoding="utf-8") as file:
            lines = list(parse_stream(file))
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ImproperlyConfigured(f"{path} must be saved as UTF-8.") from None
    values = {}
    for name, value, original, is_broken in lines:
        if name and name.isidentifier() and value is not None and "\0" not in value:
            values[name] = value
        elif name or is_broken:
            blank_lines = original.string.removesuffix(original.string.lstrip()).count("\n")
            raise ImproperlyConfigured(
                f"Line {original.line + blank_lines} of {path} cannot be read. Write NAME=value, and close every quote."
            )
    for name, value in values.items():
        os.environ.setdefault(name, value)


def parse_number(kind: Callable[[str], Any], text: str) -> Any:
    if not 0 <= (number := kind(text)) < math.inf:
        raise ValueError
    return number


PARSERS: dict[type, tuple[Callable[[str], Any], str]] = {
    bool: (lambda text: BOOLEANS[text.strip().lower()], "true or false"),
    int: (partial(parse_number, int), "a whole number, 0 or more"),
    float: (partial(parse_number, float), "a number such as 1.5, 0 or more"),
    Decimal: (partial(parse_number, Decimal), "a number such as 1.5, 0 or more"),
}


class Env(environ.Env):
    """As shipped, it reads an unknown word as false, "1e3" as 13, and a secret that begins with $ as another's name."""

    def with_suffix(self, suffix: str) -> dict[str, str]:
        """By the rest of each name, in lower case."""
        return {name.removesuffix(suffix).lower(): self.str(name) for name in os.environ if name.endswith(suffix)}

    def get_value(self, var: str, cast: Any = None, default: Any = environ.Env.NOTSET, **_: Any) -> Any:
        text = os.environ.get(var)
        if text is None or (cast in PARSERS and not text):
            if default is self.NOTSET:
                raise ImproperlyConfigured(f"{var} must be set.")
            return default
        if cast is list:
            return [item.strip() for item in text.split(",") if item.strip()]
        if cast not in PARSERS:
            return self.parse_value(text, cast)
        parse, expected = PARSERS[cast]
        try:
            return parse(text)
        except (ArithmeticError, KeyError, ValueError):
            raise ImproperlyConfigured(f"{var} must be {expected}, with nothing after it.") from None
