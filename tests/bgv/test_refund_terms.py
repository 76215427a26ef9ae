"""What the chat says about a refund is what happens."""

import pytest

from bgv.checks.results import begin_check
from bgv.states import State
from bgv.steps import staff
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, deliver, refunded


@pytest.fixture
def ordered(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    assert payer.waits().state == State.VERIFICATION_IN_PROGRESS
    return payer


def staff_begin(person):
    with person.turn() as turn:
        begin_check(turn, person.task.checks.first())
    return person


def test_pay_now_promises_a_refund_until_staff_begin_and_keeps_it(ordered, gateway):
    assert "full refund until a checker begins your first check" in ordered.transcript
    ordered.says("cancel").hears("₹499 would be refunded").says("yes").waits()
    assert refunded(gateway) == [49900]


def test_pay_now_says_that_a_provider_is_paid_at_once(gateway, pan_lite):
    asha = Candidate().reaches_pay_now().hears("We pay Cashfree as soon as you have paid", "no refund")
    deliver(gateway.pay(gateway.last_link_id))
    asha.waits().says("cancel").hears("would not be refunded").says("yes").waits()
    assert (asha.state, refunded(gateway)) == (State.CANCELLED, [])


def test_the_person_is_told_when_the_first_check_begins_and_only_then(ordered):
    staff_begin(ordered).looks().hears("has begun, so cancelling brings no refund")
    with ordered.turn() as turn:
        begin_check(turn, ordered.task.checks.last())
    assert ordered.looks().latest == []


def test_a_yes_to_a_refund_does_not_cancel_once_a_check_has_begun(ordered):
    staff_begin(ordered.says("cancel").hears("would be refunded")).presses("Yes, cancel")
    assert ordered.state == State.VERIFICATION_IN_PROGRESS
    assert "would not be refunded. Are you sure" in ordered.transcript


def test_withdrawing_consent_refunds_and_says_so(ordered, gateway):
    ordered.says("I might take back the consent I gave").hears("₹499 would be refunded")
    ordered.presses("Withdraw my consent").hears("₹499 is being refunded").waits()
    assert refunded(gateway) == [49900]


def test_withdrawing_consent_says_when_the_money_stays(ordered, gateway):
    staff_begin(ordered).says("withdraw my consent").hears("₹499 is not refunded").waits()
    assert refunded(gateway) == []


def staff_ask_for_a_new_upload(person, admin_client):
    """Returns what their form said."""
    url = f"/admin/bgv/task/{person.task.pk}/ask_for_new_upload/"
    form = admin_client.get(url).text
    assert admin_client.post(url, {"reason": "The card is blurred"}).status_code == 302
    return form


def test_work_under_a_refunded_payment_does_not_count_against_the_next(ordered, gateway, admin_client):
    with staff_begin(ordered).turn() as turn:
        staff.refund(turn, reason="Goodwill")
    assert "₹499 again, since their payment was refunded" in staff_ask_for_a_new_upload(ordered, admin_client)

    ordered.waits().types_the_card().submits("identity", **IDENTITY, email=EMAIL).claims().waits()
    ordered.hears("full refund until a checker begins")
    deliver(gateway.pay(gateway.last_link_id))
    assert ordered.waits().task.is_refundable
    assert not staff_begin(ordered).task.is_refundable


def test_work_under_the_payment_that_stands_still_counts_after_a_new_upload(ordered, admin_client):
    assert "Nothing more" in staff_ask_for_a_new_upload(staff_begin(ordered), admin_client)
    ordered.says("cancel").hears("₹499 would not be refunded")


def test_there_is_no_question_before_a_refusal_to_cancel(asha):
    asha.gets_a_report().says("cancel").hears("nothing left to cancel")
    assert "Are you sure" not in asha.heard
