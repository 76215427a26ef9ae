"""Reads a request's body into memory, within limits of size, time and memory."""

import asyncio
from collections import Counter
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

MB = 1024 * 1024
LONGEST_SILENCE_S = 30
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
        self.address = scope["client"][0]
        self.is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/form-data")
        self.held = 0

    async def read(self, receive: Any) -> bytes:
        chunks, size = [], 0
        while True:
            event = await next_event(receive)
            chunks.append(event["body"])
            size += len(event["body"])
            if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:  # so uploads can never crowd out messages
                self.hold(size)
            if not event["more_body"]:
                return b"".join(chunks)

    def hold(self, size: int) -> None:
        if not self.is_upload:
            raise BodyRefused(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That request is too large. Please keep it under 256 KB.")
            )
        if size > settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
            raise BodyRefused(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That upload is too large. Please send up to 15 MB at a time.")
            )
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


async def next_event(receive: Any) -> Any:
    try:
        async with asyncio.timeout(LONGEST_SILENCE_S):
            event = await receive()
    except TimeoutError:
        raise BodyRefused(
            HTTPStatus.REQUEST_TIMEOUT, _("The request stopped arriving. Please send it again.")
        ) from None
    if event["type"] == "http.disconnect":
        raise ClientLeft
    return event
