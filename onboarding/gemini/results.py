"""What a call to Gemini gives back, whether it works or fails."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from operator import add
from typing import Any

from core.errors import ServiceError


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0  # with thinking, which is billed as output
    searches: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(add, astuple(self), astuple(other)))


@dataclass(frozen=True)
class Citation:
    """A source for `text[start:end]`. Google's terms forbid resolving the URL or changing it."""

    url: str
    title: str
    start: int
    end: int


@dataclass(frozen=True)
class Result:
    text: str
    usage: Usage
    citations: tuple[Citation, ...] = ()
    suggestions_html: str = ""  # Google's Search Suggestions, to be shown untouched
    data: Any = None  # the parsed text of a structured call; its values still need validating


class Reason(StrEnum):
    UNAVAILABLE = "unavailable"
    RATE_LIMITED = "rate_limited"
    TIMED_OUT = "timed_out"
    QUOTA_SPENT = "quota_spent"
    NO_BILLING = "no_billing"
    BAD_KEY = "bad_key"
    UNKNOWN_MODEL = "unknown_model"
    BAD_REQUEST = "bad_request"
    BLOCKED = "blocked"
    EMPTY = "empty"
    CUT_OFF = "cut_off"
    NOT_JSON = "not_json"


class GeminiError(ServiceError):
    """A call that failed for good: whatever retry could help has been made. `usage` is what it still cost."""

    def __init__(self, reason: Reason, usage: Usage) -> None:
        super().__init__(f"Gemini failed: {reason}")
        self.reason = reason
        self.usage = usage
