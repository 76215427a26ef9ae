from datetime import timedelta
from uuid import UUID

from bgv.models import Order
from bgv.providers.springverify.client import parse_webhook
from bgv.providers.springverify.status import FINAL, NAME, find_order, sync_order
from core.jobs import enqueue, job, periodic
from core.models import IncomingWebhook, Job
from core.webhooks import record_outcome


@job("bgv.work_on_springverify_webhook")
def work_on_springverify_webhook(job: Job, webhook_id: int) -> None:
    webhook = IncomingWebhook.objects.get(pk=webhook_id)
    if order := find_order(parse_webhook(webhook.body.encode()).candidate_id):
        sync_order(order)
    record_outcome(webhook, "Checked with SpringVerify" if order else "Not about an order of ours")


@periodic("bgv.poll_springverify", every=timedelta(hours=1))
def poll_springverify(job: Job) -> None:
    placed = Order.objects.filter(provider=NAME, status=Order.Status.PLACED, provider_reference__gt="")
    for order in placed.exclude(provider_status__in=FINAL).select_related("task"):
        enqueue(sync_springverify, conversation_id=order.task.conversation_id, order_id=str(order.pk))


@job("bgv.sync_springverify", max_attempts=3)
def sync_springverify(job: Job, order_id: UUID) -> None:
    sync_order(Order.objects.get(pk=order_id))
