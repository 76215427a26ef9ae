from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.utils import translation
from rest_framework.response import Response

from core.languages import browser_language
from core.middleware import Handler

# A conversation posts to one address many times. Other addresses can be of any length, so they are not kept.
resolve_recent = lru_cache(maxsize=1024)(resolve)


def skip_browser_middleware_for_tokens(get_response: Handler) -> Handler:
    """A bearer token uses no session, cookie or page, and the middleware for those is a tenth of a turn's cost."""

    def middleware(request: HttpRequest) -> HttpResponse:
        has_token = request.META.get("HTTP_AUTHORIZATION", "").startswith("Bearer ")
        if not (has_token and request.path_info.startswith("/api/conversations/")):
            return get_response(request)
        if "HTTP_ACCEPT_LANGUAGE" in request.META:  # for what is refused before the conversation is found
            translation.activate(browser_language(request))
        else:
            translation.deactivate()  # this thread may have spoken another language last
        path = request.path_info
        match = request.resolver_match = resolve_recent(path) if path.endswith("/messages/") else resolve(path)
        response = match.func(request, *match.args, **match.kwargs)
        if isinstance(response, Response):
            response.render()
        if not response.streaming:
            response["Content-Length"] = len(response.content)
        return response

    return middleware
