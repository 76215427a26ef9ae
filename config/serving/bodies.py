"""Reads a request's body into memory, within limits of size, time and memory."""

import asyncio
from collections import Counter
from http import HTTPStatus
from io import BytesIO
from time import monotonic
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from core.limits import network_of

MB = 1024 * 1024
LONGEST_SILENCE_S = 30
SLOWEST_BYTES_A_SECOND = 2000  # well under a 2G connection
HELD_FOR_AN_ADDRESS = 96 * MB  # six of the largest uploads at once
HELD_IN_ALL = 256 * MB

_held: Counter[str] = Counter()


class BodyRefused(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class ClientLeft(Exception):
    pass


class Body:
    """Counts against its sender's share of memory until the request has been answered."""

    def __init__(self, scope: Any) -> None:
        headers = dict(scope["headers"])
        self.address = network_of(scope["client"][0])
        self.is_upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
        self.declared_size = int(headers.get(b"content-length", 0))
        self.held = 0

    async def read(self, receive: Any) -> bytes:
        self.check_size(self.declared_size)
        content, started = BytesIO(), monotonic()
        while True:
            behind_s = monotonic() - started - content.tell() / SLOWEST_BYTES_A_SECOND
            event = await next_event(receive, within_s=LONGEST_SILENCE_S - max(behind_s, 0))
            content.write(event["body"])
            self.check_size(content.tell())
            if content.tell() > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:  # so uploads can never crowd out messages
                self.hold(content.tell())
            if not event["more_body"]:
                return content.getvalue()

    def check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.is_upload:
            raise BodyRefused(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That request is too large. Please keep it under 256 KB.")
            )
        if size > settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
            raise BodyRefused(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That upload is too large. Please send up to 15 MB at a time.")
            )

    def hold(self, size: int) -> None:
        _held[self.address] += size - self.held
        self.held = size
        if _held[self.address] > HELD_FOR_AN_ADDRESS or _held.total() > HELD_IN_ALL:
            raise BodyRefused(
                HTTPStatus.SERVICE_UNAVAILABLE, _("Too many uploads at once. Please try again in a moment.")
            )

    def release(self) -> None:
        if self.held:
            _held[self.address] -= self.held
            if not _held[self.address]:
                del _held[self.address]


async def next_event(receive: Any, within_s: float) -> Any:
    try:
        async with asyncio.timeout(within_s):
            event = await receive()
    except TimeoutError:
        raise BodyRefused(
            HTTPStatus.REQUEST_TIMEOUT, _("The request stopped arriving. Please send it again.")
        ) from None
    if event["type"] == "http.disconnect":
        raise ClientLeft
    return event
