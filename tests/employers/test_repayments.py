"""Credit follows money that the gateway could not refund, or added a fee to."""

import re

import pytest
from django.core.exceptions import ValidationError

from bgv.models import Receipt, Refund
from bgv.payments.refunds import mark_repaid
from employers import credit
from employers.models import Invitation
from tests.bgv.journey import deliver
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, people
from tests.standins.razorpay import SIX_MONTHS_S


@pytest.fixture
def failed(real, gateway):
    """The refund of one unused invitation, from a payment that is too old."""
    real.pays_at(gateway, real.pastes(people(2)))
    real.posts("revoke", Invitation.objects.first())
    gateway.payments[Receipt.objects.get().capture_id]["created_at"] -= SIX_MONTHS_S + 1
    credit.refund_credit(real.organisation, actor="staff:meera", reason="Asked")
    run_jobs()
    return Refund.objects.still_owed().get()


def repay(failed):
    mark_repaid(failed, reference="NEFT N123", actor="staff:meera", reason="Too old for the bank")


def test_credit_that_is_repaid_another_way_leaves_the_ledger_once(real, failed):
    assert real.organisation.balance == PRICE
    repay(failed)
    with pytest.raises(ValidationError, match="not owed"):
        repay(failed)
    assert (real.organisation.balance, Receipt.objects.get().balance) == (0, PRICE)


def test_billing_lists_each_refund_and_names_a_direct_repayment(real, failed):
    repay(failed)
    lines = r"Repaid directly \(reference NEFT N123\) −₹499 .* did not go through \+₹499 .* Refund −₹499"
    assert re.search(lines, real.reads("billing"))


def test_credit_that_was_spent_after_its_refund_failed_is_not_repaid_too(real, failed):
    real.posts("confirm", real.pastes(people(1, start=2)))
    run_jobs()

    with pytest.raises(ValidationError, match="left to repay"):
        repay(failed)
    assert not Refund.objects.filter(status=Refund.Status.REPAID).exists()


def test_a_convenience_fee_sends_the_list_and_is_not_credit(real, gateway):
    real.posts("confirm", real.pastes(people(2)))
    run_jobs()
    deliver(gateway.pay(gateway.last_link_id, fee=2356))
    run_jobs()

    assert (Invitation.objects.count(), real.organisation.balance, gateway.refunds) == (2, 0, {})
