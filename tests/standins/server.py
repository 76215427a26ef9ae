"""The base of every stand-in: a threaded HTTP server on loopback that records requests and can be told to fail."""

import json
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body or "{}")


@dataclass
class Response:
    """A body of bytes is sent as it is, an iterator of bytes is streamed, and anything else becomes JSON."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Webhook:
    """What a service would post to us. The test delivers it, as often and as late as it likes."""

    body: bytes
    headers: dict


class Drop(Exception):
    """Raised while answering, to close the connection there and then."""


class StandIn:
    """Use as a context manager. Subclasses write `answer`; each scripted fault takes one request, in order."""

    def __init__(self):
        self.requests = []
        self.lock = threading.RLock()
        self.closed = threading.Event()
        self._faults = deque()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *exc_info):
        self.close()

    def close(self):
        """Stop listening, so that connections are refused."""
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        raise NotImplementedError

    def fail(self, status, body=b"", *, headers=None, times=1):
        """Give this answer without doing the work."""
        self._faults.extend([lambda request: Response(body, status, headers or {})] * times)

    def hang(self, *, times=1):
        """Neither do the work nor answer."""

        def fault(request):
            self.closed.wait()
            raise Drop

        self._faults.extend([fault] * times)

    def drop_answer(self, *, times=1):
        """Do the work, then close the connection without a word."""

        def fault(request):
            self._work(request)
            raise Drop

        self._faults.extend([fault] * times)

    def serve(self, request):
        with self.lock:
            self.requests.append(request)
            respond = self._faults.popleft() if self._faults else self._work
        return respond(request)

    def _work(self, request):
        with self.lock:
            return self.answer(request)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.close_connection = True
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
        with suppress(Drop, ConnectionError):
            self._send(self.server.stand_in.serve(request))

    def do_GET(self):
        self.do_POST()

    def _send(self, response):
        body = response.body
        if not isinstance(body, Iterator):
            body = [body if isinstance(body, bytes) else json.dumps(body).encode()]
        self.send_response(response.status)
        headers = {"Content-Type": "application/json", "Transfer-Encoding": "chunked", "Connection": "close"}
        for name, value in (headers | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in filter(None, body):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *args):
        pass
