"""Real and simulated never mix, and unsafe settings are found before anyone pays."""

import pytest
from django.core import checks
from django.utils import timezone

from bgv.jobs.payments import poll_open_payments
from bgv.models import Payment
from bgv.providers.springverify import client as springverify
from bgv.states import State
from core.jobs import enqueue
from core.service_tests import run_service_tests
from tests.bgv.journey import Candidate, deliver
from tests.dialogue import run_jobs
from tests.standins.razorpay import TEST_KEY_ID

OPERATOR = {
    "EMAIL_URL": "smtp://127.0.0.1",
    "OPERATOR_NAME": "Acme",
    "OPERATOR_ADDRESS": "1 Fort Road",
    "SUPPORT_EMAIL": "help@acme.example",
}


def test_test_keys_count_as_simulated_and_buy_no_real_check(gateway, pan_lite, settings):
    settings.RAZORPAY_KEY_ID = TEST_KEY_ID
    asha = Candidate().reaches_pay_now().hears("simulated")
    deliver(gateway.pay(gateway.last_link_id))

    assert asha.waits_for_the_sandbox().state == State.REPORT_READY
    assert pan_lite.requests == []


def test_real_money_buys_no_simulated_check(gateway, pan_lite, settings):
    settings.CASHFREE_TEST = True
    payer = Candidate().reaches_pay_now()
    deliver(gateway.pay(gateway.last_link_id))

    assert set(payer.waits().task.checks.values_list("provider", flat=True)) == {"staff"}


def test_a_simulated_task_cannot_be_paid_once_the_gateway_is_live(asha, request):
    asha.types_the_card().confirms()
    gateway = request.getfixturevalue("gateway")

    assert (asha.claims().waits().state, gateway.links) == (State.ERROR, {})


def test_a_simulated_link_still_expires_once_the_gateway_is_live(asha, request):
    """An open link would keep its person's data from ever being purged."""
    asha.reaches_pay_now()
    request.getfixturevalue("gateway")
    Payment.objects.update(expires_at=timezone.now())

    enqueue(poll_open_payments)
    run_jobs()
    assert Payment.objects.get().status == Payment.Status.EXPIRED


def test_the_sandboxes_pay_page_is_gone_with_the_sandbox(asha, settings):
    url = asha.reaches_pay_now().link("Pay Now")
    settings.SANDBOX = False
    assert asha.client.post(url).status_code == 404


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({}, None),
        *(({name: ""}, f"needs {name}") for name in OPERATOR),
        ({"SANDBOX": True}, "cannot be used with live"),
        ({"CASHFREE_TEST": True}, "test environment"),
        ({"CASHFREE_CLIENT_SECRET": ""}, "needs CASHFREE_CLIENT_SECRET"),
        ({"CASHFREE_PUBLIC_KEY": "not a key"}, "CASHFREE_PUBLIC_KEY or"),
        ({"SPRINGVERIFY_BASE_URL": springverify.TEST_URL}, "not a live address"),
        ({"CHECK_PROVIDERS": {"address": "cashfree"}}, "only PANs"),
        ({"CHECK_PROVIDERS": {"pan": "sandbox"}}, "must be one of"),
    ],
)
def test_unsafe_settings_stop_the_start(gateway, pan_lite, settings, changes, problem):
    for name, value in (OPERATOR | changes).items():
        setattr(settings, name, value)

    errors = [each.msg for each in checks.run_checks() if each.id == "bgv.E001"]
    assert [problem in error for error in errors] == ([True] if problem else [])


def test_the_checkup_tries_each_service_and_buys_nothing(gateway, pan_lite, agency, settings):
    settings.SPRINGVERIFY_TOKEN = "stale"
    verdicts = {result.service: result.verdict for result in run_service_tests()}

    assert [verdicts[name] for name in ("Razorpay", "Cashfree", "SpringVerify")] == ["ok", "ok", "failed"]
    assert (gateway.links, pan_lite.billed, agency.candidates) == ({}, [], {})
