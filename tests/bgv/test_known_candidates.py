"""SpringVerify takes each person only once. A later verification of them must still get its report."""

import pytest

from bgv.models import Order
from bgv.states import State
from bgv.steps import staff
from console.queues.queries import checks_to_do
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, by_staff, deliver, refunded

PHONE = "98765 43210"


def orders_checks(gateway):
    person = Candidate().reaches_pay_now(phone=PHONE)
    deliver(gateway.pay(gateway.last_link_id))
    return person.waits()


def staff_work_through_their_queue(person):
    for check in checks_to_do().filter(task=person.task):
        by_staff(person, staff.record_outcome, check.kind, outcome="verified", finding="Confirmed by phone.")
    return person


@pytest.fixture
def known(gateway, agency):
    return orders_checks(gateway)


def test_a_second_verification_of_the_same_person_goes_to_staff(known, gateway, agency):
    again = orders_checks(gateway)

    assert (again.state, "will email you a form" in again.transcript) == (State.VERIFICATION_IN_PROGRESS, False)
    assert "already has a candidate" in again.task.all_orders.get(status=Order.Status.FAILED).error
    assert (staff_work_through_their_queue(again).state, len(agency.candidates)) == (State.REPORT_READY, 1)
    assert known.task.checks.get(kind="education").provider == "springverify"


def test_after_a_new_upload_the_checks_go_to_staff(known):
    by_staff(known, staff.ask_for_new_upload)
    known.types_the_card().submits("identity", **IDENTITY, email=EMAIL, phone=PHONE).claims().waits()

    assert staff_work_through_their_queue(known).state == State.REPORT_READY
    assert "as recorded by" not in known.reads_report()


def test_a_refused_order_costs_nothing_so_cancelling_still_refunds(known, gateway):
    orders_checks(gateway).says("cancel").says("yes").waits()
    assert refunded(gateway) == [49900]
