import itertools
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bgv.jobs.payments import poll_closed_payments, poll_open_payments
from bgv.models import Order, Payment, Receipt
from bgv.payments.checkout import confirm_payment, open_payment, withdraw_payment
from bgv.payments.gateways import current_gateway
from bgv.states import State
from core.jobs import enqueue
from core.models import IncomingWebhook
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, deliver, refunded, text_of
from tests.dialogue import run_jobs
from tests.standins.server import Webhook

WAYS = ["webhook", "return", "poll"]


@pytest.mark.parametrize("ways", [ways for n in (1, 3) for ways in itertools.permutations(WAYS, n)], ids="+".join)
def test_however_we_hear_of_a_payment_it_is_recorded_once(payer, gateway, ways):
    webhook = gateway.pay(gateway.last_link_id)
    tell = {
        "webhook": lambda: deliver(webhook),
        "return": lambda: Client().get("/payments/return/", gateway.return_query(gateway.last_link_id)),
        "poll": lambda: enqueue(poll_open_payments),
    }
    for way in ways * 2:
        tell[way]()

    assert payer.waits().state == State.VERIFICATION_IN_PROGRESS
    assert (Receipt.objects.count(), Order.objects.count(), payer.transcript.count("₹499 received")) == (1, 1, 1)


def test_the_browsers_word_is_not_payment(payer, gateway):
    gateway.pay(link_id := gateway.last_link_id)
    query = gateway.return_query(link_id)
    gateway.links[link_id] |= {"status": "created", "payments": None}

    assert Client().get("/payments/return/", query).status_code == 200
    assert payer.waits().state == State.AWAITING_PAYMENT


@pytest.mark.parametrize("query", [{}, {"razorpay_payment_link_id": "plink_\0é", "razorpay_signature": "é"}])
def test_a_garbled_return_gets_a_clear_page(payer, query):
    response = Client().get("/payments/return/", query)
    assert (response.status_code, b"address is incomplete" in response.content) == (400, True)


def test_a_webhook_with_a_wrong_signature_is_not_stored(payer, gateway):
    genuine = gateway.pay(gateway.last_link_id)

    assert deliver(Webhook(genuine.body + b" ", genuine.headers)).status_code == 401
    assert not IncomingWebhook.objects.exists()


def test_a_webhook_about_someone_elses_link_is_kept_and_explained(payer, gateway):
    other = gateway.links[gateway.last_link_id] | {"id": "plink_Other", "description": "आशा"}
    assert deliver(gateway.webhook("payment_link.paid", payment_link=other)).status_code == 200
    payer.waits()
    assert IncomingWebhook.objects.get().outcome == "Not about a payment of ours"


def test_a_link_whose_answer_was_lost_is_adopted(gateway):
    asha = Candidate().types_the_card().confirms().claims()
    gateway.drop_answer()
    gateway.fail(503)

    asha.waits().waits(early=True)
    assert [link["short_url"] for link in gateway.links.values()] == [asha.link("Pay Now")]


def test_when_no_link_can_be_made_the_person_can_try_again(gateway):
    gateway.fail(401, times=2)
    asha = Candidate().reaches_pay_now().hears("couldn't get a payment link")
    assert asha.state == State.ERROR

    assert asha.says("try again").waits().state == State.AWAITING_PAYMENT


def test_an_expired_link_is_renewed(payer, gateway):
    first = payer.link("Pay Now")
    deliver(gateway.expire(gateway.last_link_id))

    payer.waits().hears("no longer valid").presses("Get a new link").waits()
    assert payer.link("Pay Now") != first
    assert [each.status for each in Payment.objects.order_by("created_at")] == ["expired", "open"]


def test_a_link_past_its_time_is_not_offered_even_before_the_gateway_says_so(payer):
    Payment.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    payer.says("status").hears("no longer valid")


def test_expired_after_paid_is_still_paid(payer, gateway):
    overtaken = current_gateway().fetch_link(link_id := gateway.last_link_id)
    deliver(gateway.pay(link_id))
    payer.waits()

    deliver(gateway.expire(link_id))
    confirm_payment(Payment.objects.get(), overtaken)
    assert (payer.waits().state, Payment.objects.get().status) == (State.VERIFICATION_IN_PROGRESS, "paid")


def test_a_late_payment_on_an_old_link_counts_and_a_second_one_is_refunded(payer, gateway):
    deliver(gateway.expire(old := gateway.last_link_id))
    payer.waits().presses("Get a new link").waits()
    gateway.pay(old)
    enqueue(poll_closed_payments)
    assert payer.waits().state == State.VERIFICATION_IN_PROGRESS
    assert gateway.links[gateway.last_link_id]["status"] == "cancelled"

    deliver(gateway.pay(gateway.last_link_id))
    payer.waits().hears("not due", "₹499 is being refunded")
    assert (refunded(gateway), payer.task.is_paid) == ([49900], True)


def test_a_payment_after_cancelling_is_refunded(payer, gateway):
    payer.says("cancel").says("yes").waits()
    assert gateway.links[gateway.last_link_id]["status"] == "cancelled"

    deliver(gateway.pay(gateway.last_link_id))
    assert payer.waits().hears("being refunded").state == State.CANCELLED
    assert refunded(gateway) == [49900]


@pytest.mark.parametrize(("amount", "currency"), [(100, "INR"), (99800, "INR"), (49900, "USD")])
def test_the_wrong_money_buys_nothing_and_goes_back(payer, gateway, amount, currency):
    gateway.links[gateway.last_link_id]["currency"] = currency
    deliver(gateway.pay(gateway.last_link_id, amount=amount))

    payer.waits().hears("wrong amount", "no longer valid")
    assert (payer.state, refunded(gateway)) == (State.AWAITING_PAYMENT, [amount])


def test_a_payment_with_a_convenience_fee_counts_and_its_refund_includes_the_fee(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id, fee=1178))
    url = payer.waits().hears("₹510.78 received").link("Receipt")
    assert (payer.state, refunded(gateway)) == (State.VERIFICATION_IN_PROGRESS, [])
    assert "fee, included ₹11.78" in text_of(payer.opens(url).content)

    payer.says("cancel").says("yes").waits()
    assert refunded(gateway) == [51078]


def test_a_first_link_that_expired_during_an_outage_is_replaced(gateway):
    asha = Candidate().types_the_card().confirms().claims()
    terms = {"description": "", "expires_at": timezone.now() + timedelta(days=1), "return_url": "http://127.0.0.1/"}
    lost = current_gateway().create_link(reference=Payment.objects.get().pk.hex, amount=49900, **terms)
    gateway.expire(lost.id)

    assert (asha.waits().state, gateway.last_link_id == lost.id) == (State.AWAITING_PAYMENT, False)


def test_the_receipt_is_numbered_names_the_operator_and_is_the_payers_alone(payer, gateway, settings):
    settings.OPERATOR_NAME, settings.OPERATOR_ADDRESS, settings.OPERATOR_GSTIN = (
        "Acme",
        "1 Fort Road",
        "27AAACA1234A1Z5",
    )
    deliver(gateway.pay(gateway.last_link_id))
    url = payer.waits().link("Receipt R-000001")

    text = text_of(payer.opens(url).content)
    assert all(each in text for each in ["R-000001", "₹499", "Acme", "1 Fort Road", "27AAACA1234A1Z5", "ILAKKIYA"])
    assert "Simulated" not in text
    assert Candidate().opens(url).status_code == 404


def test_a_name_corrected_at_pay_now_is_the_one_on_the_receipt(asha):
    asha.reaches_pay_now(name="Ilakiya Typo").presses("Change my details").presses("Change name")
    url = asha.submits("identity", **IDENTITY, email=EMAIL).pays_in_sandbox().waits().link("Receipt")

    assert IDENTITY["name"] in text_of(asha.opens(url).content)


def test_a_simulated_receipt_says_so(asha):
    url = asha.gets_a_report().link("Receipt TEST-000001")
    assert "Simulated: no money was taken" in text_of(asha.opens(url).content)


def test_a_second_payment_is_refunded_though_each_had_its_own_fee(gateway):
    open_payment(amount=99800, description="Two verifications", payer="Acme", simulated=False)
    run_jobs()
    for fee in (2356, 3533):
        deliver(gateway.pay(gateway.last_link_id, fee=fee))
    run_jobs()
    assert refunded(gateway) == [99800 + 3533]


def test_a_payment_need_not_belong_to_a_task(gateway):
    payment = open_payment(amount=99800, description="Two verifications", payer="Acme", simulated=False)
    run_jobs()
    deliver(gateway.pay(gateway.last_link_id))
    run_jobs()
    assert (payment.receipts.get().amount, refunded(gateway)) == (99800, [])

    withdraw_payment(payment)
    deliver(gateway.pay(gateway.last_link_id))
    run_jobs()
    assert refunded(gateway) == [99800]
