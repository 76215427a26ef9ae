"""A company's website on loopback. Reading it needs OUTBOUND_ALLOW_LOOPBACK.

with Website() as site:     # the invented company below; Website(EMPTY) and Website(ALL_JAVASCRIPT) have no text
    site.delay = 0.5        # slow
    site.hold()             # no answers until site.release(); site.requested.wait() tells when one is waiting
    site.down = True        # hangs up on every request
    site.pages["/"] = redirect("/elsewhere")
"""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template

COMPANY_NAME = "Kaveri Coldchain"
FOLDER = Path(__file__).with_name("company_site")

EMPTY = {"/": ""}
ALL_JAVASCRIPT = {
    "/": """<!doctype html><title>Kaveri Coldchain</title><script src="/app.js"></script>
            <noscript>You need to enable JavaScript to run this app.</noscript><div id="root">Loading…</div>"""
}


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=lambda: {"Content-Type": "text/html; charset=utf-8"})


@dataclass
class Drip:
    """Raw bytes, and then one more byte at a time for as long as anyone listens."""

    start: bytes


@dataclass
class Request:
    method: str
    path: str
    headers: Message
    body: bytes


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


def company_pages():
    layout = Template((FOLDER / "layout.html").read_text("utf-8"))
    pages = {
        f"/{file.stem}".removesuffix("index"): layout.substitute(content=file.read_text("utf-8"))
        for file in (FOLDER / "pages").iterdir()
    }
    return {**pages, "/robots.txt": "User-agent: *\nDisallow: /portal\n"}


class Website:
    """Serves `pages`, a dictionary from path to HTML, Reply or Drip, and records the `requests`."""

    def __init__(self, pages=None):
        self.pages = company_pages() if pages is None else dict(pages)
        self.requests = []
        self.requested = threading.Event()
        self.delay = 0
        self.down = False
        self._held_paths = ()
        self._released = threading.Event()
        self._released.set()
        self._closed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self._server.website = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._closed.set()
        self.release()
        self._server.shutdown()
        self._server.server_close()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def hold(self, *paths):
        """Keep requests for these paths, or for all, waiting until release()."""
        self._held_paths = paths
        self._released.clear()

    def release(self):
        self._released.set()

    def answer(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        self.requests.append(Request(handler.command, handler.path, handler.headers, body))
        self.requested.set()
        if not self._held_paths or handler.path in self._held_paths:
            self._released.wait()
        self._closed.wait(self.delay)
        if self.down:
            return
        match self.pages.get(handler.path, Reply(b"Not found", 404)):
            case Drip(start):
                handler.wfile.write(start)
                while not self._closed.wait(0.02):
                    handler.wfile.write(b"a")
            case str(html):
                handler.reply(Reply(html.encode()))
            case reply:
                handler.reply(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):  # readers give up, and get killed
            self.server.website.answer(self)

    def do_POST(self):
        self.do_GET()

    def reply(self, reply):
        self.send_response(reply.status)
        for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *args):
        pass
