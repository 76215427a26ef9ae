"""SpringVerify gives one status and one PDF for a whole order. Staff read the PDF and record each outcome."""

from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from bgv.adapters.springverify import Status, parse_webhook
from bgv.models import Order, Provider
from bgv.services import springverify
from bgv.states import State
from chat.turns import Turn, open_turn
from core.files import delete_file, store_file
from core.jobs import enqueue, job, periodic
from core.models import IncomingWebhook, Job
from core.webhooks import accept_webhook, record_outcome

FINAL = [status for status in Status if status.is_final]


def order_from_springverify(order: Order) -> Callable[[Turn, Order], None]:
    task = order.task
    candidate_id = springverify().add_candidate(
        reference=order.pk.hex, name=task.name, email=task.email, phone=task.phone
    )

    def store(turn: Turn, order: Order) -> None:
        order.provider_reference = str(candidate_id)
        order.save()
        if turn.conversation.state == State.CANCELLED or turn.conversation.task.round != order.round:
            Order.objects.filter(pk=order.pk).recall()  # it was called off while this call was in flight
        else:
            turn.say(_("SpringVerify, who make these checks for us, will email you a form. Please fill it in."))

    return store


def receive_springverify_webhook(body: bytes) -> None:
    event = parse_webhook(body)
    order = find_order(event.candidate_id)
    accept_webhook(
        work_on_springverify_webhook,
        source=Provider.SPRINGVERIFY,
        event_id=f"{event.candidate_id}:{event.status}",
        type=event.status,
        body=body.decode(),
        conversation_id=order.task.conversation_id if order else None,
    )


def find_order(candidate_id: int) -> Order | None:
    return Order.objects.filter(provider=Provider.SPRINGVERIFY, provider_reference=candidate_id).first()


@job("bgv.work_on_springverify_webhook")
def work_on_springverify_webhook(job: Job, webhook_id: int) -> None:
    webhook = IncomingWebhook.objects.get(pk=webhook_id)
    if order := find_order(parse_webhook(webhook.body.encode()).candidate_id):
        ask_springverify(order)
    record_outcome(webhook, "Checked with SpringVerify" if order else "Not about an order of ours")


@periodic("bgv.poll_springverify", every=timedelta(hours=1))
def poll_springverify(job: Job) -> None:
    placed = Order.objects.filter(provider=Provider.SPRINGVERIFY, status=Order.Status.PLACED, provider_reference__gt="")
    for order in placed.exclude(provider_status__in=FINAL).select_related("task"):
        enqueue(sync_springverify, conversation_id=order.task.conversation_id, order_id=str(order.pk))


@job("bgv.sync_springverify", max_attempts=3)
def sync_springverify(job: Job, order_id: UUID) -> None:
    ask_springverify(Order.objects.get(pk=order_id))


def ask_springverify(order: Order) -> None:
    if order.provider_status in FINAL or order.status == Order.Status.RECALLED:
        return
    service, candidate_id = springverify(), int(order.provider_reference)
    status = service.fetch_status(candidate_id)
    report_file = store_file(service.fetch_report(candidate_id)) if status.has_report else ""
    with open_turn(order.task.conversation_id):
        unfinished = Order.objects.filter(pk=order.pk).exclude(provider_status__in=FINAL)
        is_news = unfinished.update(provider_status=status, report_file=report_file)
    if report_file and not is_news:
        delete_file(report_file)
