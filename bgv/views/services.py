"""Where the gateway reaches us. Verify, store, answer; a job does the work."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from bgv.models import Payment
from bgv.payments.gateways.razorpay import SIGNATURE_HEADER
from bgv.payments.webhooks import NotGenuine, receive_payment_return, receive_payment_webhook
from chat.access import Caller
from core.errors import PermanentError
from core.languages import default_to_language


def answer(detail: str, status: int = 200) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status)


@csrf_exempt
@require_POST
def payment_webhook(request: HttpRequest) -> HttpResponse:
    try:
        receive_payment_webhook(request.body, request.headers.get(SIGNATURE_HEADER, ""))
    except NotGenuine:
        return answer("The signature does not match.", 401)
    except PermanentError as error:
        return answer(str(error), 400)
    return answer("Received.")


@require_GET
@never_cache
def payment_return(request: HttpRequest) -> HttpResponse:
    """It may come back in another browser, from a UPI app."""
    link_id = receive_payment_return(request.GET)
    if not link_id:
        return render(request, "bgv/payment_return.html", status=400)
    payment = Payment.objects.filter(link_id=link_id).first()
    if payment and payment.task and Caller.of(request).owns(payment.task.conversation):
        return redirect(payment.task.conversation)
    if payment and payment.task:
        default_to_language(request, payment.task.conversation.language)
    return render(request, "bgv/payment_return.html", {"is_genuine": True})
