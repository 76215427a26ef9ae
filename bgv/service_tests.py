from collections.abc import Iterator

from django.conf import settings

from bgv.models import Partner, Provider
from bgv.services import cashfree, current_gateway, is_simulating, springverify
from core.errors import ServiceError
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
    if settings.CASHFREE_CLIENT_ID:
        yield try_service("Cashfree", cashfree().check_credentials)
    else:
        yield Result("Cashfree", Verdict.NOT_SET_UP)
    if settings.SPRINGVERIFY_TOKEN:
        yield try_springverify()
    else:
        yield Result("SpringVerify", Verdict.NOT_SET_UP)


def try_springverify() -> Result:
    try:
        account = springverify().check_credentials()
    except ServiceError as error:
        return Result("SpringVerify", Verdict.FAILED, str(error))
    balance = account.credit_balance
    credit = "not given" if balance is None else f"{balance:,.2f}".removesuffix(".00")
    resume = {
        True: "yes",
        False: "no, and Vouchdesk sends none. Ask SpringVerify to make it optional",
        None: "not given",
    }[account.is_resume_optional]
    can_order = account.is_resume_optional is not False and (balance is None or balance > 0)
    explanation = f"credit_balance: {credit}. is_resume_optional: {resume}."
    return Result("SpringVerify", Verdict.OK if can_order else Verdict.FAILED, explanation)


@service_test
def check_partners() -> Iterator[Result]:
    """With no partner to take them, such checks go to staff or the sandbox, which the operator should know."""
    partners = Partner.objects.filter(is_active=True, simulated=is_simulating())
    for kind in (kind for kind, provider in settings.CHECK_PROVIDERS.items() if provider == Provider.PARTNER):
        if partner := next((each for each in partners if kind in each.check_kinds), None):
            yield Result(f"Partner for {kind}", Verdict.OK, partner.name)
        else:
            yield Result(f"Partner for {kind}", Verdict.FAILED, "No active partner makes it. Add one in the admin.")
