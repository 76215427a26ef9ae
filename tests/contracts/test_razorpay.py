from datetime import UTC, datetime, timedelta
from functools import partial
from uuid import uuid4

import pytest

from bgv.payments.gateways import current_gateway
from bgv.payments.gateways.base import LinkStatus
from core.errors import PermanentError
from tests.standins.razorpay import KEY_SECRET, TEST_KEY_ID, RazorpayStandIn


@pytest.fixture
def gateway(is_live, settings, skip_without):
    if is_live:
        skip_without("RAZORPAY_KEY_ID", "RAZORPAY_KEY_SECRET")
        yield current_gateway()
        return
    with RazorpayStandIn() as stand_in:
        settings.RAZORPAY_KEY_ID, settings.RAZORPAY_KEY_SECRET = TEST_KEY_ID, KEY_SECRET
        settings.RAZORPAY_BASE_URL = stand_in.url
        yield current_gateway()


def test_the_key_is_accepted_and_a_wrong_secret_is_not(gateway, settings):
    gateway.check_credentials()
    settings.RAZORPAY_KEY_SECRET = "wrong"
    with pytest.raises(PermanentError, match="401"):
        current_gateway().check_credentials()


def test_a_link_is_made_once_for_its_reference_and_can_be_cancelled_twice(gateway, request):
    """One link serves for all of this, since a test account may only ever make 30."""
    asked = {
        "reference": f"contract-{uuid4().hex[:20]}",
        "description": "Vouchdesk test: पृष्ठभूमि जाँच",
        "expires_at": datetime.now(UTC).replace(microsecond=0) + timedelta(minutes=30),
        "return_url": "https://example.com/pay/return",
    }
    create = partial(gateway.create_link, **asked)
    link = create(amount=100)
    request.addfinalizer(lambda: gateway.cancel_link(link.id))

    assert {name: getattr(link, name) for name in asked} == asked
    assert (link.status, link.amount, link.currency, link.captures) == (LinkStatus.CREATED, 100, "INR", ())
    assert link.url.startswith("http")
    assert gateway.fetch_link(link.id) == create(amount=100) == link
    with pytest.raises(PermanentError, match="another amount"):
        create(amount=200)
    assert gateway.cancel_link(link.id).status == gateway.cancel_link(link.id).status == LinkStatus.CANCELLED


def test_an_unknown_link_is_a_lasting_failure(gateway):
    with pytest.raises(PermanentError, match=r"40[04]"):
        gateway.fetch_link("plink_Unknown0000000")


def test_recent_payments_and_refunds_can_be_listed(gateway):
    changed = gateway.list_changed_payments(datetime.now(UTC) - timedelta(days=1))
    assert [payment_id for payment_id in changed if not payment_id.startswith("pay_")] == []
