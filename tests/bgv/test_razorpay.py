import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgv.payments.gateways.base import LinkStatus, RefundStatus
from bgv.payments.gateways.razorpay import SIGNATURE_HEADER, Event, Razorpay, parse_webhook
from core.errors import PermanentError, TemporaryError
from tests.standins.razorpay import KEY_SECRET, LIVE_KEY_ID, TEST_KEY_ID, WEBHOOK_SECRET, RazorpayStandIn, error, sign

PRICE = 49900
KEY = "refund-0001"
GENUINE_RETURN = {
    "razorpay_payment_link_id": "plink_Demo0000000001",
    "razorpay_payment_link_reference_id": "bgv-7f3a-1",
    "razorpay_payment_link_status": "paid",
    "razorpay_payment_id": "pay_Demo0000000001",
    "razorpay_signature": "5d1f2bee24f0276f166cf4b5d4dc4f50886575522629fb2262e8ca6139775d67",
}


def connect(base_url="http://127.0.0.1", *, secrets=(WEBHOOK_SECRET,)):
    return Razorpay(TEST_KEY_ID, KEY_SECRET, webhook_secrets=secrets, base_url=base_url)


def create(gateway, *, minutes=60):
    return gateway.create_link(
        reference="bgv-7f3a-1",
        amount=PRICE,
        description="पृष्ठभूमि जाँच",
        expires_at=datetime.now(UTC) + timedelta(minutes=minutes),
        return_url="https://bgv.example/pay/return",
    )


@pytest.fixture
def razorpay():
    with RazorpayStandIn() as stand_in:
        yield stand_in


@pytest.fixture
def gateway(razorpay):
    return connect(razorpay.url)


@pytest.fixture
def link(gateway):
    return create(gateway)


@pytest.fixture
def payment_id(razorpay, link):
    razorpay.pay(link.id)
    return next(iter(razorpay.payments))


def test_a_new_link_is_payable_and_tells_razorpay_nothing_of_the_payer(razorpay, link):
    assert (link.status, link.amount, link.currency, link.captures) == (LinkStatus.CREATED, PRICE, "INR", ())
    sent = razorpay.requests[0].json
    assert (link.url, link.expires_at.timestamp()) == (razorpay.links[link.id]["short_url"], sent["expire_by"])
    assert "customer" not in sent
    assert sent["notify"] == {"sms": False, "email": False}


def test_a_link_whose_answer_was_lost_is_adopted(razorpay, gateway):
    razorpay.drop_answer()
    assert [create(gateway).id] == list(razorpay.links)


@pytest.mark.parametrize("minutes", [60, 5])
def test_creating_again_adopts_the_link_even_when_its_expiry_has_come_near(gateway, link, minutes):
    assert create(gateway, minutes=minutes) == link


def test_the_documented_wording_for_a_duplicate_also_adopts_the_link(razorpay, gateway, link):
    razorpay.fail(400, error("payment link creation with reference ID already attempted"))
    assert create(gateway) == link


def test_an_adopted_link_that_was_paid_meanwhile_shows_its_payment(gateway, payment_id):
    adopted = create(gateway)
    assert (adopted.status, adopted.captures[0].payment_id) == (LinkStatus.PAID, payment_id)


@pytest.mark.parametrize(
    ("status", "body", "expected"),
    [
        (429, error("Too many requests"), TemporaryError),
        (429, error("test mode limit of 30 reached for payment_link", "RATE_LIMIT_EXCEEDED"), PermanentError),
        (400, error("timestamp must be atleast 15 minutes in future"), PermanentError),
        (404, {"error": {"code": "BAD_REQUEST_ERROR"}}, PermanentError),
        (500, error(None, "SERVER_ERROR"), TemporaryError),
        (502, b"<h1>Bad gateway</h1>", TemporaryError),
    ],
)
def test_a_failure_says_whether_to_try_again(razorpay, gateway, status, body, expected):
    razorpay.fail(status, body)
    with pytest.raises(expected):
        create(gateway)


def test_an_unknown_link_is_a_lasting_failure(gateway):
    with pytest.raises(PermanentError, match="does not exist"):
        gateway.fetch_link("plink_Unknown")


def test_cancelling_an_expired_link_reports_it_expired(razorpay, gateway, link):
    razorpay.expire(link.id)
    assert gateway.cancel_link(link.id).status == LinkStatus.EXPIRED


def test_cancelling_a_link_that_was_just_paid_reports_the_payment(gateway, link, payment_id):
    assert gateway.cancel_link(link.id).captures[0].payment_id == payment_id


def test_a_refused_cancellation_of_an_open_link_is_an_error(razorpay, gateway, link):
    razorpay.fail(400, error("Not now"))
    with pytest.raises(PermanentError):
        gateway.cancel_link(link.id)


def test_a_refund_whose_answer_was_lost_is_made_once(razorpay, gateway, payment_id):
    razorpay.drop_answer()
    with pytest.raises(TemporaryError):
        gateway.refund(payment_id, PRICE, key=KEY)
    refund = gateway.refund(payment_id, PRICE, key=KEY)
    assert (refund.amount, refund.status) == (PRICE, RefundStatus.PROCESSED)
    assert gateway.list_refunds(payment_id) == [refund]


def test_a_refund_still_being_made_can_be_asked_for_again(razorpay, gateway, payment_id):
    razorpay.fail(409, error("Another request with the same idempotency key is in progress"))
    with pytest.raises(TemporaryError):
        gateway.refund(payment_id, PRICE, key=KEY)


def test_a_refund_made_in_the_dashboard_is_announced_listed_and_not_made_again(razorpay, gateway, payment_id):
    event = parse_webhook(razorpay.refund_in_dashboard(payment_id).body)
    assert (event.name, [event.refund]) == ("refund.processed", gateway.list_refunds(payment_id))
    with pytest.raises(PermanentError, match="fully refunded"):
        gateway.refund(payment_id, PRICE, key=KEY)


def test_checking_credentials_creates_nothing_and_notices_a_wrong_key(razorpay, gateway):
    gateway.check_credentials()
    assert [request.method for request in razorpay.requests] == ["GET"]
    with pytest.raises(PermanentError, match="401: Authentication failed"):
        Razorpay(TEST_KEY_ID, "wrong", base_url=razorpay.url).check_credentials()


def test_the_key_tells_test_mode_from_live(gateway):
    assert gateway.is_test
    assert not Razorpay(LIVE_KEY_ID, KEY_SECRET).is_test


def test_a_webhook_is_verified_over_its_raw_bytes_and_says_what_fetching_says(razorpay, gateway, link):
    webhook = razorpay.pay(link.id)
    signature = webhook.headers[SIGNATURE_HEADER]
    assert gateway.is_genuine_webhook(webhook.body, signature)
    assert not gateway.is_genuine_webhook(json.dumps(json.loads(webhook.body)).encode(), signature)
    fetched = replace(gateway.fetch_link(link.id), return_url="")  # only fetching gives that
    assert parse_webhook(webhook.body) == Event("payment_link.paid", fetched, None)


def test_an_expired_webhook_has_a_link_and_no_payment(razorpay, link):
    expired = parse_webhook(razorpay.expire(link.id).body).link
    assert (expired.id, expired.status, expired.captures) == (link.id, LinkStatus.EXPIRED, ())


def test_a_webhook_about_something_else_has_only_its_name(razorpay):
    webhook = razorpay.webhook("payment.failed", payment={"id": "pay_1", "status": "failed"})
    assert parse_webhook(webhook.body) == Event("payment.failed", None, None)


def test_the_old_webhook_secret_works_beside_the_new_one():
    body = b'{"event":"payment_link.paid"}'
    signature = "2fddcb09ebdc6ebe74ba7d4697d0f55a3442b7c33a7f391f5412a90a06ef429f"
    assert connect(secrets=["new", WEBHOOK_SECRET]).is_genuine_webhook(body, signature)
    assert not connect(secrets=["new"]).is_genuine_webhook(body, signature)


@pytest.mark.parametrize("secrets", [[], [""]])
def test_without_a_secret_no_webhook_is_genuine(secrets):
    assert not connect(secrets=secrets).is_genuine_webhook(b"{}", sign(b"{}", ""))


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b"{}", b'{"event": "x", "payload": {"refund": {"entity": 1}}}'])
def test_an_unreadable_webhook_is_a_lasting_failure(body):
    with pytest.raises(PermanentError):
        parse_webhook(body)


def test_a_genuine_return_names_its_link(razorpay, gateway, link, payment_id):
    assert gateway.returned_link_id(razorpay.return_query(link.id)) == link.id
    assert gateway.returned_link_id(GENUINE_RETURN) == "plink_Demo0000000001"


@given(st.sampled_from(list(GENUINE_RETURN)), st.none() | st.text())
def test_a_return_with_a_missing_or_garbled_parameter_is_refused(name, value):
    query = {key: text for key, text in (GENUINE_RETURN | {name: value}).items() if text is not None}
    assert connect().returned_link_id(query) is None or query == GENUINE_RETURN
