"""Headless Chromium in a child process, driven through a pipe by the DevTools protocol. It has no network."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from core.isolation import NICENESS

Json = dict[str, Any]

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
MEGABYTES = 1024  # for each of its processes
MAX_MESSAGE_BYTES = 20_000_000

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    # No name resolves, nor does a number. What the pipe does not answer goes to a proxy that cannot be found.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-server=http://proxy.invalid",
    "--proxy-bypass-list=<-loopback>",
    # These would send UDP, which passes no proxy.
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-features=WebRtcHideLocalIpsWithMdns,MediaRouter",
    "--js-flags=--jitless",  # most attacks on a browser go through its compilers
    "--renderer-process-limit=2",
    "--blink-settings=imagesEnabled=false",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-crash-reporter",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-sync",
    "--no-first-run",
    "--no-startup-window",
]
# Chromium takes its pipe as descriptors 3 and 4, and quits when the pipe closes, as it does if the server is killed.
LAUNCHER = f'ulimit -c 0; ulimit -d {MEGABYTES * 1024}; exec nice -n {NICENESS} "$@" 3<&0 4<&0 </dev/null'


class BrowserFailed(Exception):
    """It did not start, crashed, refused a command or ran out of time."""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, PROGRAMS)), None)


class Browser:
    def __init__(self, pipe: socket.socket, ends_at: float) -> None:
        self._pipe, self._ends_at = pipe, ends_at
        self._unread = bytearray()
        self._events: deque[Json] = deque()
        self._last_id = 0

    def send(self, method: str, session: str = "", **params: Any) -> int:
        """Gives a command without waiting for its result."""
        self._last_id += 1
        message = {"id": self._last_id, "method": method, "params": params, "sessionId": session}
        with self._within(self._ends_at):
            self._pipe.sendall(json.dumps(message).encode() + b"\0")
        return self._last_id

    def call(self, method: str, session: str = "", **params: Any) -> Json:
        sent = self.send(method, session, **params)
        while (message := self._receive(self._ends_at)).get("id") != sent:
            self._events.append(message)
        if "error" in message:
            raise BrowserFailed(f"Chromium refused {method}.")
        return message["result"]

    def events(self, until: float) -> Iterator[tuple[str, Json]]:
        with suppress(BrowserFailed):  # if it has crashed, the next command says so
            while True:
                message = self._events.popleft() if self._events else self._receive(until)
                yield message.get("method", ""), message.get("params", {})

    def _receive(self, until: float) -> Json:
        while (end := self._unread.find(0)) < 0:
            with self._within(until):
                chunk = self._pipe.recv(1 << 20)
            if not chunk or len(self._unread) > MAX_MESSAGE_BYTES:
                raise BrowserFailed("Chromium quit, or said too much.")
            self._unread += chunk
        message = json.loads(self._unread[:end].decode(errors="replace"))
        del self._unread[: end + 1]
        return message

    @contextmanager
    def _within(self, until: float) -> Iterator[None]:
        if (seconds := until - time.monotonic()) <= 0:
            raise BrowserFailed("Chromium took too long.")
        self._pipe.settimeout(seconds)
        try:
            yield
        except OSError as error:
            raise BrowserFailed("Chromium quit, or took too long.") from error


@contextmanager
def open_browser(program: str, ends_at: float, *, is_sandboxed: bool) -> Iterator[Browser]:
    """With a new profile and none of the server's environment. Where its sandbox cannot work, it does not start."""
    pipe, far_end = socket.socketpair()
    with pipe, tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True) as folder:
        flags = [*FLAGS, f"--user-data-dir={folder}", *([] if is_sandboxed else ["--no-sandbox"])]
        with far_end:
            process = subprocess.Popen(
                ["/bin/sh", "-c", LAUNCHER, "sh", program, *flags],
                env={"HOME": folder, "TMPDIR": folder, "PATH": os.defpath},
                cwd=folder,
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        try:
            yield Browser(pipe, ends_at)
        finally:
            with process, suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
