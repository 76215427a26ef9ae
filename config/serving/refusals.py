"""Requests refused before they reach Django. The answer is JSON on the API, and a page elsewhere."""

import json
from http import HTTPStatus
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.languages import browser_language

Headers = list[tuple[bytes, bytes]]


class RequestRefused(Exception):
    def __init__(self, status: HTTPStatus, reason: StrOrPromise) -> None:
        super().__init__(reason)
        self.status = status

    def response(self, scope: Any) -> tuple[Headers, bytes]:
        with translation.override(browser_language(ASGIRequest(scope, BytesIO()))):
            return self.render(scope)

    def render(self, scope: Any) -> tuple[Headers, bytes]:
        if is_api_request(scope):
            return [(b"content-type", b"application/json")], json.dumps({"detail": str(self)}).encode()
        page = render_to_string("core/error.html", {"heading": _("That did not go through"), "explanation": str(self)})
        return [(b"content-type", b"text/html; charset=utf-8")], page.encode()


def is_api_request(scope: Any) -> bool:
    return scope["path"].startswith(("/api/", "/webhooks/"))
