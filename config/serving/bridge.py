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
from django.core.handlers.wsgi import WSGIHandler

from config.serving.bodies import Body, BodyRefused, ClientLeft

Answer = tuple[int, list[tuple[bytes, bytes]], bytes]


class WSGIBridge:
    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        self.handler = handler
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="web")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = Body(scope)
        try:
            received = await body.read(receive)
            loop = asyncio.get_running_loop()
            status, headers, content = await loop.run_in_executor(self.pool, self.answer, scope, received)
        except ClientLeft:
            return
        except BodyRefused as refusal:
            status, headers = refusal.status, [(b"content-type", b"application/json")]
            content = json.dumps({"detail": str(refusal)}).encode()
        finally:
            body.release()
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
