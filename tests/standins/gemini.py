"""Gemini's Interactions API.

gemini.reply({"city": "Pune"}, when=wants_json)
gemini.reply("Acme roasts ", gate, "coffee.", when=searches, cite={"Acme roasts coffee.": "acme.example"})
gemini.reply("Welcome!", when="some words in the request")
gemini.refuse(429, "quota_exceeded")
"""

import json
import threading
from dataclasses import dataclass, field, replace

from tests.standins.server import Drop, Response, StandIn

API_KEY = "AQ.stand-in-key"
REDIRECT = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/"
SUGGESTIONS = '<style>.chip{color:#1a73e8}</style><div class="chip">Search</div>'
USAGE = {"total_input_tokens": 20, "total_output_tokens": 15, "total_thought_tokens": 30, "total_tokens": 65}
DROP = object()


def searches(request):
    return {"type": "google_search"} in request.json.get("tools", [])


def wants_json(request):
    return "response_format" in request.json


def streams(request):
    return bool(request.json.get("stream"))


def event(event_type, **members):
    data = json.dumps({"event_type": event_type, **members}, ensure_ascii=False)
    return f"event: {event_type}\ndata: {data}\n\n".encode()


def error_event(code):
    return event("error", error={"code": code, "message": ""})


def error(code):
    return {"error": {"code": code, "message": "Refused by the stand-in."}}


def quoting(request, quote, cited=None):
    """Cites the first source that has the quote, or the one that has the words `cited`."""
    sources = json.loads(request.json["input"])["sources"]
    number = next(source["number"] for source in sources if (cited or quote.split("…")[0]) in source["text"])
    return {"source": number, "quote": quote}


def profile_line(section, text, *quotes, cited=None, opening=False):
    return lambda request: {
        "section": section,
        "opening": opening,
        "quotes": [quoting(request, quote, cited) for quote in quotes],
        "text": text,
    }


def profile_of(*lines, between=()):
    """The chunks of a written profile. Each line is cut in two, with the chunks `between` in the gap."""
    chunks = ['{"lines": [']
    for at, line in enumerate(lines):
        chunks += [
            lambda request, line=line, at=at: ", " * bool(at) + json.dumps(line(request))[:30],
            *between,
            lambda request, line=line: json.dumps(line(request))[30:],
        ]
    return [*chunks, "]}"]


@dataclass
class Script:
    chunks: list
    when: object
    times: int | None
    status: str | None
    cite: dict
    queries: list
    annotations: list = field(default_factory=list)

    def matches(self, request):
        if self.times == 0:
            return False
        if isinstance(self.when, str):
            return self.when in f"{request.json.get('system_instruction', '')}\n{request.json['input']}"
        return self.when(request)

    @property
    def text(self):
        return "".join(chunk for chunk in self.chunks if isinstance(chunk, str))

    def citations(self):
        found = []
        for passage, domain in self.cite.items():
            start = self.text.encode().index(passage.encode())
            offsets = {"end_index": start + len(passage.encode())} | ({"start_index": start} if start else {})
            found.append({"type": "url_citation", "url": REDIRECT + domain, "title": domain, **offsets})
        return found + self.annotations

    def search_steps(self):
        if not self.queries:
            return []
        return [
            ({"type": "google_search_call", "id": "c1"}, {"arguments": {"queries": self.queries}}),
            ({"type": "google_search_result", "call_id": "c1"}, {"result": [{"search_suggestions": SUGGESTIONS}]}),
        ]

    def ending(self):
        tools = [{"type": "google_search", "count": len(self.queries)}] if self.queries else []
        return {"id": "i1", "status": self.status, "usage": USAGE | {"grounding_tool_count": tools}}


class GeminiStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.unknown_models = set()
        self.hung_up = threading.Event()  # set when a client closes a stream that is still being written
        self._scripts = []

    def reply(self, *chunks, when="", times=None, status="completed", cite=None, queries=None, annotations=()):
        """Answer requests that hold the text `when`, or that the function `when` accepts. The newest match wins.

        A chunk is text, a dict or list (sent as JSON text), a number of seconds to wait, a threading.Event to wait
        for, bytes to put in the stream as they are, DROP, or a function that makes one of these from the request.
        `cite` maps a passage to its source's domain. `status=None` ends the stream without completing it.
        """
        chunks = [json.dumps(chunk) if isinstance(chunk, dict | list) else chunk for chunk in chunks]
        if queries is None:
            queries = list(dict.fromkeys(cite.values())) if cite else []
        self._scripts.insert(0, Script(chunks, when, times, status, cite or {}, queries, list(annotations)))

    def refuse(self, status, code, **options):
        self.fail(status, error(code), **options)

    def answer(self, request):
        if (request.method, request.path) != ("POST", "/v1/interactions"):
            return Response(error("not_found"), 404)
        if request.headers["x-goog-api-key"] != API_KEY:
            return Response(error("authentication"), 401)
        if request.json["model"] in self.unknown_models:
            return Response(error("model_not_found"), 404)
        script = next((script for script in self._scripts if script.matches(request)), None)
        if script is None:
            return Response(error("invalid_request"), 400)
        if script.times:
            script.times -= 1
        script = replace(script, chunks=[chunk(request) if callable(chunk) else chunk for chunk in script.chunks])
        if streams(request):
            return Response(self._stream(script), headers={"Content-Type": "text/event-stream"})
        return Response(self._whole(script))

    def _play(self, script):
        for chunk in script.chunks:
            if chunk is DROP or self.closed.is_set():
                raise Drop
            if isinstance(chunk, threading.Event):
                while not (chunk.wait(0.01) or self.closed.is_set()):
                    pass
            elif isinstance(chunk, int | float):
                self.closed.wait(chunk)
            else:
                yield chunk

    def _whole(self, script):
        text = "".join(self._play(script))
        steps = [step | body for step, body in script.search_steps()]
        if text:
            content = [{"type": "text", "text": text, "annotations": script.citations()}]
            steps.append({"type": "model_output", "content": content})
        yield json.dumps(script.ending() | {"steps": steps}).encode()

    def _stream(self, script):
        try:
            yield from self._events(script)
        except GeneratorExit:
            self.hung_up.set()
            raise

    def _events(self, script):
        yield event("interaction.created", interaction={"id": "i1", "status": "in_progress"})
        yield event("interaction.status_update", interaction_id="i1", status="in_progress")
        steps = [(step, {"type": step["type"], **body}) for step, body in script.search_steps()]
        steps.append(({"type": "thought"}, {"type": "thought_summary", "content": {"type": "text", "text": "Hmm."}}))
        for index, (step, delta) in enumerate(steps):
            yield event("step.start", index=index, step=step)
            yield event("step.delta", index=index, delta=delta)
            yield event("step.stop", index=index)

        index = len(steps)
        yield event("step.start", index=index, step={"type": "model_output"})
        for chunk in self._play(script):
            is_raw = isinstance(chunk, bytes)
            yield chunk if is_raw else event("step.delta", index=index, delta={"type": "text", "text": chunk})
        if script.status is None:
            return
        if annotations := script.citations():
            yield event("step.delta", index=index, delta={"type": "text_annotation_delta", "annotations": annotations})
        yield event("step.stop", index=index)
        yield event("interaction.completed", interaction=script.ending())
        yield b"event: done\ndata: [DONE]\n\n"
