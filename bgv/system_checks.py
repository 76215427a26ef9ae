"""Settings that would take money unsafely, or mix it with simulated checks, stop the server from starting."""

import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.checks import Error
from django.core.exceptions import ValidationError

from bgv.checks.routing import configured_provider
from bgv.payments.gateways import current_gateway, is_simulating
from bgv.registry import SANDBOX, check_types, providers
from core.gstin import validate_gstin
from core.operator import get_operator

NEEDED_FOR_REAL_MONEY = ("EMAIL_URL", "OPERATOR_NAME", "OPERATOR_ADDRESS", "SUPPORT_EMAIL")


def check_settings(**options: Any) -> list[Error]:
    problems = [*gateway_problems(), *invoice_problems(), *provider_problems()]
    return [Error(problem, id="bgv.E001") for problem in problems]


def missing(names: tuple[str, ...]) -> str:
    return ", ".join(name for name in names if not getattr(settings, name))


def has_live_gateway() -> bool:
    return current_gateway() is not None and not is_simulating()


def invoice_problems() -> Iterator[str]:
    if gstin := get_operator().gstin:
        try:
            validate_gstin(gstin)
        except ValidationError as error:
            yield f"OPERATOR_GSTIN cannot go on an invoice. {error.message}"
    if not re.fullmatch("99[0-9]{4}", settings.INVOICE_SAC):
        yield "INVOICE_SAC must be six digits that begin with 99."


def gateway_problems() -> Iterator[str]:
    if settings.RAZORPAY_KEY_ID and not settings.RAZORPAY_KEY_SECRET:
        yield "RAZORPAY_KEY_ID needs RAZORPAY_KEY_SECRET."
    if settings.LARGEST_PAYMENT_RUPEES < 1:
        yield "LARGEST_PAYMENT_RUPEES must be at least 1."
    if has_live_gateway():
        if names := missing(NEEDED_FOR_REAL_MONEY):
            yield f"A live payment gateway needs {names}."
        if settings.SANDBOX:
            yield "SANDBOX=true cannot be used with live Razorpay keys."


def provider_problems() -> Iterator[str]:
    choices = {name: each for name, each in providers.items() if name != SANDBOX}
    for kind in check_types:
        setting, name = f"{kind.upper()}_PROVIDER", configured_provider(kind)
        if name not in choices:
            yield f"{setting} must be one of: {', '.join(choices)}."
        elif names := missing(choices[name].required_settings):
            yield f"{setting}={name} needs {names}."
        elif reason := choices[name].cannot_check(kind):
            yield f"{setting} cannot be {name}, which {reason}."
        elif has_live_gateway() and choices[name].is_test():
            yield f"{setting}={name} is a test environment, and the payment gateway is live."
    for provider in providers.values():  # found later, a bad key or address would leave a paid order's outcome unknown
        yield from provider.setting_problems()
