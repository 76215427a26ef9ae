"""A list's link buys what it was made for, its credit is kept for it, and a large sum is paid in parts."""

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from bgv.models import Package, Payment, Refund
from bgv.payments.refunds import mark_repaid
from chat.models import IllegalTransition
from core.jobs.running import attempt
from core.models import Job
from employers import batches, credit
from employers.errors import NotAllowed
from employers.models import Batch, Invitation
from employers.privacy import erase_person
from employers.quotes import Quote
from tests.bgv.journey import deliver, refunded
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, people

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def short_runs(monkeypatch):
    """So that a list of thirty can be caught half sent."""
    monkeypatch.setattr("employers.batches.SENT_AT_ONCE", 25)


def happens(webhook):
    deliver(webhook)
    run_jobs()


def link_status(gateway, payment):
    return gateway.links[payment.link_id]["status"]


def refund(organisation, **amount):
    credit.refund_credit(organisation, actor="staff:meera", reason="Asked", **amount)


# Links that would buy less


def test_paying_the_corrected_list_withdraws_the_first_lists_link(real, gateway):
    first = real.pastes(people(2) + "\nBala, bala@")
    payment = real.asks_to_pay(first)
    real.pays_at(gateway, real.pastes(people(2) + "\nBala, bala@example.com"))
    assert link_status(gateway, payment) == "cancelled"
    page = real.reads("batch", first)
    assert "Its payment link is withdrawn" in page
    assert "Pay Now" not in page

    happens(gateway.pay(payment.link_id))
    assert (refunded(gateway), real.organisation.balance, Invitation.objects.count()) == ([2 * PRICE], 0, 3)
    assert "₹998 arrived that was not due" in real.reads("batch", first)


@pytest.mark.parametrize("cause", ["another list", "a corrected address", "an erasure"])
def test_a_link_that_would_buy_less_is_withdrawn_and_the_rest_can_be_confirmed(real, gateway, cause):
    real.pays_at(gateway, real.pastes("Hire, typo@example.com"))
    batch = real.pastes(people(3))
    payment = real.asks_to_pay(batch)
    if cause == "another list":
        real.pays_at(gateway, real.pastes(people(1)))
    elif cause == "a corrected address":
        real.posts("correct", Invitation.objects.get(), email="hire0@example.com")
    else:
        erase_person("hire0@example.com")
    run_jobs()
    assert link_status(gateway, payment) == "cancelled"
    assert "has since been invited or removed" in real.reads("batch", batch)
    assert "Must be confirmed again" in real.reads("board")
    assert real.asks_to_pay(batch).amount == 2 * PRICE


def test_a_link_for_other_people_is_left_alone(real, gateway):
    payment = real.asks_to_pay(real.pastes(people(2)))
    real.pays_at(gateway, real.pastes(people(2, start=2)))
    assert link_status(gateway, payment) == "created"


def test_people_whose_list_is_still_being_sent_are_not_paid_for_again(real, gateway):
    long, short = real.pastes(people(30)), real.pastes(people(1, start=29))
    payments = [real.asks_to_pay(batch) for batch in (long, short)]
    for payment in payments:
        deliver(gateway.pay(payment.link_id))
    run_jobs(only="bgv.work_on_payment_webhook")
    run_jobs()
    assert (long.invitations.count(), refunded(gateway), real.organisation.balance) == (30, [PRICE], 0)


# Reserved credit


@pytest.fixture
def counting_on_credit(real, gateway):
    """Three people: one from the credit, and two by a link."""
    real.has_credit_for(1, gateway)
    batch = real.pastes(people(3))
    real.asks_to_pay(batch)
    return batch


def test_another_list_cannot_spend_reserved_credit_so_the_first_goes_out_whole(real, gateway, counting_on_credit):
    other = real.pastes(people(1, start=50))
    assert "₹499 of your credit is reserved" in real.page
    assert "₹499 of your credit is reserved" in real.reads("billing")
    assert real.asks_to_pay(other).amount == PRICE
    happens(gateway.pay(counting_on_credit.payment.link_id))
    assert (counting_on_credit.invitations.count(), real.organisation.balance) == (3, 0)


def test_staff_cannot_refund_reserved_credit(real, counting_on_credit):
    with pytest.raises(NotAllowed, match="₹499 is reserved"):
        refund(real.organisation)
    assert (credit.refundable_credit(real.organisation), Refund.objects.count()) == (0, 0)


def test_credit_stays_reserved_while_a_long_list_is_being_sent(asha):
    organisation = asha.has_credit_for(31)
    asha.posts("confirm", asha.pastes(people(30)))
    assert credit.refundable_credit(organisation) == PRICE
    attempt(Job.objects.get(name="employers.send_next_rows", status="queued").pk)
    assert (organisation.balance, credit.refundable_credit(organisation)) == (6 * PRICE, PRICE)


@pytest.mark.parametrize("death", ["expired", "discarded"])
def test_credit_is_released_when_the_link_dies(real, gateway, counting_on_credit, death):
    if death == "expired":
        happens(gateway.expire(counting_on_credit.payment.link_id))
    else:
        real.posts("discard", counting_on_credit)
    assert credit.refundable_credit(real.organisation) == PRICE


def test_a_new_link_counts_on_the_same_credit(real, counting_on_credit):
    Payment.objects.update(expires_at=timezone.now())
    assert real.asks_to_pay(counting_on_credit).amount == 2 * PRICE
    assert credit.reserved_credit(real.organisation) == PRICE


def test_a_late_payment_whose_credit_has_gone_invites_nobody_until_the_rest_is_paid(real, gateway, counting_on_credit):
    batch, link_id = counting_on_credit, counting_on_credit.payment.link_id
    happens(gateway.expire(link_id))
    refund(real.organisation)
    happens(gateway.pay(link_id))
    assert batch.invitations.count() == 0
    assert all(words in real.reads("batch", batch) for words in ("We received ₹998", "Pay Now · ₹499"))
    happens(gateway.pay(gateway.last_link_id))
    assert batch.invitations.count() == 3


def test_a_refund_in_the_dashboard_withdraws_the_link_that_counted_on_it(real, gateway, counting_on_credit):
    happens(gateway.refund_in_dashboard(*gateway.payments))
    assert link_status(gateway, counting_on_credit.payment) == "cancelled"
    assert "counted on has been refunded" in real.reads("batch", counting_on_credit)


def test_a_failed_refund_whose_credit_is_reserved_again_cannot_be_booked_as_repaid(real, gateway):
    gateway.refund_status = "failed"
    refund(real.has_credit_for(1, gateway))
    run_jobs()
    batch, repaid = real.pastes(people(2)), {"reference": "UTR1", "actor": "staff:meera", "reason": "By transfer"}
    real.asks_to_pay(batch)
    with pytest.raises(NotAllowed, match="only ₹0 is left"):
        mark_repaid(Refund.objects.get(), **repaid)
    real.posts("discard", batch)
    mark_repaid(Refund.objects.get(), **repaid)
    assert real.organisation.balance == 0


def test_the_gateways_fee_does_not_become_credit(real, gateway):
    real.pays_at(gateway, real.pastes(people(1)), fee=1000)
    assert (Invitation.objects.count(), real.organisation.balance) == (1, 0)


# A stale page


@pytest.mark.parametrize("change", ["credit spent", "someone invited", "other addresses"])
def test_confirm_is_refused_if_the_people_or_the_sum_changed(asha, change):
    asha.has_credit_for(1)
    batch = asha.pastes(people(1) if change == "credit spent" else people(2))
    shown = asha.is_shown(batch)
    if change == "other addresses":
        batch.rows.filter(email="hire0@example.com").update(email="manager@example.com")
    else:
        asha.invites(people(1, start=1))
    assert "nothing was confirmed" in asha.posts("confirm", batch, shown=shown)
    batch.refresh_from_db()
    assert (batch.status, batch.payment) == ("preview", None)
    assert asha.pays_for(batch)


def test_confirming_twice_makes_one_link(asha):
    batch = asha.pastes(people(1))
    shown = asha.is_shown(batch)
    pages = [asha.posts("confirm", batch, shown=shown) for _ in range(2)]
    assert Payment.objects.count() == 1
    assert not any("nothing was confirmed" in page for page in pages)


def test_a_list_moves_only_as_its_table_allows(asha):
    [invitation] = asha.invites(people(1))
    with pytest.raises(IllegalTransition):
        Batch.objects.get().move(Batch.Status.PAYING)
    with pytest.raises(NotAllowed):
        batches.discard(invitation.batch_id, actor="member:1")


# Large sums


@pytest.fixture
def costly(real):
    """Twelve lakh rupees."""
    Package.objects.update(price=40_000_00)
    return real.pastes(people(30))


def test_a_large_sum_is_paid_in_parts_and_nobody_is_invited_until_the_last(real, gateway, costly):
    assert "it takes 3 payments" in real.page
    assert "UPI takes ₹1 lakh at most" in real.page
    real.asks_to_pay(costly)
    for _ in range(3):
        assert not Invitation.objects.exists()
        assert credit.refundable_credit(real.organisation) == 0
        happens(gateway.pay(gateway.last_link_id))
    assert [link["amount"] for link in gateway.links.values()] == [4_00_000_00] * 3
    assert (Invitation.objects.count(), real.organisation.balance) == (30, 0)
    assert real.reads("batch", costly).count("Receipt R-") == 3


def test_parts_that_were_paid_stay_as_credit_if_the_rest_is_not(real, gateway, costly):
    real.pays_at(gateway, costly)
    happens(gateway.expire(gateway.last_link_id))
    assert credit.refundable_credit(real.organisation) == 4_00_000_00
    assert "it takes 2 payments" in real.reads("batch", costly)
    real.posts("discard", costly)
    assert "added it to your credit" in real.reads("batch", costly)
    refund(real.organisation)
    run_jobs()
    assert refunded(gateway) == [4_00_000_00]


def test_an_ordinary_sum_says_nothing_of_parts_or_upi(asha):
    asha.pastes(people(200))
    assert "payments, beginning" not in asha.page
    assert "UPI" not in asha.page


@given(due=st.integers(100, 10**9) | st.builds(lambda paise: 5_00_000_00 + paise, st.integers(0, 101)))
def test_the_parts_add_up_and_the_gateway_takes_each(due):
    promised, parts = Quote(due, due).parts, []
    while left := due - sum(parts):
        parts.append(Quote(due, left).next_part)
        assert 100 <= parts[-1] <= min(left, 5_00_000_00)
    assert len(parts) == promised
