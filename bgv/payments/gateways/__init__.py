"""The gateway that the settings name."""

from django.conf import settings

from bgv.models import Payment
from bgv.payments.gateways.base import Gateway
from bgv.payments.gateways.razorpay import Razorpay
from bgv.payments.gateways.sandbox import SandboxGateway
from core.errors import PermanentError


def current_gateway() -> Gateway | None:
    if settings.RAZORPAY_KEY_ID:
        return Razorpay(
            settings.RAZORPAY_KEY_ID,
            settings.RAZORPAY_KEY_SECRET,
            webhook_secrets=settings.RAZORPAY_WEBHOOK_SECRETS,
            base_url=settings.RAZORPAY_BASE_URL,
        )
    return SandboxGateway() if settings.SANDBOX else None


def is_simulating() -> bool:
    """With no gateway at all, money comes by bank transfer and is real."""
    gateway = current_gateway()
    return gateway is not None and gateway.is_test


def gateway_for(payment: Payment) -> Gateway:
    gateway = current_gateway()
    if gateway is None or (gateway.name, gateway.is_test) != (payment.gateway, payment.simulated):
        raise PermanentError(f"The {'test' if payment.simulated else 'live'} gateway for this payment is not set up")
    return gateway
