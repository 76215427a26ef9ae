from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from bgv.models import Order, Task
from chat.models import Transition
from console.models import Alert
from console.queues.alerts import alert_staff
from core.email import queue_email
from core.models import AuditEntry, Delivery, Email, Endpoint, Job
from core.webhooks import publish_event
from tests.bgv.journey import ADDRESS, EMAIL, Candidate, deliver
from tests.console.staff import Staff
from tests.dialogue import Person, run_jobs
from tests.employers.employer import Employer, Hire
from tests.onboarding.founders import confirming
from tests.standins.receiver import Receiver

pytestmark = pytest.mark.django_db


@pytest.fixture
def meera():
    return Staff(email="meera@desk.example")


@pytest.fixture
def in_progress(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    return payer.waits()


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
    task.disputes.create(complaint="That is not my address.")
    assert meera.queue("disputes") == [task]
    meera.takes_step("resolve_dispute", task, resolution="We looked again.")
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


def test_a_real_organisation_waits_for_approval(meera, gateway):
    organisation = Employer().confirms().organisation
    assert meera.queue("organisations") == [organisation]
    meera.takes_step("approve", organisation)
    assert meera.queue("organisations") == []
