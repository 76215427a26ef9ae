"""The gateway's webhooks, and the payer's return from it. Neither is proof: a job fetches the link."""

import hashlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from bgv.models import Payment
from bgv.payments.checkout import ask_gateway, queue_payment_sync
from bgv.payments.gateways import current_gateway
from bgv.payments.gateways.razorpay import Event, parse_webhook
from bgv.payments.recovery import may_be_lost, recover_payment
from bgv.payments.refunds import queue_refund_sync
from core.errors import TemporaryError
from core.jobs import enqueue
from core.limits import RateLimit
from core.models import IncomingWebhook
from core.webhooks import accept_webhook, record_outcome

RETURNS = RateLimit("payment-returns", 20, per=timedelta(minutes=1))  # each one costs a call to the gateway


class NotGenuine(Exception):
    pass


def receive_payment_return(query: Mapping[str, Any]) -> str | None:
    """Returns the link's id, or None if the gateway did not sign this query."""
    gateway = current_gateway()
    if link_id := gateway.returned_link_id(query) if gateway else None:
        RETURNS.spend(link_id)
        if payment := Payment.objects.filter(link_id=link_id).first():
            queue_payment_sync(payment)
        else:
            enqueue("bgv.recover_link", link_id=link_id)
    return link_id


def receive_payment_webhook(body: bytes, signature: str) -> None:
    """Verifies and stores it. Raises NotGenuine, or PermanentError for a genuine one that cannot be read."""
    gateway = current_gateway()
    if gateway is None or not gateway.is_genuine_webhook(body, signature):
        raise NotGenuine
    event = parse_webhook(body)
    payment = payment_named_in(event)
    accept_webhook(
        "bgv.work_on_payment_webhook",
        source=gateway.name.lower(),
        event_id=hashlib.sha256(body).hexdigest(),  # the gateway's own id for it is not signed
        type=event.name[:60],
        body=body.decode(),
        conversation_id=payment.conversation_id if payment else None,
    )


def payment_named_in(event: Event) -> Payment | None:
    if event.link:
        return Payment.objects.filter(link_id=event.link.id).first()
    return Payment.objects.filter(receipts__capture_id=event.refund.payment_id).first() if event.refund else None


def handle_payment_webhook(webhook: IncomingWebhook) -> None:
    event = parse_webhook(webhook.body.encode())
    payment, gateway = payment_named_in(event), current_gateway()
    if gateway and event.link and event.link.captures and may_be_lost(event.link):
        payment = recover_payment(gateway, gateway.fetch_link(event.link.id))
    if payment is None:
        record_outcome(webhook, "Not about a payment of ours")
        return
    ask_gateway(payment)
    announced = {capture.payment_id for capture in event.link.captures} if event.link else set()
    if payment.receipts.filter(capture_id__in=announced).count() < len(announced):
        raise TemporaryError("The gateway does not yet show the payment that it announced")
    if event.refund:
        queue_refund_sync(payment.receipts.get(capture_id=event.refund.payment_id))
    record_outcome(webhook, "Checked with the gateway")
