"""Cancelling after paying, and money going back."""

import pytest
from django.core.exceptions import ValidationError

from bgv.checks.refunds import refund_receipt
from bgv.checks.results import begin_check
from bgv.jobs.payments import poll_closed_payments, retry_delayed_refunds
from bgv.models import Order, Receipt, Refund
from bgv.payments.refunds import mark_repaid
from bgv.states import State
from bgv.steps import staff
from core.jobs import enqueue
from core.models import AuditEntry, Email, Job
from tests.bgv.journey import EMAIL, WEBHOOKS_ONLY, deliver, refunded, text_of
from tests.standins.razorpay import SIX_MONTHS_S


@pytest.fixture
def cancelled(payer, gateway):
    """Paid and cancelled. The refund has yet to be sent."""
    deliver(gateway.pay(gateway.last_link_id))
    return payer.waits(**WEBHOOKS_ONLY).says("cancel").says("yes").hears("₹499 is being refunded")


def has_a_check_begun(person):
    with person.waits().turn() as turn:
        begin_check(turn, person.task.checks.first())
    return person


def repay(failed):
    mark_repaid(failed, reference="UTR 401234567890", actor="staff:meera", reason="Sent by bank transfer")


def test_cancelling_before_any_order_refunds_and_orders_nothing(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY).says("cancel").hears("would be refunded").says("yes").waits()

    assert (payer.state, refunded(gateway), Order.objects.count()) == (State.CANCELLED, [49900], 0)


def test_cancelling_after_a_check_has_begun_warns_and_does_not_refund(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    has_a_check_begun(payer).says("cancel").hears("would not be refunded").says("yes").waits()

    assert (payer.state, refunded(gateway)) == (State.CANCELLED, [])


def test_a_yes_to_cancelling_with_a_refund_does_not_cancel_without_one(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    promise = payer.waits(**WEBHOOKS_ONLY).says("cancel").hears("would be refunded").latest[-1]

    has_a_check_begun(payer).says("yes", reply_to=promise["seq"]).hears("nothing has changed", "would not be refunded")
    assert payer.state == State.VERIFICATION_IN_PROGRESS
    assert payer.says("yes").state == State.CANCELLED


def test_a_refund_whose_answer_was_lost_is_made_once(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY).says("withdraw my consent")
    gateway.drop_answer()

    payer.waits().waits(early=True)
    assert (refunded(gateway), Refund.objects.get().status) == ([49900], "processed")


def test_a_failed_refund_goes_to_staff_who_can_make_it_again(payer, gateway, admin_client):
    gateway.refund_status = "pending"
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY).says("withdraw my consent").waits()
    deliver(gateway.settle_refund(Refund.objects.get().gateway_id, "failed"))
    payer.waits().hears("did not go through")

    def queue():
        return [item.opens for _pk, item in admin_client.get("/admin/queues/refunds/").context["rows"]]

    assert queue() == [payer.task]
    with payer.turn() as turn:
        staff.repeat_refund(turn, reason="The bank is back")
    payer.waits()
    assert (refunded(gateway), queue()) == ([49900], [])


def test_sending_a_failed_refund_again_twice_leaves_the_task_paid_for(payer, gateway, admin_client):
    deliver(gateway.pay(gateway.last_link_id, amount=100))
    payer.waits().presses("Get a new link").waits()
    deliver(gateway.settle_refund(Refund.objects.get().gateway_id, "failed"))
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits()

    url = f"/admin/bgv/task/{payer.task.pk}/repeat_refund/"
    assert [admin_client.post(url, {"reason": "The bank is back"}).status_code for _ in range(2)] == [302, 200]
    assert (payer.waits().task.is_paid, refunded(gateway)) == (True, [100])


def test_a_failed_refund_that_staff_repaid_by_hand_is_never_sent_again(payer, gateway):
    gateway.refund_status = "pending"
    deliver(gateway.pay(gateway.last_link_id, amount=100))
    payer.waits()
    failed = Refund.objects.get()
    deliver(gateway.settle_refund(failed.gateway_id, "failed"))
    payer.waits()
    repay(failed)
    assert payer.says("cancel").says("yes").waits().state == "CANCELLED"
    assert (failed.receipt.balance, refunded(gateway)) == (0, [])


def test_a_payment_too_old_to_refund_is_repaid_another_way_once(cancelled, gateway):
    receipt = Receipt.objects.get()
    gateway.payments[receipt.capture_id]["created_at"] -= SIX_MONTHS_S + 1
    cancelled.waits().hears("did not go through")
    failed = Refund.objects.still_owed().get()
    assert "more than 6 months old" in failed.error

    repay(failed)
    with pytest.raises(ValidationError, match="not owed"):
        repay(failed)
    cancelled.looks().hears("₹499 is complete", "repaid you directly", "UTR 401234567890")
    assert list(receipt.refunds.order_by("created_at").values_list("status", flat=True)) == ["failed", "repaid"]
    assert (Refund.objects.still_owed().count(), AuditEntry.objects.filter(action="refund.repaid").count()) == (0, 1)
    assert "Refunded ₹499" in text_of(cancelled.opens(receipt.get_absolute_url()).content)


def test_the_person_is_emailed_once_when_a_refund_fails(cancelled, gateway):
    gateway.fail(400)
    cancelled.waits()
    repay(Refund.objects.get())
    cancelled.waits()

    email = Email.objects.get(template="bgv/emails/refund_failed.txt")
    assert (email.recipient, bool(email.sent_at)) == (EMAIL, True)


def test_a_sum_under_a_rupee_is_repaid_another_way(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY)
    deliver(gateway.refund_in_dashboard(Receipt.objects.get().capture_id, amount=49850))
    payer.waits().says("cancel").says("yes").waits().hears("₹0.50 did not go through")

    repay(Refund.objects.still_owed().get())
    assert Receipt.objects.get().balance == 0


def test_only_what_is_still_owed_is_booked_as_repaid(cancelled, gateway):
    gateway.fail(400)
    cancelled.waits()
    deliver(gateway.refund_in_dashboard(Receipt.objects.get().capture_id, amount=10000))
    cancelled.waits()

    repay(Refund.objects.still_owed().get())
    assert (Refund.objects.get(status="repaid").amount, Refund.objects.still_owed().count()) == (39900, 0)


def test_a_refund_that_is_on_its_way_cannot_be_booked_as_repaid(cancelled):
    with pytest.raises(ValidationError, match="not owed"):
        repay(Refund.objects.get())


def test_a_refund_waits_out_a_low_balance(cancelled, gateway):
    gateway.is_balance_low = True
    for _ in range(3):
        cancelled.waits()
        enqueue(retry_delayed_refunds)
    assert (cancelled.transcript.count("is delayed"), Refund.objects.delayed().count()) == (1, 1)
    assert not Job.objects.filter(status=Job.Status.FAILED).exists()

    gateway.is_balance_low = False
    cancelled.waits().hears("₹499 is complete")
    assert (refunded(gateway), Refund.objects.get().error) == ([49900], "")


@pytest.mark.parametrize("is_webhook_lost", [False, True])
def test_the_chat_says_once_that_a_refund_is_complete_and_not_before(cancelled, gateway, is_webhook_lost):
    gateway.refund_status = "pending"
    assert "₹499 is complete" not in cancelled.waits().transcript

    webhook = gateway.settle_refund(Refund.objects.get().gateway_id, "processed")
    for _ in range(2):
        enqueue(poll_closed_payments) if is_webhook_lost else deliver(webhook)
        cancelled.waits()
    assert cancelled.transcript.count("₹499 is complete") == 1


def test_a_simulated_refund_says_that_it_is_one(asha):
    asha.reaches_pay_now().pays_in_sandbox().waits()
    with asha.turn() as turn:
        refund_receipt(turn, Receipt.objects.get(), "refunded by staff")
    asha.waits().hears("simulated ₹499 is being refunded", "simulated refund of ₹499 is complete")


def test_a_change_of_a_refunds_speed_is_accepted_and_changes_nothing(cancelled, gateway):
    before = cancelled.waits().transcript

    assert deliver(gateway.change_refund_speed(Refund.objects.get().gateway_id)).status_code == 200
    assert cancelled.waits().transcript == before


def test_a_refund_made_in_the_dashboard_is_recorded_and_buys_no_checks(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY)
    deliver(gateway.refund_in_dashboard(Receipt.objects.get().capture_id))
    payer.waits(**WEBHOOKS_ONLY).waits(only="bgv.sync_refunds").hears("₹499 is complete").waits()

    assert (payer.state, Order.objects.count()) == (State.AWAITING_PAYMENT, 0)
    assert Refund.objects.get().cause == "found at the gateway"
