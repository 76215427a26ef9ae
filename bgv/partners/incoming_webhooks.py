"""A partner's webhook is stored and answered, and a job then works on it. Each ends with a result on record."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils.translation import gettext as _

from bgv import partner_news as news
from bgv.cards import MAX_BYTES
from bgv.documents import store_upload
from bgv.forms.fields import UploadField
from bgv.models import Check, Partner, Task
from bgv.outgoing_webhooks import notify_partner
from bgv.partners import checking, requesting
from bgv.partners.events import read_event
from bgv.partners.results import NotApplied, Result
from bgv.payments.checkout import ask_gateway
from bgv.registry import IDENTITY_KIND
from chat.masking import mask_identifiers
from chat.turns import Turn, open_turn
from core import outbound
from core.errors import PermanentError
from core.jobs import finish
from core.limits import RateLimited
from core.models import IncomingWebhook, Job
from core.webhooks import accept_webhook, record_outcome


def receive_event(partner: Partner, event_id: str, event: dict[str, Any], body: str) -> tuple[IncomingWebhook, bool]:
    """For a body whose signature has been verified. Also says whether the event is new."""
    task = task_named_in(partner, event)
    webhook, is_new = accept_webhook(
        "bgv.fetch_card_for_partner" if event["type"] == "doc_uploaded" else "bgv.work_on_partner_event",
        source=partner.actor,
        event_id=event_id,
        type=event["type"],
        body=body,
        conversation_id=task.conversation_id if task else None,
    )
    if webhook.body != body:
        raise NotApplied(Result.CONFLICT, _("That webhook-id was used for another body."))
    return webhook, is_new


def task_named_in(partner: Partner, event: dict[str, Any]) -> Task | None:
    """Another partner's task is treated as if it did not exist."""
    data = event["data"]
    if "check_id" in data:
        return Task.objects.filter(all_checks__in=partner.checks.filter(pk=data["check_id"])).first()
    task = Task.objects.filter(pk=data["task_id"]).first()
    if task is None or task.partner_id == partner.pk:
        return task
    return task if event["type"] == "message" and partner.checks.filter(task=task).exists() else None


def result_of(webhook: IncomingWebhook) -> tuple[str, str]:
    result, _colon, detail = webhook.outcome.partition(": ")
    return result or Result.PENDING, detail


@dataclass(frozen=True)
class Event:
    job: Job
    webhook: IncomingWebhook
    partner: Partner
    task: Task
    timestamp: datetime
    data: dict[str, Any]

    @contextmanager
    def applied(self) -> Iterator[Turn]:
        """Commits the block's changes and the event's result in one transaction."""
        with open_turn(self.task.conversation_id, self.partner.actor) as turn:
            finish(self.job)
            yield turn
            record_outcome(self.webhook, Result.APPLIED)

    def check(self) -> Check:
        return checking.check_under_way(self.partner, self.data["check_id"])


def doc_uploaded(event: Event) -> None:
    requesting.require_card_wanted(event.task)
    try:
        fetched = outbound.send(event.data["url"], seconds=30, max_bytes=MAX_BYTES, follow_redirects=True)
        content = UploadField().clean(ContentFile(fetched.body, "card"))
        assert content
        document = store_upload(event.task, IDENTITY_KIND, content)
    except ValidationError as error:
        raise NotApplied(Result.FAILED, error.messages[0]) from None
    except (PermanentError, RateLimited) as error:
        raise NotApplied(Result.FAILED, str(error)) from None
    with event.applied() as turn:
        requesting.send_card(turn, document)


def payment_success(event: Event) -> None:
    money = {"amount": event.data["amount"], "currency": event.data["currency"]}
    if event.partner.collects_payment:
        with event.applied() as turn:
            requesting.accept_collected_payment(turn, payment_id=event.data["payment_id"], **money)
        return
    for payment in event.task.payments.exclude(link_id=""):
        ask_gateway(payment)
    with event.applied() as turn:
        requesting.require_gateway_confirmation(turn.conversation.task, **money)


def message(event: Event) -> None:
    with event.applied() as turn:
        task = turn.conversation.task
        requesting.require_not_cancelled(task)
        is_involved = task.partner == event.partner or checking.checks_under_way(event.partner).filter(task=task)
        if task.consent_status == Task.ConsentStatus.WITHDRAWN or not is_involved:
            raise NotApplied(Result.TOO_LATE, _("Consent was withdrawn, or you have no check under way in this task."))
        turn.say(news.MESSAGE % {"partner": event.partner, "text": mask_identifiers(event.data["text"])})


def verification_completed(event: Event) -> None:
    with event.applied() as turn:
        outcome, finding = event.data["outcome"], event.data["finding"]
        checking.report_result(turn, event.check(), outcome=outcome, finding=finding, at=event.timestamp)


def verification_failed(event: Event) -> None:
    with event.applied() as turn:
        checking.report_failure(turn, event.check(), code=event.data["code"])


def more_info_requested(event: Event) -> None:
    with event.applied() as turn:
        checking.ask_candidate(turn, event.check(), question=event.data["question"])


HANDLERS: dict[str, Callable[[Event], None]] = {
    "doc_uploaded": doc_uploaded,
    "payment_success": payment_success,
    "message": message,
    "verification_completed": verification_completed,
    "verification_failed": verification_failed,
    "more_info_requested": more_info_requested,
}


def sender_of(webhook: IncomingWebhook) -> Partner:
    return Partner.objects.get(pk=webhook.source.removeprefix("partner:"))


def work_on_event(job: Job, webhook_id: int) -> None:
    webhook = IncomingWebhook.objects.get(pk=webhook_id)
    if result_of(webhook)[0] not in (Result.PENDING, Result.FAILED):  # staff may retry one that failed
        return
    partner, event = sender_of(webhook), read_event(json.loads(webhook.body))
    try:
        task = task_named_in(partner, event)
        if task is None:
            raise NotApplied(Result.UNKNOWN_TASK, _("You have no such task or check."))
        HANDLERS[webhook.type](Event(job, webhook, partner, task, event["timestamp"], event["data"]))
    except NotApplied as refusal:
        with transaction.atomic():
            finish(job)
            record_refusal(webhook, refusal)


def record_refusal(webhook: IncomingWebhook, refusal: NotApplied) -> None:
    record_outcome(webhook, f"{refusal.result}: {refusal}"[:200])
    if refusal.result != Result.UNCHANGED:
        data = {"event_id": webhook.event_id, "result": refusal.result}
        notify_partner(sender_of(webhook), "event.refused", data, webhook.conversation_id)


def work_failed(job: Job, webhook_id: int) -> None:
    refusal = NotApplied(Result.FAILED, _("We could not finish this. Send it again with a new webhook-id."))
    record_refusal(IncomingWebhook.objects.get(pk=webhook_id), refusal)
