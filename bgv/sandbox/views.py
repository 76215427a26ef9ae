from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from bgv.models import Payment, SandboxLink
from bgv.money import format_amount
from bgv.payments.checkout import describe_payment
from bgv.payments.gateways import current_gateway
from bgv.payments.gateways.base import LinkStatus
from bgv.payments.gateways.sandbox import SandboxGateway
from bgv.payments.webhooks import receive_payment_webhook
from core.languages import default_to_language


@require_http_methods(["GET", "POST"])
@never_cache
def pay(request: HttpRequest, link_id: str) -> HttpResponse:
    """Like any gateway's page, it is open to whoever has the link, and says nothing about the person."""
    gateway = current_gateway()
    if not isinstance(gateway, SandboxGateway):
        raise Http404
    stored = get_object_or_404(SandboxLink, pk=link_id)
    payment = Payment.objects.filter(link_id=link_id).first()
    if payment and payment.task:
        default_to_language(request, payment.task.conversation.language)
    is_declined = "decline" in request.POST
    if request.method == "POST" and not is_declined:
        link = gateway.pay(link_id)
        if link.status == LinkStatus.PAID:
            body = gateway.paid_webhook(link)
            receive_payment_webhook(body, gateway.sign(body))
            return redirect(gateway.return_address(stored))
    context = {
        "description": describe_payment(payment) if payment else stored.description,
        "amount": format_amount(stored.amount),
        "status": gateway.fetch_link(link_id).status,
        "is_declined": is_declined,
    }
    return render(request, "bgv/sandbox_pay.html", context)
