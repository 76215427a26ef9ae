"""Bounds a request's line and headers, for which uvicorn would wait for ever and keep any amount."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 64 * 1024
LONGEST_HEAD_S = 20


class BoundedProtocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.unparsed_bytes = 0
        self.head_timer: asyncio.TimerHandle | None = None
        self.await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_awaiting_head()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.cycle and self.cycle.response_complete:  # the next request, or the rest of a refused body
            self.await_head()
        for start in range(0, len(data), MAX_HEAD_BYTES):
            piece = data[start : start + MAX_HEAD_BYTES]
            self.unparsed_bytes += len(piece)
            super().data_received(piece)
            if self.unparsed_bytes >= MAX_HEAD_BYTES:
                self.send_400_response("The request's headers are too large. Please keep them under 64 KB.")
            if self.transport.is_closing():
                return

    def on_headers_complete(self) -> None:
        self.unparsed_bytes = 0
        self.stop_awaiting_head()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.unparsed_bytes = 0
        super().on_body(body)

    def await_head(self) -> None:
        self.head_timer = self.head_timer or self.loop.call_later(LONGEST_HEAD_S, self.transport.close)

    def stop_awaiting_head(self) -> None:
        if self.head_timer:
            self.head_timer.cancel()
            self.head_timer = None
