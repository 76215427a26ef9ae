"""Adds the time and size limits that uvicorn lacks, on a request's headers and on an unread response."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from config.serving.joining import JoiningTransport
from config.serving.memory import KB, REQUESTS, Reservation
from core.limits import network_of

MAX_HEAD_BYTES = 64 * KB
MOST_HEADERS = 100  # each takes far more memory than its bytes
LONGEST_HEAD_S = 20
LONGEST_UNREAD_S = 60


class BoundedProtocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.unparsed_bytes, self.is_pipelined = 0, False
        self.unfinished_head = Reservation(REQUESTS, network_of(self.client[0] if self.client else ""))
        self.head_timer: asyncio.TimerHandle | None = None
        self.unread_timer: asyncio.TimerHandle | None = None
        self.await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self.stop_awaiting_head()
        self.stop_awaiting_reader()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.cycle and self.cycle.response_complete:  # the next request, or the rest of a refused body
            self.await_head()
        for start in range(0, len(data), MAX_HEAD_BYTES):
            if self.is_pipelined:
                return
            piece = data[start : start + MAX_HEAD_BYTES]
            self.unparsed_bytes += len(piece)
            super().data_received(piece)
            if self.unparsed_bytes >= MAX_HEAD_BYTES:
                self.send_400_response("The request's headers are too large. Please keep them under 64 KB.")
            if self.transport.is_closing():
                return
        if self.head_timer and self.unparsed_bytes:
            self.unfinished_head.resize(self.unparsed_bytes)
            if self.unfinished_head.is_over_limit:
                self.unfinished_head.resize(0)
                self.transport.close()

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= MOST_HEADERS:
            raise ValueError("Too many headers")  # uvicorn answers 400
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        self.unparsed_bytes = 0
        self.stop_awaiting_head()
        if self.cycle and not self.cycle.response_complete:
            # Requests sent ahead would queue without limit. Closing after this answer has the client send them again.
            self.is_pipelined, self.cycle.keep_alive = True, False
        else:
            super().on_headers_complete()
            self.cycle.transport = JoiningTransport(self.transport, self.loop)

    def on_body(self, body: bytes) -> None:
        self.unparsed_bytes = 0
        if not self.is_pipelined:
            super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.is_pipelined:
            super().on_message_complete()

    def on_response_complete(self) -> None:
        if self.cycle.response_complete:
            self.cycle.body.clear()  # what had arrived of a refused body
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self.unread_timer = self.loop.call_later(LONGEST_UNREAD_S, self.transport.abort)

    def resume_writing(self) -> None:
        self.stop_awaiting_reader()
        super().resume_writing()

    def await_head(self) -> None:
        self.head_timer = self.head_timer or self.loop.call_later(LONGEST_HEAD_S, self.transport.close)

    def stop_awaiting_head(self) -> None:
        if self.head_timer:
            self.head_timer.cancel()
            self.head_timer = None
            self.unfinished_head.resize(0)

    def stop_awaiting_reader(self) -> None:
        if self.unread_timer:
            self.unread_timer.cancel()
