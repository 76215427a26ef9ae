"""Each form that returns money names the sum, and acts once."""

import pytest

from bgv.models import Payment, Refund
from bgv.payments.purposes import locked_payment
from bgv.payments.refunds import update_refund
from bgv.states import State
from employers import credit
from tests.bgv.journey import EMAIL, deliver
from tests.console.staff import REPEAT, begins, outcomes, step_url
from tests.employers.employer import Employer

pytestmark = pytest.mark.django_db


def test_cancel_is_refused_if_it_would_no_longer_refund_what_it_said(meera, ravi, in_progress):
    page = meera.opens_form(step_url(in_progress.task, "cancel"))
    assert "<dt>This refunds</dt><dd>₹499</dd>" in page.text
    begins(ravi, in_progress.task.checks[0])

    assert "This refunds: now “Nothing, since" in page.is_refused(reason="She asked").text
    assert in_progress.looks().state == State.VERIFICATION_IN_PROGRESS


def test_a_refund_names_its_amount_is_made_once_and_shows_on_the_task_and_in_the_list(meera, in_progress):
    page = meera.opens_form(step_url(in_progress.task, "refund"))
    assert "<dt>This refunds</dt><dd>₹499</dd>" in page.text
    page.send(reason="Goodwill")
    assert REPEAT in page.is_refused(reason="Goodwill").text
    in_progress.waits()

    refund, shown = Refund.objects.get(), meera.opens(step_url(in_progress.task, "change")).text
    assert f"<dt>Paid</dt><dd>₹499 ({refund.receipt})</dd>" in shown
    assert f"<dt>Refunds</dt><dd>₹499: {refund.get_status_display()}" in shown
    assert step_url(refund, "change") in meera.opens("/admin/bgv/refund/").text
    assert outcomes("task.refunded") == ["₹499"]


def test_a_failed_refund_cannot_be_dismissed_but_is_repaid_another_way_once(meera, ravi, in_progress, gateway):
    gateway.refund_status = "pending"
    in_progress.says("cancel").says("yes").waits()
    failed = Refund.objects.get()
    deliver(gateway.settle_refund(failed.gateway_id, "failed"))
    task = in_progress.waits().task
    assert meera.browser.get(f"/admin/queues/refunds/{failed.pk}/dismiss/").status_code == 404
    assert (meera.queue("refunds"), step_url(failed, "change") in meera.opens(step_url(task, "change")).text) == (
        [task],
        True,
    )

    sending, repaying = (
        ravi.opens_form(step_url(task, "repeat_refund")),
        meera.opens_form(step_url(failed, "mark_repaid")),
    )
    assert "<dt>Still owed</dt><dd>₹499</dd>" in repaying.text
    repaying.send(reference="UTR 4471", reason="The card is closed")

    assert "Repaid another way" in sending.is_refused(reason="The bank is back").text
    assert (meera.queue("refunds"), Refund.objects.count()) == ([], 2)


def test_part_of_an_employers_credit_is_refunded_once_and_a_failure_can_stay_as_credit(meera):
    employer = Employer().confirms()
    [invitation] = employer.invites(f"Meena Sundaram, {EMAIL}")
    organisation = employer.organisation
    credit.return_price(invitation)
    page = meera.opens_form(step_url(organisation, "refund_credit"))
    assert "<dt>Can be refunded</dt><dd>₹499</dd>" in page.text
    page.send(amount=100, reason="Asked")
    assert REPEAT in page.is_refused(amount=100, reason="Asked").text

    with locked_payment(Payment.objects.get().pk) as (_payment, purpose):
        update_refund(purpose, Refund.objects.get(), Refund.Status.FAILED)
    [failed] = meera.queue("credit-refunds")
    meera.opens_form(f"/admin/queues/credit-refunds/{failed.pk}/dismiss/").send(reason="They will use it")
    assert (meera.queue("credit-refunds"), meera.queue("refunds")) == ([], [])
    assert (organisation.balance, Refund.objects.count()) == (49900, 1)
