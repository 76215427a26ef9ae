"""Streams go through Django's ASGI handler, and every other request through its cheaper WSGI handler."""

from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.cache import close_caches
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import reset_queries

from config.serving.bridge import WSGIBridge
from config.serving.group_commit import GroupCommitBridge

# Every request would pay for these, though no query is logged and neither kind of cache has anything to close.
request_started.disconnect(reset_queries)
request_finished.disconnect(close_caches)

# Calling the handler itself would give each open stream a thread and a database connection. `handle` shares one.
streams = get_asgi_application().handle
requests = WSGIBridge(WSGIHandler(), threads=8)
turns = requests if settings.DATABASE_URL else GroupCommitBridge(requests.handler)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if settings.IS_HTTPS:
        scope["scheme"] = "https"  # a proxy has ended TLS, unless its X-Forwarded-Proto says otherwise
    path, headers = scope["path"], dict(scope["headers"])
    if path.endswith("/messages/") and headers.get(b"content-type", b"").startswith(b"application/json"):
        await turns(scope, receive, send)
    elif path.endswith("/events/") and scope["method"] == "GET" and not has_body(headers):
        await streams(scope, receive, send)
    else:
        await requests(scope, receive, send)


def has_body(headers: dict[bytes, bytes]) -> bool:
    """The ASGI handler would spool a body of any size to disk."""
    return b"transfer-encoding" in headers or headers.get(b"content-length", b"0") != b"0"
