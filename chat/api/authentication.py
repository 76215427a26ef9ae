from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from chat.access import Caller


class CallerAuthentication(SessionAuthentication):
    """Sets `request.auth` to the Caller. It refuses nobody: a conversation that is not theirs is simply not found."""

    def authenticate(self, request: Request) -> tuple[Any, Caller]:
        assert request.parser_context
        caller = Caller.of(request.parser_context["view"].http_request)
        if caller.uses_cookies:
            self.enforce_csrf(request)
        return None, caller


class CallerScheme(OpenApiAuthenticationExtension):
    target_class = CallerAuthentication
    name = "conversationToken"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "The `token` of that one conversation."}
