"""Runs Django's WSGI handler under an ASGI server, on a fixed pool of threads with persistent connections.

A request reaches a thread only once its whole body has arrived, and a thread never waits for a client to read. So a
slow client holds no thread, a chunked body gets the length that WSGI needs, and an oversized one is refused before
anything parses it.
"""

import asyncio
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from config.serving.bodies import Body, ClientLeft
from config.serving.refusals import RequestRefused
from config.serving.responses import Response, send_whole


class Bridge(ABC):
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            response = await self.respond(scope, receive)
            await response.deliver(scope, receive, send)
        except ClientLeft:
            pass
        except RequestRefused as refusal:
            await send_whole(send, refusal.status, *refusal.response(scope))

    async def respond(self, scope: Any, receive: Any) -> Response:
        with closing(Body(scope)) as body:
            return await self.in_a_thread(scope, await body.read(receive))

    @abstractmethod
    def in_a_thread(self, scope: Any, body: bytes) -> asyncio.Future[Response]:
        """Has `answer` called away from the event loop."""

    def answer(self, scope: Any, body: bytes) -> Response:
        started: list[Any] = []
        with BytesIO(body) as stream:  # or the request, which is in a cycle, holds it until the next collection
            environ: Any = build_environ(scope, stream)  # type: ignore[arg-type]
            environ["CONTENT_LENGTH"] = str(len(body))
            source = self.handler(environ, lambda *status_and_headers: started.extend(status_and_headers))  # type: ignore[arg-type]
        return Response(source, [(name.encode("latin1"), value.strip().encode("latin1")) for name, value in started[1]])


class WSGIBridge(Bridge):
    def __init__(self, handler: WSGIHandler, threads: int) -> None:
        super().__init__(handler)
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="web")

    def in_a_thread(self, scope: Any, body: bytes) -> asyncio.Future[Response]:
        return asyncio.get_running_loop().run_in_executor(self.pool, self.answer, scope, body)
