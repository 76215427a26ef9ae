"""What the partner API's views share: who is calling, what they may do, and how a refusal looks."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bgv.models import ApiKey, Partner, Scope
from bgv.partners.api.serializers import ConflictSerializer, ProblemSerializer
from bgv.partners.keys import find_key
from bgv.partners.results import NotApplied, Result
from core.limits import RateLimit

ANSWERS = {
    400: OpenApiResponse(OpenApiTypes.OBJECT, "What is wrong, field by field. Nothing was stored."),
    401: OpenApiResponse(ProblemSerializer, "The key or signature is missing, wrong or revoked."),
    403: OpenApiResponse(ProblemSerializer, "The key lacks the scope."),
    404: OpenApiResponse(ProblemSerializer, "There is no such thing, or it is not yours."),
    408: OpenApiResponse(ProblemSerializer, "The body stopped arriving."),
    409: OpenApiResponse(ConflictSerializer, "Not at this point of the task. Nothing was stored."),
    413: OpenApiResponse(ProblemSerializer, "The body is too large."),
    415: OpenApiResponse(ProblemSerializer, "The body has the wrong Content-Type."),
    429: OpenApiResponse(ProblemSerializer, "Too many requests: see Retry-After."),
    503: OpenApiResponse(ProblemSerializer, "Nothing was stored. Send it again in a moment."),
}


def operation(
    name: str, summary: str, answers: dict[Any, Any], refusals: Iterable[int] = (403, 404, 409), **more: Any
) -> Any:
    """Describes a view. Besides its own `refusals`, it gets those that any view can give, and those of a body."""
    of_body = (400, 408, 413, 415) if "request" in more else ()
    refused = {code: ANSWERS[code] for code in sorted({401, 429, 503, *of_body, *refusals})}
    options = {"request": None, "tags": ["partners"], **more}
    return extend_schema(operation_id=name, summary=summary, responses=answers | refused, **options)


class KeyAuthentication(BaseAuthentication):
    def find_key(self, token: str) -> Any:
        return find_key(token)

    def authenticate(self, request: Request) -> tuple[None, Any]:
        scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
        key = self.find_key(token.strip()) if scheme.lower() == "bearer" else None
        if key is None:
            raise AuthenticationFailed(_("Send a key that has not been revoked, as `Authorization: Bearer <key>`."))
        RateLimit("partner-key", key.requests_per_minute, per=timedelta(minutes=1)).spend(key.digest)
        return None, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = KeyAuthentication
    name = "partnerKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A partner's key, made by staff in the admin."}


class KeyView(APIView):
    """For a program that calls with a key: a partner's, or a client's."""

    permission_classes = []
    scope_to_read: Scope | None = None  # with none, any key will do
    scope_to_write: Scope | None = Scope.WRITE_TASKS

    def check_permissions(self, request: Request) -> None:
        scope = self.scope_to_read if request.method in SAFE_METHODS else self.scope_to_write
        if scope and scope not in cast(ApiKey, request.auth).scopes:
            raise PermissionDenied(_("This needs a key with the scope %s.") % scope.value)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {"Allow": ", ".join(self.allowed_methods), "Cache-Control": "no-store"}

    def handle_exception(self, error: Exception) -> Response:
        if not isinstance(error, NotApplied):
            return super().handle_exception(error)
        code = status.HTTP_404_NOT_FOUND if error.result == Result.UNKNOWN_TASK else status.HTTP_409_CONFLICT
        return Response({"result": error.result, "detail": str(error)}, code)


class PartnerView(KeyView):
    authentication_classes: list[type[BaseAuthentication]] = [KeyAuthentication]

    @property
    def partner(self) -> Partner:
        return cast(ApiKey, self.request.auth).partner
