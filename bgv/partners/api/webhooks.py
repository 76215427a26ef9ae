import re
from datetime import timedelta
from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer
from rest_framework import status
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from bgv.models import Partner
from bgv.partners.api.base import PartnerView, operation
from bgv.partners.api.serializers import EventResultSerializer
from bgv.partners.events import EVENTS, read_event
from bgv.partners.incoming_webhooks import receive_event, result_of
from core.limits import RateLimit
from core.models import IncomingWebhook
from core.webhooks import is_signed

EVENT_ID = r"[A-Za-z0-9_:-]{1,100}"
WEBHOOKS = RateLimit("partner-webhooks", 600, per=timedelta(minutes=1))


class SignatureAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Partner]:
        assert request.resolver_match
        partner = Partner.objects.filter(pk=request.resolver_match.kwargs["partner_id"], is_active=True).first()
        if partner is None or not is_signed(partner.secrets, request.body, request.headers):
            raise AuthenticationFailed(_("The signature does not match, or its timestamp is over five minutes out."))
        WEBHOOKS.spend(partner.pk)
        return None, partner

    def authenticate_header(self, request: Request) -> str:
        return "Signature"


class SignatureScheme(OpenApiAuthenticationExtension):
    target_class = SignatureAuthentication
    name = "webhookSignature"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "webhook-signature", "description": "Standard Webhooks, v1."}


def result_response(webhook: IncomingWebhook, code: int = status.HTTP_200_OK) -> Response:
    result, detail = result_of(webhook)
    return Response({"id": webhook.event_id, "result": result, "detail": detail}, code)


class WebhookView(PartnerView):
    authentication_classes = [SignatureAuthentication]
    scope_to_write = None

    @operation(
        "send_event",
        "Send a signed event. A repeat gets 200 and the result so far",
        {200: EventResultSerializer, 202: EventResultSerializer},
        [404, 409],
        request=PolymorphicProxySerializer("PartnerEvent", dict(EVENTS), "type"),
        parameters=[
            OpenApiParameter("webhook-id", str, OpenApiParameter.HEADER, required=True, pattern=f"^{EVENT_ID}$"),
            OpenApiParameter("webhook-timestamp", int, OpenApiParameter.HEADER, required=True),
        ],
    )
    def post(self, request: Request, partner_id: int) -> Response:
        event_id = request.headers["webhook-id"]
        if not re.fullmatch(EVENT_ID, event_id):
            raise ValidationError({"webhook-id": [_("Use up to 100 letters, digits, hyphens, colons or underscores.")]})
        partner, event = cast(Partner, request.auth), read_event(request.data)
        webhook, is_new = receive_event(partner, event_id, event, request.body.decode())
        return result_response(webhook, status.HTTP_202_ACCEPTED if is_new else status.HTTP_200_OK)


class EventView(PartnerView):
    @operation("read_event", "Learn what came of an event that you sent", {200: EventResultSerializer}, [404])
    def get(self, request: Request, event_id: str) -> Response:
        sent = IncomingWebhook.objects.filter(source=self.partner.actor, event_id=event_id)
        if not (re.fullmatch(EVENT_ID, event_id) and (webhook := sent.first())):
            raise NotFound(_("You have sent no event with that webhook-id."))
        return result_response(webhook)
