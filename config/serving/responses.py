"""Sends a response only as fast as its client reads it. A streamed one is generated at that pace too."""

import asyncio
import math
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext_lazy as _

from config.serving.memory import DOWNLOADS, KB, RESPONSES, Reservation
from config.serving.refusals import Headers, RequestRefused
from core.limits import network_of

PIECE = 256 * KB  # the least that a thread takes from a response at a time
SLICE = 64 * KB  # the most that is handed to the socket at a time

# Their own threads, so that long downloads never hold up pages.
download_threads = ThreadPoolExecutor(2, thread_name_prefix="download")


class Response:
    """Made in the view's thread, where a short one is also finished. Any thread may make a long one's next piece."""

    def __init__(self, source: Any, headers: Headers) -> None:
        self.source, self.status, self.headers = source, source.status_code, headers
        self.chunks, self.has_more = iter(source), True
        # Generated as it is sent. A static file is streamed too, but has a length or is a 304.
        self.is_download = source.streaming and self.status == HTTPStatus.OK and "Content-Length" not in source
        self.bytes_left = math.inf if self.is_download else int(source.get("Content-Length", 0))
        self.piece = b"" if self.is_download else self.next_piece()

    def next_piece(self) -> bytes:
        chunks, size, self.has_more = [], 0, False
        try:
            for chunk in self.chunks:
                chunks.append(chunk)
                size += len(chunk)
                if PIECE <= size < self.bytes_left:
                    self.has_more = True
                    break
        finally:
            if not self.has_more:
                self.source.close()
        self.bytes_left -= size
        return b"".join(chunks)

    async def deliver(self, scope: Any, receive: Any, send: Any) -> None:
        if not self.has_more and len(self.piece) <= SLICE:
            await send_whole(send, self.status, self.headers, self.piece)
            return
        reservation = Reservation(DOWNLOADS if self.is_download else RESPONSES, network_of(scope["client"][0]))
        reservation.resize(1 if self.is_download else min(len(self.piece), RESPONSES.for_an_address))
        try:
            # Any other request may have changed something, so its response is always sent.
            if reservation.is_over_limit and (self.is_download or scope["method"] == "GET"):
                raise RequestRefused(
                    HTTPStatus.SERVICE_UNAVAILABLE, _("Too many downloads at once. Please try again in a moment.")
                )
            await self.send_in_pieces(receive, send)
        finally:
            reservation.resize(0)
            if self.has_more:
                download_threads.submit(self.source.close)

    async def send_in_pieces(self, receive: Any, send: Any) -> None:
        client_left = asyncio.create_task(receive())  # also ends with the response
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await self.send_piece(send)
        while self.has_more and not client_left.done():
            self.piece = await asyncio.wrap_future(download_threads.submit(self.next_piece))
            await self.send_piece(send)

    async def send_piece(self, send: Any) -> None:
        """`send` waits while the socket is full. The response ends with its last byte, when the client may ask anew."""
        for start in range(0, len(self.piece) or 1, SLICE):
            end = start + SLICE
            more_body = self.has_more or end < len(self.piece)
            await send({"type": "http.response.body", "body": self.piece[start:end], "more_body": more_body})


async def send_whole(send: Any, status: int, headers: Headers, content: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": content})
