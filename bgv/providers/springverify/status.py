"""Follows an order. The webhook is not signed, so it only prompts us to fetch the status, as the hourly poll does."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from bgv.models import Order
from bgv.providers.springverify.client import Status, parse_webhook, springverify
from bgv.views.services import answer
from chat.turns import open_turn
from core.errors import PermanentError
from core.files import delete_file, store_file
from core.webhooks import accept_webhook

NAME = "springverify"
FINAL = [status for status in Status if status.is_final]


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    authorization = request.headers.get("Authorization", "")
    if not (settings.SPRINGVERIFY_TOKEN and springverify().is_genuine_webhook(authorization)):
        return answer("The secret does not match.", 400)  # a 401 would make SpringVerify turn the endpoint off
    try:
        event = parse_webhook(request.body)
    except PermanentError as error:
        return answer(str(error), 400)
    order = find_order(event.candidate_id)
    accept_webhook(
        "bgv.work_on_springverify_webhook",
        source=NAME,
        event_id=f"{event.candidate_id}:{event.status}",
        type=event.status,
        body=request.body.decode(),
        conversation_id=order.task.conversation_id if order else None,
    )
    return answer("Received.")


def find_order(candidate_id: int) -> Order | None:
    return Order.objects.filter(provider=NAME, provider_reference=candidate_id).first()


def sync_order(order: Order) -> None:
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
