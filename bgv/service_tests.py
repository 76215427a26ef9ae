from collections.abc import Iterator

from django.conf import settings

from bgv.payments.gateways import current_gateway
from bgv.registry import providers
from core.service_tests import Result, Verdict, service_test, try_service


@service_test
def check_gateway() -> Iterator[Result]:
    gateway = current_gateway()
    if gateway and settings.RAZORPAY_KEY_ID:
        yield try_service("Razorpay", gateway.check_credentials)
    else:
        meaning = "The sandbox simulates payments." if gateway else "Verification is off."
        yield Result("Razorpay", Verdict.NOT_SET_UP, meaning)


@service_test
def check_providers() -> Iterator[Result]:
    for provider in providers.values():
        yield from provider.self_test()
