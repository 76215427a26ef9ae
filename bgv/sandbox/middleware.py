from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.utils.translation import gettext as _

from core.middleware import Handler

FORWARDING_HEADERS = (
    "HTTP_FORWARDED",
    "HTTP_VIA",
    "HTTP_X_FORWARDED_FOR",
    "HTTP_X_FORWARDED_HOST",
    "HTTP_X_FORWARDED_PROTO",
    "HTTP_X_REAL_IP",
)


def refuse_forwarded_requests(get_response: Handler) -> Handler:
    """The sandbox turns itself on for one machine's own use. A proxy in front would publish it by accident."""

    def middleware(request: HttpRequest) -> HttpResponse:
        on_by_default = settings.SANDBOX and not settings.SANDBOX_ASKED_FOR
        if on_by_default and not request.META.keys().isdisjoint(FORWARDING_HEADERS):
            explanation = _(
                "This request came through a proxy, and the sandbox is meant for this machine only. "
                "Set PUBLIC_URL to the public address, or set SANDBOX=true to publish the sandbox."
            )
            return HttpResponseForbidden(explanation, content_type="text/plain; charset=utf-8")
        return get_response(request)

    return middleware
