"""Requests refused before they reach Django. The answer is JSON on the API, and a page elsewhere."""

import json
from http import HTTPStatus
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

Headers = list[tuple[bytes, bytes]]


class RequestRefused(Exception):
    def __init__(self, status: HTTPStatus, reason: str) -> None:
        super().__init__(reason)
        self.status = status

    def response(self, scope: Any) -> tuple[Headers, bytes]:
        if is_api_request(scope):
            return [(b"content-type", b"application/json")], json.dumps({"detail": str(self)}).encode()
        page = render_to_string("core/error.html", {"heading": _("That did not go through"), "explanation": str(self)})
        return [(b"content-type", b"text/html; charset=utf-8")], page.encode()


def is_api_request(scope: Any) -> bool:
    return scope["path"].startswith(("/api/", "/webhooks/"))
