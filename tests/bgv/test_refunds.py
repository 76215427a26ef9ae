"""Cancelling after paying, and money going back."""

from bgv.checks import staff
from bgv.models import Order, Receipt, Refund
from bgv.states import State
from tests.bgv.journey import WEBHOOKS_ONLY, deliver, refunded


def test_cancelling_before_any_order_refunds_and_orders_nothing(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY).says("cancel").hears("would be refunded").says("yes").waits()

    assert (payer.state, refunded(gateway), Order.objects.count()) == (State.CANCELLED, [49900], 0)


def test_cancelling_after_the_order_warns_and_does_not_refund(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits().says("cancel").hears("does not bring a refund").says("yes").waits()

    assert (payer.state, refunded(gateway)) == (State.CANCELLED, [])


def test_a_yes_to_cancelling_with_a_refund_does_not_cancel_without_one(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    promise = payer.waits(**WEBHOOKS_ONLY).says("cancel").hears("would be refunded").latest[-1]

    payer.waits().says("yes", reply_to=promise["seq"]).hears("nothing has changed", "does not bring a refund")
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


def test_a_failed_refund_that_staff_repaid_by_hand_is_never_sent_again(payer, gateway, admin_client):
    gateway.refund_status = "pending"
    deliver(gateway.pay(gateway.last_link_id, amount=100))
    payer.waits()
    failed = Refund.objects.get()
    deliver(gateway.settle_refund(failed.gateway_id, "failed"))
    payer.waits()
    admin_client.post(f"/admin/queues/refunds/{failed.pk}/dismiss/", {"reason": "Repaid by bank transfer"})
    assert payer.says("cancel").says("yes").waits().state == "CANCELLED"
    assert (failed.receipt.balance, refunded(gateway)) == (0, [])


def test_a_refund_made_in_the_dashboard_is_recorded_and_buys_no_checks(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(**WEBHOOKS_ONLY)
    deliver(gateway.refund_in_dashboard(Receipt.objects.get().capture_id))
    payer.waits(**WEBHOOKS_ONLY).waits(only="bgv.sync_refunds").hears("being refunded").waits()

    assert (payer.state, Order.objects.count()) == (State.AWAITING_PAYMENT, 0)
    assert Refund.objects.get().cause == "made in the gateway's dashboard"
