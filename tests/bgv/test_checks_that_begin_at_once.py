"""Pay Now promises no time to cancel where a check would begin by itself."""

import pytest

from tests.bgv.journey import Candidate, deliver
from tests.bgv.sources import JOB, listed, requested

AT_ONCE = "Your checks begin as soon as you have paid, so cancelling after that brings no refund."


@pytest.mark.parametrize(("ended", "begins"), [(JOB["ended"], True), ("", False)], ids=["left", "current"])
def test_a_picked_source_that_is_written_to_at_once(gateway, ended, begins):
    asha = requested().claims(employment=JOB | {"source": listed().pk, "ended": ended}).waits()
    assert (AT_ONCE in asha.transcript) == begins
    deliver(gateway.pay(gateway.last_link_id))
    assert asha.waits().task.is_refundable != begins


def test_a_provider_that_looks_up_records_at_once(gateway, pan_lite, settings):
    settings.CASHFREE_EMPLOYMENT, settings.CHECK_PROVIDERS = True, {}
    Candidate().reaches_pay_now(phone="9876543210").hears(AT_ONCE)
