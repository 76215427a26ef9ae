from datetime import date, timedelta

import pytest
from django.utils import timezone

from bgv.checks.ordering import begin_paid_order, due_date, place_order
from bgv.failure import NotNow
from bgv.jobs.checks import flag_overdue_tasks
from bgv.models import Consent, Order, Outcome, Partner, Task
from bgv.providers.springverify.jobs import poll_springverify
from bgv.registry import providers
from bgv.states import State
from bgv.steps import staff
from core.errors import PermanentError
from core.jobs import enqueue
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, by_staff, deliver, text_pdf, upload
from tests.standins.server import Webhook


@pytest.fixture
def paid(payer, gateway):
    """Paid with real money, and no check ordered yet."""
    deliver(gateway.pay(gateway.last_link_id))
    return payer.waits(only="bgv.work_on_payment_webhook")


def verifies(person, *kinds):
    for kind in kinds:
        by_staff(person, staff.record_outcome, kind, outcome="verified", finding="Confirmed by phone.")
    return person.looks()


def test_staff_make_the_checks_by_default_and_the_last_result_brings_the_report(paid):
    verifies(paid.waits(), "pan", "address", "employment").says("status").hears("3 of 4")

    assert verifies(paid, "education").state == State.REPORT_READY
    assert "report is ready" in paid.emails[-1].subject


def test_no_result_is_taken_before_the_order_or_after_cancelling(paid):
    with pytest.raises(NotNow):
        verifies(paid, "pan")
    paid.waits().says("withdraw my consent")
    with pytest.raises(NotNow):
        verifies(paid, "pan")


def test_a_checker_asks_for_more_and_the_person_answers_in_the_chat(paid):
    by_staff(paid.waits(), staff.ask_for_more, "address", question="Which floor?").hears("Which floor?")
    by_staff(paid, staff.ask_for_more, "education", question="Please send your degree.")
    assert "/sign-in/" in paid.emails[-1].body

    paid.says("ok").hears("Which floor?").says("The third floor").hears("with the checker", "send your degree")
    paid.submits("answer", files={"proof": upload(text_pdf("Degree"))}, answer="Attached").waits().hears("under way")
    question = paid.task.checks.get(kind="education").questions.get()
    assert (question.answer, question.documents.screened().count()) == ("Attached", 1)


def test_an_outcome_closes_its_question(paid):
    by_staff(paid.waits(), staff.ask_for_more, "address", question="Which floor?")
    by_staff(paid, staff.record_outcome, "address", outcome="verified", finding="Visited.").hears("no longer needs")


@pytest.mark.parametrize(
    ("record", "outcome", "words"),
    [
        ({}, Outcome.VERIFIED, "match the tax records"),
        ({"aadhaar": "R"}, Outcome.VERIFIED, "not linked to Aadhaar"),
        ({"name": "ILAKKIYA I"}, Outcome.MINOR_DISCREPANCY, "name does not"),
        ({"birth_date": "1981-01-01"}, Outcome.MAJOR_DISCREPANCY, "another birth date"),
        ({"pan_status": "ED"}, Outcome.MAJOR_DISCREPANCY, "flag this PAN"),
        ({"pan_status": "F"}, Outcome.MAJOR_DISCREPANCY, "no valid PAN"),
    ],
)
def test_cashfrees_findings_become_an_outcome(pan_lite, paid, record, outcome, words):
    pan_lite.register(**IDENTITY | record)

    check = paid.waits().task.checks.get(kind="pan")
    assert (check.outcome, words in check.finding, len(pan_lite.billed)) == (outcome, True, 1)
    assert "Cashfree makes checks for us" in paid.task.consent.notice


def test_a_refusal_for_now_is_tried_again_as_a_new_attempt(pan_lite, paid):
    pan_lite.fail(429)
    paid.waits().waits(early=True)

    attempts = Order.objects.filter(provider="cashfree").order_by("created_at")
    assert ([each.status for each in attempts], len(pan_lite.billed)) == (["failed", "placed"], 1)


def test_after_a_refusal_the_payment_still_counts(pan_lite, paid):
    pan_lite.fail(422)
    paid.waits().hears("couldn't order your checks", "payment is safe").says("cancel").hears("would be refunded")

    assert paid.says("no").presses("Try again").waits().state == State.VERIFICATION_IN_PROGRESS


def test_an_order_whose_answer_was_lost_waits_for_staff(pan_lite, paid):
    pan_lite.drop_answer()
    paid.waits().hears("Our staff will look into it").submits("retry").hears("Only our staff")
    paid.says("start over").hears("only our staff").says("yes").waits(early=True)
    assert (paid.state, len(pan_lite.billed)) == (State.ERROR, 1)

    assert by_staff(paid, staff.retry).waits().state == State.VERIFICATION_IN_PROGRESS


@pytest.mark.parametrize("fault", [lambda service: service.drop_answer(), lambda service: service.fail(422)])
def test_staff_can_finish_by_hand_what_a_provider_did_not(pan_lite, paid, fault):
    fault(pan_lite)
    by_staff(paid.waits(), staff.check_by_hand).waits()

    assert verifies(paid, "pan", "address", "employment", "education").state == State.REPORT_READY
    assert len(pan_lite.requests) == 1


def test_an_attempt_cut_short_by_a_crash_is_not_repeated(pan_lite, paid):
    begin_paid_order(paid.task)

    assert (paid.waits().state, pan_lite.requests) == (State.ERROR, [])
    assert Order.objects.get().status == Order.Status.UNKNOWN


def test_an_attempt_in_flight_counts_as_ordered_until_it_fails(pan_lite, paid, gateway):
    order = begin_paid_order(paid.task)
    paid.says("cancel").hears("would not be refunded").says("yes").waits()
    assert gateway.refunds == {}

    pan_lite.fail(422)
    with pytest.raises(PermanentError):
        place_order(order)
    paid.waits().hears("being refunded")
    assert len(gateway.refunds) == 1


@pytest.mark.parametrize("is_webhook_lost", [False, True])
def test_springverify_gets_one_order_and_staff_record_its_outcomes(gateway, agency, admin_client, is_webhook_lost):
    asha = Candidate().types_the_card()
    assert "Indian mobile" in asha.is_refused("identity", **IDENTITY, email=EMAIL, phone="12345")
    asha.confirms(phone="98765 43210").claims().waits()
    deliver(gateway.pay(gateway.last_link_id))
    asha.waits().hears("SpringVerify", "will email you a form")
    [candidate_id] = agency.candidates

    webhook = agency.set_status(candidate_id)
    assert deliver(Webhook(webhook.body, {"Authorization": "Bearer no"}), "springverify").status_code == 400
    for _ in range(2):
        enqueue(poll_springverify) if is_webhook_lost else deliver(webhook, "springverify")
    assert asha.waits().task.checks.exclude(outcome="").count() == 0

    url = f"/c/{asha.id}/report/{Order.objects.get(provider='springverify').pk}.pdf"
    assert (admin_client.get(url).content, asha.opens(url).status_code) == (agency.report, 404)
    page = verifies(asha, "pan", "address", "employment", "education").reads_report()
    assert "had not allowed us" not in page  # she was never asked, and SpringVerify may well have written to them

    # It may name the sources, which her notice said that her copy leaves out. An older notice did not.
    assert (url in page, asha.opens(url).status_code) == (False, 404)
    Consent.objects.update(covers_sources=False)
    assert (url in asha.reads_report(), asha.opens(url).content) == (True, agency.report)


def test_a_partners_check_waits_for_its_result(gateway, settings):
    Partner.objects.create(name="Lantern Checks", simulated=False, check_kinds=["address"])
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"address": "partner"}
    payer = Candidate().reaches_pay_now()
    deliver(gateway.pay(gateway.last_link_id))

    assert set(payer.waits().task.orders.values_list("provider", flat=True)) == {"partner", "staff"}


def test_a_provider_that_the_notice_did_not_name_gets_nothing(payer, gateway, pan_lite):
    deliver(gateway.pay(gateway.last_link_id))

    assert (payer.waits().task.checks.get(kind="pan").provider, pan_lite.requests) == ("staff", [])


def test_a_new_upload_sets_the_old_checks_aside_and_costs_nothing(paid):
    old = verifies(paid.waits(), "pan").task.checks.get(kind="address")
    by_staff(paid, staff.ask_for_new_upload).hears("upload your PAN card")
    paid.types_the_card().submits("identity", **IDENTITY, email=EMAIL).claims().waits().says("status").hears("0 of 4")

    assert paid.task.payments.count() == 1
    with pytest.raises(NotNow), paid.turn() as turn:
        staff.record_outcome(turn, old, outcome="verified", finding="Late", reason="Testing")


def test_an_overdue_task_is_flagged_and_the_person_is_told_once(paid):
    paid.waits()
    Task.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    enqueue(flag_overdue_tasks)
    enqueue(flag_overdue_tasks)

    assert paid.waits().task.is_overdue
    assert paid.transcript.count("later than we promised") == 1
    assert "taking longer" in paid.emails[-1].subject


def test_weekends_are_not_business_days():
    friday = date(2027, 1, 1)
    assert due_date(friday, 3).date() == friday + timedelta(days=5)


@pytest.mark.parametrize("is_called_off", [False, True])
def test_any_provider_that_needs_a_recall_gets_one_for_an_order_in_flight(pan_lite, paid, monkeypatch, is_called_off):
    monkeypatch.setattr(providers["cashfree"], "needs_recall", True)
    order = begin_paid_order(paid.task)
    if is_called_off:
        paid.says("withdraw my consent")
    place_order(order)
    assert Order.objects.get().status == ("recalled" if is_called_off else "placed")


def test_springverifys_form_is_not_announced_after_a_withdrawal(gateway, agency):
    asha = Candidate().types_the_card().confirms(phone="98765 43210").claims().waits()
    deliver(gateway.pay(gateway.last_link_id))
    order = begin_paid_order(asha.waits(only="bgv.work_on_payment_webhook").task)
    asha.says("withdraw my consent")
    place_order(order)

    [candidate_id] = agency.candidates
    assert Order.objects.values_list("status", "provider_reference").get() == ("recalled", str(candidate_id))
    assert not asha.task.conversation.messages.filter(text__contains="will email you a form").exists()
