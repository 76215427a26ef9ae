from collections.abc import Iterator

from django.conf import settings

from bgv.payments.gateways import is_simulating

NEEDED_FOR_REAL_MONEY = ("EMAIL_URL", "OPERATOR_NAME", "OPERATOR_ADDRESS", "SUPPORT_EMAIL")


def missing(names: tuple[str, ...]) -> str:
    return ", ".join(name for name in names if not getattr(settings, name))


def gateway_problems() -> Iterator[str]:
    if settings.RAZORPAY_KEY_ID and not settings.RAZORPAY_KEY_SECRET:
        yield "RAZORPAY_KEY_ID needs RAZORPAY_KEY_SECRET."
    if settings.LARGEST_PAYMENT_RUPEES < 1:
        yield "LARGEST_PAYMENT_RUPEES must be at least 1."
    if not is_simulating():
        if names := missing(NEEDED_FOR_REAL_MONEY):
            yield f"A live payment gateway needs {names}."
        if settings.SANDBOX:
            yield "SANDBOX=true cannot be used with live Razorpay keys."
