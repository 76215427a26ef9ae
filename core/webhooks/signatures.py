from collections.abc import Iterable, Mapping
from contextlib import suppress

from django.utils import timezone
from standardwebhooks import Webhook, WebhookVerificationError


def signed_headers(secrets: Iterable[str], event_id: str, body: bytes) -> dict[str, str]:
    now = timezone.now()
    return {
        "webhook-id": event_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(Webhook(secret).sign(event_id, now, body) for secret in secrets),
    }


def is_signed(secrets: Iterable[str], body: bytes, headers: Mapping[str, str]) -> bool:
    """Whether one of the secrets signed these very bytes within five minutes of now."""
    for secret in secrets:
        with suppress(WebhookVerificationError, ValueError):
            Webhook(secret).verify(body, dict(headers), json_parse=False)
            return True
    return False
