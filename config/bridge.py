"""Runs Django's WSGI handler under an ASGI server, on a fixed pool of threads with persistent connections.

A request reaches a thread only once its whole body has arrived. So a slow client holds no thread, a chunked body gets
the length that WSGI needs, and an oversized one is refused before anything parses it.
"""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.translation import gettext as _

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]


class BodyTooLarge(Exception):
    pass


class ClientLeft(Exception):
    pass


class WSGIBridge:
    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        self.handler = handler
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="web")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await read_body(scope, receive)
        except ClientLeft:
            return
        except BodyTooLarge as error:
            status, headers, content = 413, [(b"content-type", b"application/json")], detail(error)
        else:
            loop = asyncio.get_running_loop()
            status, headers, content = await loop.run_in_executor(self.pool, self.answer, scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def answer(self, scope: Any, body: bytes) -> Answer:
        environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(len(body))
        started: list[Any] = []
        response = self.handler(environ, lambda *status_and_headers: started.extend(status_and_headers))  # type: ignore[arg-type]
        with closing(response):
            headers = [(name.encode("latin1"), value.strip().encode("latin1")) for name, value in started[1]]
            return response.status_code, headers, b"".join(response)


async def read_body(scope: Any, receive: Any) -> bytes:
    is_upload = dict(scope["headers"]).get(b"content-type", b"").startswith(b"multipart/form-data")
    limit = settings.FILE_UPLOAD_MAX_MEMORY_SIZE if is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    body = bytearray()
    while True:
        event = await receive()
        if event["type"] == "http.disconnect":
            raise ClientLeft
        body += event["body"]
        if len(body) > limit:
            raise BodyTooLarge(
                _("That upload is too large. Please send up to 15 MB at a time.")
                if is_upload
                else _("That request is too large. Please keep it under 256 KB.")
            )
        if not event["more_body"]:
            return bytes(body)


def detail(error: Exception) -> bytes:
    return json.dumps({"detail": str(error)}).encode()
