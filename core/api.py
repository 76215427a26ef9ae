"""What every API view shares."""

import logging
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, negotiation, parsers, views
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from core.errors import TemporaryError
from core.limits import RateLimited

logger = logging.getLogger(__name__)


class Unavailable(exceptions.APIException):
    status_code = 503
    default_detail = gettext_lazy("We could not save that just now. Please send it again in a moment.")


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except RecursionError:
            raise exceptions.ParseError(_("That JSON is nested too deeply.")) from None


class AlwaysJSON(negotiation.DefaultContentNegotiation):
    """There is one renderer, so there is nothing to negotiate."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RateLimited):
        throttled = exceptions.Throttled(error.wait_s)
        throttled.detail = exceptions.ErrorDetail(str(error))  # as an argument, it would get a sentence in English
        error = throttled
    elif isinstance(error, OperationalError | InterfaceError | TemporaryError):
        logger.error("Could not store a request", exc_info=error)
        error = Unavailable()
    elif isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        error = exceptions.ParseError(_("That form has too many fields, or too much text."))
    return views.exception_handler(error, context)


@csrf_exempt
def unknown_address(request: HttpRequest) -> JsonResponse:
    """A program is asking, so it gets JSON and not the site's page."""
    return JsonResponse({"detail": _("There is no such address. Check its ids and its last slash.")}, status=404)
