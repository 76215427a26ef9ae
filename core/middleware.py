import logging
import re
import secrets
from collections.abc import Callable
from time import perf_counter
from typing import Any

from csp.constants import SELF, UNSAFE_EVAL, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.text import compress_string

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
    loosened: Any = csp_update({"script-src": [SELF, UNSAFE_EVAL], "style-src": [SELF, UNSAFE_INLINE]})(get_response)
    return lambda request: (loosened if request.path.startswith(("/admin/", "/api/docs/")) else get_response)(request)


def gzip_static_files(get_response: Handler) -> Handler:
    """WhiteNoise would need a build step, and GZipMiddleware would compress each time and drop the length."""
    gzipped: dict[str, bytes] = {}  # by path

    def middleware(request: HttpRequest) -> HttpResponse:
        response, path = get_response(request), request.path_info
        if isinstance(response, FileResponse) and re.fullmatch(r"/static/.+\.(css|js|svg)", path):
            patch_vary_headers(response, ["Accept-Encoding"])
            is_whole_file = request.method == "GET" and response.status_code == 200
            if is_whole_file and "gzip" in request.headers.get("Accept-Encoding", ""):
                gzipped[path] = gzipped.get(path) or compress_string(response.getvalue())
                response.streaming_content = [gzipped[path]]
                response["Content-Encoding"], response["Content-Length"] = "gzip", len(gzipped[path])
        return response

    return middleware
