import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from json import dumps
from time import perf_counter
from urllib.parse import urlsplit

from benchmarks.waits.tools import Figures, fresh_server, mean_turn_ms, resident_kb
from tests.live import RemotePerson
from tests.onboarding.founders import details_for
from tests.standins.gemini import API_KEY, GeminiStandIn, searches

STREAMS, CONVERSATIONS = 5000, 500
TURNS = 10_000  # enough to span a round of keep-alives
RESEARCHES, CHUNKS, SECONDS = 50, 50, 20


def idle_streams() -> Figures:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with fresh_server() as server, ExitStack() as streams:
        listeners = [RemotePerson(server, "onboarding") for _ in range(CONVERSATIONS)]
        turn_ms, memory = mean_turn_ms(RemotePerson(server, "onboarding"), TURNS), resident_kb(server)
        for person in listeners * (STREAMS // CONVERSATIONS):
            streams.enter_context(open_stream(person))
        return {
            "kb_each": (resident_kb(server) - memory) / STREAMS,
            "turn_ms_alone": turn_ms,
            "turn_ms_beside": mean_turn_ms(RemotePerson(server, "onboarding"), TURNS),
        }


def open_stream(person: RemotePerson) -> socket.socket:
    stream = socket.create_connection(("127.0.0.1", urlsplit(person.server.url).port))
    request = f"GET {person.url}events/ HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {person.token}\r\n\r\n"
    stream.sendall(request.encode())
    received = b""
    while b"event: message" not in received:
        received += stream.recv(4096)
    return stream


def researches_at_once() -> Figures:
    with GeminiStandIn() as google, fresh_server(GEMINI_API_KEY=API_KEY, GOOGLE_GEMINI_BASE_URL=google.url) as server:

        def research(chunk: str) -> tuple[float, float]:
            google.reply(*[SECONDS / CHUNKS, chunk] * CHUNKS, when=searches)
            people = [RemotePerson(server, "onboarding", details_for()) for _ in range(RESEARCHES)]
            with ThreadPoolExecutor(RESEARCHES) as pool:
                seconds, sent = zip(*pool.map(follow_research, people), strict=True)
            return max(seconds) / SECONDS, max(sent) / (len(chunk) * CHUNKS)

        sentence = "Kaveri builds solar cold rooms for farmers in the south. "
        (usual, usual_bytes), (large, large_bytes) = research(sentence), research(sentence * 10)
    return {
        "slowest_over_stand_in": usual,
        "slowest_over_stand_in_10x_text": large,
        "bytes_for_each_character": usual_bytes,
        "bytes_for_each_character_10x_text": large_bytes,
    }


def follow_research(person: RemotePerson) -> tuple[float, int]:
    with person.listens() as events:
        started, sent = perf_counter(), 0
        person.says("yes")
        for name, _, data in events:
            assert name != "research_error"
            sent += len(dumps(data)) if name.startswith("research") else 0
            if name == "research_complete":
                break
        return perf_counter() - started, sent
