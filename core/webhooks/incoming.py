from uuid import UUID

from django.db import transaction

from core.jobs import enqueue
from core.models import IncomingWebhook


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
