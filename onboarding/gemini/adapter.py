"""The Gemini client: the Interactions API, with nothing stored at Google and a deadline on every call."""

import json
import logging
import random
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from onboarding.gemini.results import GeminiError, Reason, Result, Usage
from onboarding.gemini.wire import Fault, Json, Reply

logger = logging.getLogger(__name__)

ATTEMPTS = 3
RETRYABLE = {Reason.UNAVAILABLE, Reason.RATE_LIMITED}


@dataclass(frozen=True)
class Prompt:
    model: str
    input: str
    system: str = ""
    thinking_level: str = "low"  # the lowest that every current model accepts
    max_output_tokens: int = 8192  # thinking counts against it
    timeout: float = 60  # seconds for the whole call, retries included


class Gemini:
    """Keep one for the process, and share it between threads. Every call raises GeminiError when it fails."""

    def __init__(self, api_key: str, base_url: str = "", *, first_wait: float = 0.5) -> None:
        self._api_key = api_key
        self._base_url = base_url
        self._first_wait = first_wait
        self._client: Any = None
        self._lock = threading.Lock()

    def text(self, prompt: Prompt) -> Result:
        return self._call(prompt, {})

    def structured(self, prompt: Prompt, schema: Json) -> Result:
        """Ask for JSON, parsed into the result's `data`. Never with Search: asked for JSON, the model skips it."""
        result = self._call(prompt, _json_format(schema))
        try:
            return replace(result, data=json.loads(result.text))
        except ValueError:
            raise GeminiError(Reason.NOT_JSON, result.usage) from None

    def stream(
        self, prompt: Prompt, on_text: Callable[[str], object], *, search: bool = False, schema: Json | None = None
    ) -> Result:
        """Give each new piece of text to `on_text`. Whatever that raises closes the stream and reaches the caller."""
        tools = {"tools": [{"type": "google_search"}]} if search else {}
        return self._call(prompt, _json_format(schema) if schema else tools, on_text)

    def _call(self, prompt: Prompt, options: Json, on_text: Callable[[str], object] | None = None) -> Result:
        interactions = self._interactions()
        deadline = time.monotonic() + prompt.timeout
        spent = Usage()
        attempt = 1
        while True:
            reply = Reply()
            request = _request(prompt) | options | {"timeout": max(deadline - time.monotonic(), 0.01)}
            try:
                if on_text:
                    _read_stream(interactions, request, reply, on_text)
                else:
                    with _sdk_faults():
                        reply.add_interaction(_as_json(interactions.create(**request)))
                return replace(reply.result(), usage=spent + reply.usage)
            except Fault as fault:
                spent += reply.usage
                left = deadline - time.monotonic()
                wait = fault.retry_after or self._first_wait * 2 ** (attempt - 1) * random.uniform(1, 1.5)
                # Once text has been delivered, a second attempt would say it again in other words.
                reason = Reason.CUT_OFF if reply.text and fault.reason in RETRYABLE else fault.reason
                if reason not in RETRYABLE or attempt == ATTEMPTS or wait >= left:
                    raise GeminiError(reason if left > 0 else Reason.TIMED_OUT, spent) from None
            time.sleep(wait)
            attempt += 1

    def _interactions(self) -> Any:
        if not (self._api_key and self._api_key.isascii()):  # it could not be sent as a header
            raise GeminiError(Reason.BAD_KEY, Usage())
        with self._lock:
            if self._client is None:
                from google import genai

                from onboarding.gemini.http import check_response, set_deadline

                options: Any = {
                    "base_url": self._base_url or None,
                    "retry_options": {"attempts": 1},  # the SDK would retry a spent quota too
                    "client_args": {"event_hooks": {"request": [set_deadline], "response": [check_response]}},
                }
                self._client = genai.Client(api_key=self._api_key, vertexai=False, http_options=options)
            return self._client.interactions


def _json_format(schema: Json) -> Json:
    return {"response_format": {"type": "text", "mime_type": "application/json", "schema": schema}}


def _request(prompt: Prompt) -> Json:
    request = {
        "model": prompt.model,
        "input": prompt.input,
        "generation_config": {"thinking_level": prompt.thinking_level, "max_output_tokens": prompt.max_output_tokens},
        "store": False,
        "automatic_continuation": False,  # each continuation is another billed request
    }
    return request | ({"system_instruction": prompt.system} if prompt.system else {})


def _read_stream(interactions: Any, request: Json, reply: Reply, on_text: Callable[[str], object]) -> None:
    with closing(_events(interactions, request)) as events:
        for event in events:
            delivered = len(reply.text)
            reply.add_event(event)
            if text := reply.text[delivered:]:
                on_text(text)
            if reply.status:
                return


def _events(interactions: Any, request: Json) -> Generator[Json, None, None]:
    """A generator, so that what the caller's `on_text` raises is never taken for a fault of the SDK's."""
    with _sdk_faults(), interactions.create(**request, stream=True) as stream:
        yield from map(_as_json, stream)


def _as_json(parsed: Any) -> Json:
    """Without its nulls. What the SDK cannot parse, such as half an event, it hands over as it came: that is empty."""
    text = parsed.model_dump_json(warnings=False) if hasattr(parsed, "model_dump_json") else "{}"
    return json.loads(text, object_hook=lambda members: {k: v for k, v in members.items() if v is not None})


@contextmanager
def _sdk_faults() -> Iterator[None]:
    """The SDK's errors have no public names. Refusals arrive as Fault, so the rest are broken or unreadable replies."""
    try:
        yield
    except Fault:
        raise
    except Exception as error:
        logger.info("The Gemini SDK raised %s.", type(error).__name__)  # its message may quote the reply
        raise Fault(Reason.UNAVAILABLE) from None
