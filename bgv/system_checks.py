"""Settings that would take money unsafely, or mix it with simulated checks, stop the server from starting."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.checks import Error

from bgv.models import CheckKind, Provider
from bgv.services import cashfree, is_simulating, is_test_provider, springverify

NEEDED_BY_PROVIDER = {
    Provider.STAFF: (),
    Provider.PARTNER: (),
    Provider.CASHFREE: ("CASHFREE_CLIENT_ID", "CASHFREE_CLIENT_SECRET"),
    Provider.SPRINGVERIFY: ("SPRINGVERIFY_TOKEN", "SPRINGVERIFY_PACKAGE_ID", "SPRINGVERIFY_SUBTYPE_ID"),
}
NEEDED_FOR_REAL_MONEY = ("EMAIL_URL", "OPERATOR_NAME", "OPERATOR_ADDRESS", "SUPPORT_EMAIL")


def check_settings(**options: Any) -> list[Error]:
    problems = [*gateway_problems(), *provider_problems(), *adapter_problems()]
    return [Error(problem, id="bgv.E001") for problem in problems]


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


def provider_problems() -> Iterator[str]:
    for kind, provider in settings.CHECK_PROVIDERS.items():
        setting = f"{kind.upper()}_PROVIDER"
        if provider not in NEEDED_BY_PROVIDER:
            yield f"{setting} must be one of: {', '.join(NEEDED_BY_PROVIDER)}."
        elif names := missing(NEEDED_BY_PROVIDER[Provider(provider)]):
            yield f"{setting}={provider} needs {names}."
        elif provider == Provider.CASHFREE and kind != CheckKind.PAN:
            yield f"{setting} cannot be cashfree, which checks only PANs."
        elif not is_simulating() and is_test_provider(provider):
            yield f"{setting}={provider} is a test environment, and the payment gateway is live."


def adapter_problems() -> Iterator[str]:
    """Found later, a malformed key or address would leave each paid order's outcome unknown."""
    builders = {"CASHFREE_PUBLIC_KEY or CASHFREE_BASE_URL": cashfree, "SPRINGVERIFY_BASE_URL": springverify}
    for names, build in builders.items():
        try:
            build()
        except ValueError as error:
            yield f"{names} is wrong: {error}"
