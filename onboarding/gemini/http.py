"""Hooks for the SDK's HTTP client. They add what the SDK lacks: public errors, and a deadline for a whole reply."""

import re
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from httpx2 import Request, Response, SyncByteStream, TransportError

from core.adapters import retry_after
from onboarding.gemini.wire import Fault, reason_for

_BARE_ERROR = re.compile(rb'^\[?\s{0,20}\{\s*"error".*', re.MULTILINE | re.DOTALL)


def set_deadline(request: Request) -> None:
    """The timeout itself limits only each silence, so a reply that trickles could run for ever."""
    request.extensions["deadline"] = time.monotonic() + request.extensions["timeout"]["read"]
    request.headers["Accept-Encoding"] = "identity"  # `_Body` sees the bytes before they are decompressed


def check_response(response: Response) -> None:
    response.stream = _Body(response)
    if response.is_error:
        body = response.read().decode(errors="replace")
        raise Fault(reason_for(body, response.status_code), retry_after(response.headers))


class _Body(SyncByteStream):
    """Hangs up at the deadline, and raises for an error sent as bare JSON, which the SDK drops from a stream."""

    def __init__(self, response: Response) -> None:
        assert isinstance(response.stream, SyncByteStream)
        self.chunks, self.is_success = response.stream, response.is_success
        self.socket = response.extensions["network_stream"].get_extra_info("socket")
        self.timer = threading.Timer(response.request.extensions["deadline"] - time.monotonic(), self._hang_up)
        self.timer.daemon = True
        self.timer.start()

    def __iter__(self) -> Iterator[bytes]:
        received = bytearray()
        try:
            for chunk in self.chunks:
                received += chunk
                yield chunk
        except TransportError:
            self._raise_bare_error(received)
            raise
        self._raise_bare_error(received)

    def close(self) -> None:
        self.timer.cancel()
        self.chunks.close()

    def _raise_bare_error(self, received: bytearray) -> None:
        if self.is_success and (error := _BARE_ERROR.search(received)):
            raise Fault(reason_for(error[0].decode(errors="replace")))

    def _hang_up(self) -> None:
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
