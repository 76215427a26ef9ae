"""Webhooks in and out. Our own are signed as Standard Webhooks."""

# ruff: noqa: F401

from core.webhooks.incoming import accept_webhook, record_outcome
from core.webhooks.outgoing import publish_event, replay_delivery, rotate_secret
from core.webhooks.signatures import is_signed, signed_headers
