from collections.abc import Iterator

from django.conf import settings

from bgv.services import cashfree, current_gateway, springverify
from core.checkup import Result, Verdict, checkup, try_service


@checkup
def check_gateway() -> Iterator[Result]:
    gateway = current_gateway()
    if gateway and settings.RAZORPAY_KEY_ID:
        yield try_service("Razorpay", gateway.check_credentials)
    else:
        meaning = "The sandbox simulates payments." if gateway else "Verification is off."
        yield Result("Razorpay", Verdict.NOT_SET_UP, meaning)


@checkup
def check_providers() -> Iterator[Result]:
    for name, credential, connect in [
        ("Cashfree", settings.CASHFREE_CLIENT_ID, cashfree),
        ("SpringVerify", settings.SPRINGVERIFY_TOKEN, springverify),
    ]:
        yield try_service(name, connect().check_credentials) if credential else Result(name, Verdict.NOT_SET_UP)
