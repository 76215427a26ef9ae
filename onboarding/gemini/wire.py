"""Reading the Interactions API's replies. Every member is optional, and unknown ones are skipped."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from onboarding.gemini.results import Citation, Reason, Result, Usage

Json = dict[str, Any]

CODES = {
    "authentication": Reason.BAD_KEY,
    "permission_denied": Reason.BAD_KEY,
    "model_not_found": Reason.UNKNOWN_MODEL,
    "quota_exceeded": Reason.QUOTA_SPENT,
    "rate_limit_exceeded": Reason.RATE_LIMITED,
    "payment_required": Reason.NO_BILLING,
    "failed_precondition": Reason.NO_BILLING,
    "invalid_request": Reason.BAD_REQUEST,
    "parameter_unknown": Reason.BAD_REQUEST,
    "out_of_range": Reason.BAD_REQUEST,
} | dict.fromkeys(
    ["blocklist", "content_blocked", "jailbreak", "language", "prohibited_content", "recitation", "safety", "spii"],
    Reason.BLOCKED,
)
# Google's older error bodies, which may come inside a list, name these outside their code.
MARKS = {"PerDay": Reason.QUOTA_SPENT, "API_KEY_INVALID": Reason.BAD_KEY, "FAILED_PRECONDITION": Reason.NO_BILLING}
STATUSES = {
    401: Reason.BAD_KEY,
    402: Reason.NO_BILLING,
    403: Reason.BAD_KEY,
    404: Reason.UNKNOWN_MODEL,
    408: Reason.UNAVAILABLE,
    409: Reason.UNAVAILABLE,
    429: Reason.RATE_LIMITED,
}
_CODE = re.compile(r'"code":\s*"?(\w{1,40})')


class Fault(Exception):
    """One attempt failed."""

    def __init__(self, reason: Reason, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.retry_after = retry_after


def reason_for(error: str, status: int = 200) -> Reason:
    """`error` is JSON text. Inside a stream the status is 200, and an older error gives the real one as its code."""
    for mark, reason in MARKS.items():
        if mark in error:
            return reason
    codes = _CODE.findall(error)
    if known := [CODES[code] for code in codes if code in CODES]:
        return known[0]
    status = next(map(int, filter(str.isdecimal, codes)), 0) if status == 200 else status
    return STATUSES.get(status, Reason.BAD_REQUEST if 400 <= status < 500 else Reason.UNAVAILABLE)


@dataclass
class Reply:
    """One attempt's reply, gathered from a stream's events or from a whole interaction."""

    text: str = ""
    usage: Usage = field(default_factory=Usage)
    status: str = ""
    errors: list[Json] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    # Each annotation, with the byte at which its block of text begins.
    annotations: list[tuple[int, Json]] = field(default_factory=list)
    block_start: int = 0

    def add_event(self, event: Json) -> None:
        match event.get("event_type"):
            case "step.start":
                self._add_step(event.get("step", {}))
            case "step.delta":
                self._add_part(event.get("delta", {}))
            case "interaction.completed":
                self._finish(event.get("interaction", {}))
            case "error":
                raise Fault(reason_for(json.dumps(event)))

    def add_interaction(self, interaction: Json) -> None:
        for step in interaction.get("steps", []):
            self._add_step(step)
        self._finish(interaction)

    def result(self) -> Result:
        """The reply, if it is whole. The SDK raises nothing for one that is blocked, empty or cut off."""
        if self.status == "failed":
            raise Fault(reason_for(json.dumps(self.errors)) if self.errors else Reason.BLOCKED)
        if not self.status and not self.text:
            raise Fault(Reason.UNAVAILABLE)
        if self.status != "completed":
            raise Fault(Reason.CUT_OFF)
        if not self.text.strip():
            raise Fault(Reason.EMPTY)
        return Result(
            text=self.text,
            usage=self.usage,
            citations=tuple(dict.fromkeys(self._citations())),
            suggestions_html="".join(dict.fromkeys(self.suggestions)),
        )

    def _add_step(self, step: Json) -> None:
        if step.get("type") != "model_output":
            self._add_part(step)
            return
        for block in step.get("content") or [{}]:
            self.block_start = len(self.text.encode())
            self._add_part(block)

    def _add_part(self, part: Json) -> None:
        match part.get("type"):
            case "text" | "text_annotation_delta":
                self.text += part.get("text", "")
                self.annotations += [(self.block_start, note) for note in part.get("annotations", [])]
            case "google_search_call":
                # A stream that breaks never reports its usage, but these searches are billed.
                self.usage += Usage(searches=len(part.get("arguments", {}).get("queries", [])))
            case "google_search_result":
                self.suggestions += [result.get("search_suggestions", "") for result in part.get("result", [])]

    def _finish(self, interaction: Json) -> None:
        self.status = interaction.get("status", "")
        self.errors = interaction.get("errors", [])
        usage = interaction.get("usage", {})
        tools = usage.get("grounding_tool_count", [])
        searches = sum(tool.get("count", 0) for tool in tools if tool.get("type") == "google_search")
        self.usage = Usage(
            input_tokens=usage.get("total_input_tokens", 0),
            output_tokens=usage.get("total_output_tokens", 0) + usage.get("total_thought_tokens", 0),
            searches=searches or self.usage.searches,
        )

    def _citations(self) -> Iterator[Citation]:
        """Google counts UTF-8 bytes and Python counts characters. A citation outside the text is left out."""
        encoded = self.text.encode()
        for block_start, note in self.annotations:
            start, end = (block_start + note.get(key, 0) for key in ("start_index", "end_index"))
            url = note.get("url", "")
            if url.startswith(("https://", "http://")) and block_start <= start < end <= len(encoded):
                start, end = (len(encoded[:offset].decode(errors="ignore")) for offset in (start, end))
                yield Citation(url, note.get("title", ""), start, end)
