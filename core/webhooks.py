"""Webhooks in and out. Our own are signed as Standard Webhooks."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils import timezone
from standardwebhooks import Webhook, WebhookVerificationError

from core import outbound
from core.adapters import retry_after
from core.audit import audit
from core.errors import PermanentError, ServiceError, TemporaryError
from core.jobs import enqueue
from core.models import Delivery, Endpoint, IncomingWebhook
from core.models.webhooks import SecretHolder, new_webhook_secret

SECRET_OVERLAP = timedelta(hours=24)
GONE = 410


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


@transaction.atomic
def accept_webhook(
    job_name: str, *, source: str, event_id: str, type: str, body: str, conversation_id: UUID | None = None
) -> tuple[IncomingWebhook, bool]:
    """Stores a verified webhook and queues the job with its `webhook_id`. For a repeat it only returns False."""
    webhook, is_new = IncomingWebhook.objects.get_or_create(
        source=source, event_id=event_id, defaults={"type": type, "body": body, "conversation_id": conversation_id}
    )
    if is_new:
        enqueue(job_name, conversation_id=conversation_id, webhook_id=webhook.pk)
    return webhook, is_new


def record_outcome(webhook: IncomingWebhook, outcome: str) -> None:
    webhook.outcome = outcome
    webhook.save(update_fields=["outcome"])


def publish_event(
    type: str, data: dict[str, Any], *, conversation_id: UUID | None = None, endpoint: Endpoint | None = None
) -> None:
    """Sends ids and states to one partner's endpoint or, with none named, to the operator's own."""
    body = json.dumps({"type": type, "timestamp": timezone.now(), "data": data}, cls=DjangoJSONEncoder)
    for each in [endpoint] if endpoint else Endpoint.objects.filter(is_operators=True, is_active=True):
        queue_delivery(each.deliveries.create(type=type, body=body, conversation_id=conversation_id))


def queue_delivery(delivery: Delivery) -> None:
    enqueue("core.deliver_webhook", conversation_id=delivery.conversation_id, delivery_id=str(delivery.pk))


@transaction.atomic
def replay_delivery(delivery: Delivery, *, actor: str, reason: str) -> None:
    Delivery.objects.filter(pk=delivery.pk).update(status=Delivery.Status.PENDING)
    audit(actor, "delivery.replayed", delivery, conversation_id=delivery.conversation_id, reason=reason)
    queue_delivery(delivery)


@transaction.atomic
def rotate_secret(holder: SecretHolder, *, actor: str, reason: str = "") -> None:
    """Both secrets are valid for a day, so that the other side has time to switch."""
    holder.old_secret, holder.old_secret_until = holder.secret, timezone.now() + SECRET_OVERLAP
    holder.secret = new_webhook_secret()
    holder.save()
    audit(actor, f"{holder._meta.model_name}.secret_rotated", holder, reason=reason)


def deliver(delivery_id: str) -> None:
    delivery = Delivery.objects.select_related("endpoint").get(pk=delivery_id)
    result = "Not sent"
    try:
        result = f"Accepted with status {post(delivery)}."
        delivery.status = Delivery.Status.DELIVERED
    except ServiceError as error:
        result = str(error)
        raise
    finally:
        delivery.attempts.append({"time": timezone.now().isoformat(timespec="seconds"), "result": result})
        delivery.save(update_fields=["status", "attempts"])


def post(delivery: Delivery) -> int:
    endpoint, body = delivery.endpoint, delivery.body.encode()
    if not endpoint.is_active:
        raise PermanentError("The endpoint is not active.")
    headers = {"Content-Type": "application/json", **signed_headers(endpoint.secrets, str(delivery.pk), body)}
    answer: outbound.Response | outbound.ClientErrorStatus
    try:
        answer = outbound.send(endpoint.url, method="POST", headers=headers, body=body, seconds=15)
    except outbound.ClientErrorStatus as refusal:
        answer = refusal
    status = answer.status
    if status == GONE:
        Endpoint.objects.filter(pk=endpoint.pk).update(is_active=False)
        raise PermanentError("The endpoint answered 410 and is no longer active.")
    if status >= 300:  # often a receiver that is being deployed or set up
        raise TemporaryError(f"The server answered with status {status}.", retry_after=retry_after(answer.headers))
    return status
