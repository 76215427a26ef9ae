from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from bgv.checks.ordering import begin_paid_order, place_order
from bgv.models import Order, Partner, Payment, Task
from bgv.payments.refunds import send_refund
from chat.models import Transition
from console.models import Alert
from console.queues.alerts import alert_staff
from core.email import queue_email
from core.models import AuditEntry, Delivery, Email, Endpoint, Job
from core.webhooks import publish_event
from tests.bgv.journey import ADDRESS, EMAIL, Candidate, deliver
from tests.console.privacy.rights import erases
from tests.console.staff import Staff
from tests.dialogue import Person, run_jobs
from tests.employers.employer import Employer, Hire
from tests.onboarding.founders import confirming
from tests.standins.receiver import Receiver

pytestmark = pytest.mark.django_db


@pytest.fixture
def meera():
    return Staff(email="meera@desk.example")


def simulating(wish):
    claimed = Candidate().types_the_card().confirms().claims(ADDRESS | {"street": f"simulate {wish}"})
    return claimed.waits().pays_in_sandbox().waits_for_the_sandbox()


def logged(action):
    return list(AuditEntry.objects.filter(action=action).values_list("actor", "reason"))


def test_a_check_is_to_do_unless_it_is_decided_or_waits_for_the_person(meera, in_progress):
    pan, address, *others = in_progress.task.checks
    assert meera.queue("checks") == [pan, address, *others]

    done = meera.takes_step("record_outcome", pan, outcome="major_discrepancy", finding="Not hers.")
    meera.takes_step("ask_for_more", address, question="Which flat?")
    assert done.url == f"/admin/bgv/check/{address.pk}/change/"
    assert (meera.queue("checks"), meera.queue("mismatches")) == (others, [])

    in_progress.says("withdraw my consent")
    assert meera.queue("checks") == []


def test_a_providers_mismatch_waits_until_staff_confirm_it(meera):
    asha = simulating("major")
    [check] = meera.queue("mismatches")
    meera.takes_step("record_outcome", check, outcome=check.outcome, finding=check.finding)
    assert (meera.queue("mismatches"), asha.task.reports.count()) == ([], 1)


def test_a_dispute_waits_until_it_is_answered(meera):
    task = Candidate().gets_a_report().task
    dispute = task.disputes.create(complaint="That is not my address.")
    assert meera.queue("disputes") == [dispute]
    meera.takes_step("answer_dispute", dispute, resolution="We looked again.")
    assert meera.queue("disputes") == []


def test_only_unfinished_work_is_overdue(meera):
    late, _finished = simulating("wait"), simulating("nothing")
    assert meera.queue("overdue") == []
    Task.objects.update(due_at=timezone.now() - timedelta(hours=1))
    assert meera.queue("overdue") == [late.task]


def test_a_paid_task_is_flagged_when_no_worker_orders_its_checks(meera, payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(only="bgv.work_on_payment_webhook")
    assert meera.queue("unstarted") == []
    Transition.objects.update(created_at=F("created_at") - timedelta(minutes=11))
    assert meera.queue("unstarted") == [payer.task]
    payer.waits()
    assert meera.queue("unstarted") == []


def test_dismissing_an_unknown_order_takes_a_reason_and_leaves_the_order_as_it_is(meera, in_progress):
    Order.objects.update(status=Order.Status.UNKNOWN)
    url = f"/admin/queues/orders/{Order.objects.get().pk}/dismiss/"
    meera.browser.post(url, {"reason": ""})
    assert meera.queue("orders") == [in_progress.task]

    meera.browser.post(url, {"reason": "Settled by phone"})
    assert (meera.queue("orders"), Order.objects.get().status) == ([], Order.Status.UNKNOWN)
    assert logged("order.dismissed") == [("staff:meera", "Settled by phone")]
    assert meera.browser.get("/admin/queues/orders/nonsense/dismiss/").status_code == 404


def test_a_failed_job_is_retried_once_and_logged(meera, mailoutbox):
    queue_email("asha@mail.example", "core/emails/code.txt", {"code": "123456"})
    Job.objects.update(status=Job.Status.FAILED, attempts=8)
    [job] = meera.queue("jobs")

    assert [meera.takes_step("retry", job).status_code for _ in range(2)] == [302, 200]
    run_jobs()
    assert (len(mailoutbox), meera.queue("jobs"), logged("job.retried")) == (1, [], [("staff:meera", "Testing")])


def test_a_job_that_may_have_bought_a_check_can_be_dismissed_but_never_retried(meera, in_progress):
    Job.objects.filter(name="bgv.order_checks").update(status=Job.Status.FAILED)
    [job] = meera.queue("jobs")
    assert "cannot run again" in meera.takes_step("retry", job).text

    meera.browser.post(f"/admin/queues/jobs/{job.pk}/dismiss/", {"reason": "Dealt with"})
    assert meera.queue("jobs") == []


def test_a_failed_delivery_is_replayed_with_a_reason(meera, settings):
    settings.OUTBOUND_ALLOW_LOOPBACK = True
    with Receiver() as receiver:
        Endpoint.objects.create(url=receiver.url, is_operators=True)
        receiver.fail(410)
        publish_event("profile.approved", {})
        run_jobs()
        [delivery] = meera.queue("deliveries")
        assert "answered 410" in meera.opens(f"/admin/core/delivery/{delivery.pk}/change/").text

        Endpoint.objects.update(is_active=True)
        meera.takes_step("replay", delivery)
        run_jobs()

    assert (Delivery.objects.get().status, meera.queue("deliveries"), meera.queue("jobs")) == ("delivered", [], [])
    assert logged("delivery.replayed") == [("staff:meera", "Testing")]


def emails_after(**time):
    Alert.objects.update(sent_at=F("sent_at") - timedelta(**time))
    alert_staff()
    return Email.objects.count()


def test_staff_are_emailed_about_news_without_a_flood(meera):
    assert emails_after(minutes=0) == 0
    Person().says("talk to someone")
    assert emails_after(minutes=0) == 1
    Person().says("talk to someone")
    assert [emails_after(minutes=29), emails_after(minutes=2)] == [1, 2]
    assert [emails_after(hours=23), emails_after(hours=2)] == [2, 3]


def test_the_email_goes_to_those_who_can_help_and_names_nobody(meera):
    Staff("ravi", "reviewer", "ravi@desk.example")
    asha = confirming().says("talk to someone")
    alert_staff()

    email = Email.objects.get()
    assert (email.recipient, "Needs a person: 1" in email.body) == ("meera@desk.example", True)
    assert [
        word for word in ("Asha", "Kaveri", asha.conversation.reference) if word in email.subject + email.body
    ] == []


def test_checks_that_failed_under_way_are_held_up_with_their_cause(meera):
    task = simulating("error").task
    assert (meera.queue("held"), meera.queue("unstarted")) == ([task], [])
    assert "The sandbox was asked to fail." in meera.opens(f"/admin/bgv/task/{task.pk}/change/").text
    meera.takes_step("retry", task)
    assert meera.queue("held") == []


def test_a_card_in_another_name_than_was_invited_waits_for_a_decision(meera):
    [invitation] = Employer().confirms().invites(f"Meena Sundaram, {EMAIL}")
    Hire().gets_a_report()
    assert meera.queue("names") == [invitation]
    meera.takes_step("review_name", invitation, finding="other_person")
    assert meera.queue("names") == []


def test_a_name_leaves_the_queue_with_the_consent_that_let_staff_see_it(meera):
    Employer().confirms().invites(f"Meena Sundaram, {EMAIL}")
    Hire().gets_a_report().says("withdraw my consent")
    assert meera.queue("names") == []


def test_an_organisation_that_its_founder_has_left_needs_no_approval(meera, gateway):
    erases(Employer().confirms().client)
    assert meera.queue("organisations") == []


def test_a_real_organisation_waits_for_approval(meera, gateway):
    organisation = Employer().confirms().organisation
    assert meera.queue("organisations") == [organisation]
    meera.takes_step("approve", organisation)
    assert meera.queue("organisations") == []


def test_a_card_in_another_name_than_a_partner_gave_waits_until_it_is_dismissed(meera):
    task = Candidate().reaches_pay_now().task
    Task.objects.update(name_differs=True, partner=Partner.objects.create(name="Lantern", simulated=True))
    assert meera.queue("partner-names") == [task]
    meera.browser.post(f"/admin/queues/partner-names/{task.pk}/dismiss/", {"reason": "A married name"})
    assert (meera.queue("partner-names"), logged("task.dismissed")) == ([], [("staff:meera", "A married name")])


def test_a_check_that_staff_chose_to_make_by_hand_is_to_do(meera, pan_lite, payer, gateway):
    pan_lite.drop_answer()
    deliver(gateway.pay(gateway.last_link_id))
    meera.takes_step("check_by_hand", payer.waits().task)
    run_jobs()
    assert meera.queue("checks") == list(payer.task.checks)


def test_a_check_taken_back_from_the_sandbox_is_to_do(meera):
    check = simulating("wait").task.checks.get(kind="address")
    meera.takes_step("assign_check", check, partner="")
    assert meera.queue("checks") == [check]


def test_the_checks_of_a_partner_that_was_turned_off_are_to_do(meera, in_progress):
    lantern = Partner.objects.create(name="Lantern", simulated=False)
    in_progress.task.checks.update(provider="partner", partner=lantern)
    assert meera.queue("checks") == []
    Partner.objects.update(is_active=False)
    assert meera.queue("checks") == list(in_progress.task.checks)


def test_an_order_cut_short_by_a_crash_after_cancelling_reaches_staff(meera, pan_lite, payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    begin_paid_order(payer.waits(only="bgv.work_on_payment_webhook").task)
    payer.says("withdraw my consent").waits()
    assert meera.queue("orders") == []
    Order.objects.update(created_at=F("created_at") - timedelta(minutes=11))
    assert meera.queue("orders") == [payer.task]


@pytest.fixture
def about_to_order(gateway, agency):
    asha = Candidate().reaches_pay_now(phone="98765 43210")
    deliver(gateway.pay(gateway.last_link_id))
    return asha.waits(only="bgv.work_on_payment_webhook")


@pytest.mark.parametrize("code", [1, 8, 10], ids=["completed", "closed", "cancelled"])
def test_springverifys_checks_are_to_do_once_it_has_finished_or_given_up(meera, agency, about_to_order, code):
    about_to_order.waits()
    assert [check.kind for check in meera.queue("checks")] == ["pan", "address"]
    deliver(agency.set_status(*agency.candidates, code), "springverify")
    run_jobs()
    assert meera.queue("checks") == list(about_to_order.task.checks)


@pytest.mark.parametrize("words", [["withdraw my consent"], ["cancel", "yes"]])
def test_staff_are_asked_to_tell_springverify_to_stop(meera, about_to_order, words):
    asha = about_to_order.waits()
    assert meera.queue("recalls") == []
    for each in words:
        asha.says(each)
    assert (meera.queue("recalls"), asha.task.is_refundable) == ([asha.task], False)

    order = Order.objects.get(provider="springverify")
    meera.browser.post(f"/admin/queues/recalls/{order.pk}/dismiss/", {"reason": "Emailed them"})
    assert meera.queue("recalls") == []


def test_an_order_that_lands_after_a_withdrawal_is_called_off_too(meera, about_to_order):
    order = begin_paid_order(about_to_order.task)
    about_to_order.says("withdraw my consent")
    place_order(order)
    assert meera.queue("recalls") == [about_to_order.task]


def test_a_refund_that_waits_for_funds_is_shown_until_it_is_sent(meera, in_progress):
    refund = in_progress.task.receipt.refunds.create(amount=49900, error="The balance is too low.")
    assert (meera.queue("delayed-refunds"), meera.queue("refunds")) == ([in_progress.task], [])
    send_refund(refund)
    assert meera.queue("delayed-refunds") == []


def test_a_payment_found_after_a_restore_is_refunded_and_dismissed(meera, in_progress):
    Payment.objects.update(is_recovered=True, task=None)
    [receipt] = meera.queue("recovered")
    assert [meera.takes_step("refund_recovered", receipt).status_code for _ in range(2)] == [302, 200]

    meera.opens_form(f"/admin/queues/recovered/{receipt.pk}/dismiss/").send(reason="Refunded")
    assert (meera.queue("recovered"), receipt.refunds.get().amount) == ([], 49900)
