"""Reads a request's body into memory, within limits of size, time and memory."""

import asyncio
from http import HTTPStatus
from io import BytesIO
from time import monotonic
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from config.serving.memory import REQUESTS, UPLOADS, Reservation
from config.serving.refusals import RequestRefused, is_api_request
from core.limits import network_of

LONGEST_SILENCE_S = 30
SLOWEST_BYTES_A_SECOND = 2000  # well under a 2G connection


class ClientLeft(Exception):
    pass


class Body:
    """Counts against its sender's share of memory, with the request's head, until it is closed."""

    def __init__(self, scope: Any) -> None:
        headers = dict(scope["headers"])
        self.scope = scope
        self.is_upload = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
        self.declared_size = int(headers.get(b"content-length", 0))
        may_be_large = self.is_upload and not 0 < self.declared_size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        self.reservation = Reservation(UPLOADS if may_be_large else REQUESTS, network_of(scope["client"][0]))

    async def read(self, receive: Any) -> bytes:
        self.check_size(self.declared_size)
        content, started, head_size = BytesIO(), monotonic(), size_of_head(self.scope)
        self.reserve(head_size)
        while True:
            behind_s = monotonic() - started - content.tell() / SLOWEST_BYTES_A_SECOND
            event = await next_event(receive, within_s=LONGEST_SILENCE_S - max(behind_s, 0))
            content.write(event.pop("body"))  # or it would be held twice during the next wait
            self.check_size(content.tell())
            self.reserve(head_size + content.tell())
            if not event["more_body"]:
                return content.getvalue()

    def check_size(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.is_upload:
            raise RequestRefused(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _("That request is too large. Please keep it under 256 KB.")
            )
        if size > settings.FILE_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestRefused(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                _("That upload is too large. Please send up to 15 MB at a time.")
                if is_api_request(self.scope)
                else _("That file is too large: a list can be 5 MB at most, and a document 15 MB. Please go back."),
            )

    def reserve(self, size: int) -> None:
        self.reservation.resize(size)
        if self.reservation.is_over_limit:
            raise RequestRefused(
                HTTPStatus.SERVICE_UNAVAILABLE, _("Too much is arriving at once. Please try again in a moment.")
            )

    def close(self) -> None:
        self.reservation.resize(0)


def size_of_head(scope: Any) -> int:
    return len(scope["path"]) + len(scope["query_string"]) + sum(len(name + value) for name, value in scope["headers"])


async def next_event(receive: Any, within_s: float) -> Any:
    try:
        async with asyncio.timeout(within_s):
            event = await receive()
    except TimeoutError:
        raise RequestRefused(
            HTTPStatus.REQUEST_TIMEOUT, _("The request stopped arriving. Please send it again.")
        ) from None
    if event["type"] == "http.disconnect":
        raise ClientLeft
    return event
