import logging
import secrets
from collections.abc import Callable
from time import perf_counter

from csp.constants import SELF, UNSAFE_EVAL, UNSAFE_INLINE
from django.http import HttpRequest, HttpResponse

from core.logs import logging_with
from core.metrics import REQUEST_SECONDS

logger = logging.getLogger("core.requests")

Handler = Callable[[HttpRequest], HttpResponse]


def observe_requests(get_response: Handler) -> Handler:
    """Logs and counts a request by its route. Its address may hold a token or a search for a name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = perf_counter()
        with logging_with(request_id=secrets.token_hex(8)) as ids:
            response = get_response(request)
            seconds, match = perf_counter() - started, request.resolver_match
            route = match.route if match else "other"
            REQUEST_SECONDS.labels(route, response.status_code).observe(seconds)
            if logger.isEnabledFor(logging.INFO):
                ids["conversation_id"] = match.kwargs.get("conversation_id") if match else None
                fields = {"route": route, "status": response.status_code, "ms": round(1000 * seconds, 1)}
                logger.info(request.method, extra={"fields": fields})
        response["X-Request-ID"] = ids["request_id"]
        return response

    return middleware


def loosen_admin_policy(get_response: Handler) -> Handler:
    """The admin's theme evaluates expressions and has inline styles. Inline scripts stay forbidden."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path.startswith(("/admin/", "/api/docs/")):
            response._csp_update = {"script-src": [SELF, UNSAFE_EVAL], "style-src": [SELF, UNSAFE_INLINE]}  # type: ignore[attr-defined]
        return response

    return middleware
