"""The database goes back to a backup, and the gateway and the providers do not."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.test import Client
from django.utils import timezone

from bgv.models import Partner, Payment, Receipt, Task
from bgv.payments.checkout import open_payment
from bgv.payments.gateways import current_gateway
from bgv.payments.recovery import record_restore, refund_recovered
from bgv.states import State
from bgv.steps import staff
from console.queues.queries import unknown_orders
from core.models import IncomingWebhook
from tests.bgv.journey import WEBHOOKS_ONLY, Candidate, by_staff, deliver, refunded
from tests.dialogue import run_jobs


@contextmanager
def lost_in_a_restore():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    record_restore()


def search_the_gateway():
    run_jobs(early=True)


def pays(person, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    return person.waits()


def employer_gets_a_link(gateway):
    open_payment(amount=99800, description="Two verifications", payer="Acme", simulated=False)
    run_jobs()
    return gateway.last_link_id


def recovered():
    return Receipt.objects.filter(payment__is_recovered=True)


@pytest.mark.parametrize("way", ["webhook", "return", "search"])
def test_a_payment_on_a_lost_link_is_booked_once_and_kept_for_staff(gateway, admin_client, way):
    with lost_in_a_restore():
        Candidate().reaches_pay_now()
    webhook = gateway.pay(link_id := gateway.last_link_id)

    if way == "webhook":
        deliver(webhook)
    elif way == "return":
        assert b"Thank you" in Client().get("/payments/return/", gateway.return_query(link_id)).content
    run_jobs(early=way == "search")
    assert (recovered().get().amount, refunded(gateway)) == (49900, [])
    assert f"₹499 · {recovered().get().number}" in admin_client.get("/admin/queues/recovered/").text

    deliver(webhook)
    search_the_gateway()
    assert Receipt.objects.count() == 1


def test_staff_refund_a_recovered_payment_once(gateway):
    with lost_in_a_restore():
        deliver(gateway.pay(employer_gets_a_link(gateway)))
        run_jobs()
    search_the_gateway()

    refund_recovered(recovered().get(), actor="staff:meera", reason="Their list was lost")
    with pytest.raises(ValidationError, match="nothing left"):
        refund_recovered(recovered().get(), actor="staff:meera", reason="Their list was lost")
    run_jobs()
    assert refunded(gateway) == [99800]


def test_a_link_of_another_site_on_the_same_account_is_left_alone(gateway, settings):
    own_url, settings.PUBLIC_URL = settings.PUBLIC_URL, settings.PUBLIC_URL + ".example"
    with lost_in_a_restore():
        link_id = employer_gets_a_link(gateway)
    settings.PUBLIC_URL = own_url

    deliver(gateway.pay(link_id))
    search_the_gateway()
    assert (Payment.objects.count(), IncomingWebhook.objects.get().outcome) == (0, "Not about a payment of ours")


def test_someone_who_paid_after_the_backup_is_not_asked_to_pay_again(gateway, pan_lite):
    asha = Candidate().types_the_card().confirms()
    with lost_in_a_restore():
        pays(asha.claims().waits(), gateway)
    search_the_gateway()

    assert asha.looks().claims().waits().state == State.ERROR
    assert (asha.task.receipt, len(gateway.links), len(pan_lite.billed)) == (recovered().get(), 1, 1)
    with pytest.raises(ValidationError, match="from its verification"):
        refund_recovered(asha.task.receipt, actor="staff:meera", reason="A slip")


def test_a_lost_payment_for_a_task_that_has_been_paid_again_goes_back(gateway):
    asha = Candidate().types_the_card().confirms()
    with lost_in_a_restore():
        pays(asha.claims().waits(), gateway)
    pays(asha.looks().claims().waits(only="bgv.create_link"), gateway)

    search_the_gateway()
    assert (refunded(gateway), asha.task.is_paid) == ([49900], True)


def test_no_receipt_number_repeats_even_if_one_backup_is_restored_twice(gateway):
    numbers = []
    with transaction.atomic():
        for _ in range(3):
            with lost_in_a_restore():
                numbers.append(pays(Candidate().reaches_pay_now(), gateway).task.receipt.number)
    assert (numbers[0], len(set(numbers))) == ("R-000001", 3)


def test_a_refund_made_after_the_backup_is_found(payer, gateway):
    pays(payer, gateway)
    gateway.payments[Receipt.objects.get().capture_id]["created_at"] -= 30 * 86400
    with lost_in_a_restore():
        payer.says("cancel").says("yes").waits()
    search_the_gateway()

    assert (Receipt.objects.get().balance, payer.task.is_paid) == (0, False)


@pytest.mark.parametrize("is_paid_in_backup", [False, True])
@pytest.mark.parametrize(("decision", "billed"), [(staff.check_by_hand, 1), (staff.retry, 2)])
def test_an_order_that_may_have_been_made_waits_for_staff(
    pan_lite, payer, gateway, is_paid_in_backup, decision, billed
):
    webhook = gateway.pay(gateway.last_link_id)
    if is_paid_in_backup:
        deliver(webhook)
        payer.waits(**WEBHOOKS_ONLY)
    with lost_in_a_restore():
        deliver(webhook)
        payer.waits()
    search_the_gateway()

    payer.looks().submits("retry").hears("Only our staff").waits()
    assert ("backup" in unknown_orders().get().error, len(pan_lite.billed)) == (True, 1)
    assert (by_staff(payer, decision).waits().state, len(pan_lite.billed)) == (State.VERIFICATION_IN_PROGRESS, billed)


def test_a_prepaid_task_waits_too(gateway, pan_lite):
    asha = Candidate().types_the_card().confirms()
    Task.objects.update(is_prepaid=True)
    with lost_in_a_restore():
        asha.claims().waits()

    assert (asha.looks().claims().waits().state, len(pan_lite.billed)) == (State.ERROR, 1)


def test_a_check_that_a_partner_may_have_had_goes_to_staff(gateway, settings):
    Partner.objects.create(name="Lantern Checks", simulated=False, check_kinds=["address"])
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"address": "partner"}
    asha = Candidate().reaches_pay_now()
    with lost_in_a_restore():
        pays(asha, gateway)
    search_the_gateway()

    assert (asha.looks().state, asha.task.checks.get(kind="address").provider) == (
        State.VERIFICATION_IN_PROGRESS,
        "staff",
    )


def test_what_is_first_paid_for_after_the_restore_is_ordered_as_usual(gateway, pan_lite):
    earlier = Candidate().types_the_card().confirms()
    record_restore()

    assert pays(earlier.claims().waits(), gateway).state == State.VERIFICATION_IN_PROGRESS
    assert pays(Candidate().reaches_pay_now(), gateway).state == State.VERIFICATION_IN_PROGRESS


def test_the_search_reads_every_page_and_passes_over_failed_attempts(gateway):
    link_id = employer_gets_a_link(gateway)
    for _ in range(230):
        gateway.pay(link_id)
    failed, *captured = gateway.payments
    gateway.payments[failed] |= {"status": "failed", "captured": False}

    assert current_gateway().list_changed_payments(timezone.now() - timedelta(hours=1)) == set(captured)
