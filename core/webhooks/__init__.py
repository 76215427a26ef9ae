"""Webhooks in and out. Our own are signed as Standard Webhooks."""

from core.webhooks.incoming import accept_webhook, record_outcome
from core.webhooks.outgoing import publish_event, replay_delivery, rotate_secret
from core.webhooks.signatures import is_signed, signed_headers

__all__ = [
    "accept_webhook",
    "is_signed",
    "publish_event",
    "record_outcome",
    "replay_delivery",
    "rotate_secret",
    "signed_headers",
]
