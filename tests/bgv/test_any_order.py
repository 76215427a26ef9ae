"""Messages, webhooks and jobs, repeated and in any order, against the real adapters and stand-ins."""

import json
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client, override_settings
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bgv.jobs.payments import poll_closed_payments, poll_open_payments
from bgv.models import Outcome, Receipt, Refund
from bgv.states import REPORTED, State
from bgv.steps import staff
from core.jobs import enqueue
from core.jobs.running import attempt
from core.models import IncomingWebhook, Job
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, by_staff, deliver
from tests.bgv.partners.company import Company, event
from tests.dialogue import run_jobs

PRICE = 49900
BY_STAFF = {"employment": "staff", "education": "staff"}
ANY = st.integers(0, 99)
WORDS = ["status", "I have paid", "try again", "change my details", "get a new link", "yes", "cancel", "start over"]


def pick(things, number):
    things = list(things)
    return things[number % len(things)]


class Verification(RuleBasedStateMachine):
    """Every run starts from the same person at Pay Now, and is rolled back."""

    def __init__(self, person, gateway, pan_lite, start):
        super().__init__()
        self.person, self.gateway, self.pan_lite, self.start = person, gateway, pan_lite, start
        self.link = dict(gateway.links[gateway.last_link_id])
        self.webhooks, self.sent = [], []
        self.transaction = transaction.atomic()
        self.transaction.__enter__()

    @initialize()
    def begin(self):
        if self.start != "at Pay Now":
            self.pays(0, 100 if self.start == "underpaid" else None)
            self.a_webhook_arrives(0)
        if self.start in ("just paid", "order in doubt", "cancelling"):
            run_jobs(only="bgv.work_on_payment_webhook")
        if self.start == "order in doubt":
            self.pan_lite.drop_answer()
            run_jobs(only="bgv.order_checks")
        if self.start == "cancelling":
            self.insists("cancel")

    @rule(command=st.sampled_from(["cancel", "start over", "try again"]))
    def insists(self, command):
        self.says(command)
        self.says("yes")

    @rule(text=st.sampled_from([*WORDS, "withdraw my consent"]))
    def says(self, text):
        self.sent.append({"text": text, "client_id": str(len(self.sent))})
        assert self.person.sends(**self.sent[-1]).status_code == 200

    @precondition(lambda self: self.sent)
    @rule(which=ANY)
    def a_message_is_sent_again(self, which):
        before = self.person.conversation.last_seq
        self.person.sends(**pick(self.sent, which))
        assert self.person.conversation.last_seq == before

    @precondition(lambda self: self.person.conversation.state == State.PAN_UPLOADED)
    @rule()
    def fills_in_the_forms(self):
        self.person.sends(action="identity", data=IDENTITY | {"email": EMAIL})
        self.person.sends(action="no_employer")
        self.person.claims()

    @rule(which=ANY, amount=st.sampled_from([None, None, 100]))
    def pays(self, which, amount):
        self.webhooks.append(self.gateway.pay(pick(self.gateway.links, which), amount=amount))

    @rule(which=ANY)
    def a_link_expires(self, which):
        self.webhooks.append(self.gateway.expire(pick(self.gateway.links, which)))

    @precondition(lambda self: self.webhooks)
    @rule(which=ANY)
    def a_webhook_arrives(self, which):
        assert deliver(pick(self.webhooks, which)).status_code == 200

    @rule()
    def the_browser_returns_and_the_poll_runs(self):
        for link_id, link in self.gateway.links.items():
            if link["payments"]:
                Client().get("/payments/return/", self.gateway.return_query(link_id))
        enqueue(poll_open_payments)

    @rule(which=st.lists(ANY, min_size=1, max_size=4), loses_answers=st.sampled_from([False, False, True]))
    def jobs_run(self, which, loses_answers):
        for service in self.gateway, self.pan_lite:
            service.drop_answer(times=int(loses_answers))
        for number in which:
            if waiting := Job.objects.filter(status__in=Job.OPEN).order_by("pk"):
                self.run(pick(waiting, number))
        for service in self.gateway, self.pan_lite:
            service._faults.clear()

    @rule(which=ANY)
    def a_job_runs_again(self, which):
        """As after a crash between its work and the note that it was done."""
        safe_to_repeat = ["bgv.create_link", "bgv.sync_payment", "bgv.sync_refunds", "bgv.work_on_payment_webhook"]
        job = pick(Job.objects.filter(name__in=[*safe_to_repeat, "bgv.order_checks"]).order_by("pk"), which)
        if job.name in safe_to_repeat:
            Job.objects.filter(pk=job.pk).update(status=Job.Status.QUEUED, attempts=0)
        self.run(job)

    @precondition(lambda self: self.person.conversation.state == State.VERIFICATION_IN_PROGRESS)
    @rule()
    def staff_finish(self):
        for check in self.person.task.checks.filter(outcome=""):
            by_staff(self.person, staff.record_outcome, check.kind, outcome="verified", finding="Confirmed.")

    def run(self, job):
        Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
        attempt(job.pk)
        job.refresh_from_db()
        assert not job.error or ":" in job.error, f"{job} crashed with {job.error}"

    def money_kept(self):
        taken = sum(payment["amount"] for payment in self.gateway.payments.values())
        return taken - sum(refund["amount"] for refund in self.gateway.refunds.values())

    def is_collected(self):
        """Whether a partner has taken the money itself."""
        return False

    @invariant()
    def no_unpaid_task_is_checked(self):
        task = self.person.task
        if (self.pan_lite.billed or task.is_frozen or task.state in REPORTED) and not self.is_collected():
            assert self.money_kept() >= PRICE
            assert task.receipt.balance == PRICE

    @invariant()
    def no_check_is_ordered_twice(self):
        assert len(self.pan_lite.billed) <= 1

    def no_payment_is_lost(self):
        """Even if no webhook ever arrives, each payment ends up buying the checks or going back."""
        for _ in range(2):
            enqueue(poll_open_payments)
            enqueue(poll_closed_payments)
            run_jobs(early=True)
        task = self.person.task
        assert set(Receipt.objects.values_list("capture_id", flat=True)) == set(self.gateway.payments)
        assert not Refund.objects.exclude(status=Refund.Status.PROCESSED).exists()
        assert self.money_kept() == (PRICE if task.is_paid and not self.is_collected() else 0)
        assert not (task.receipt and task.state == State.CANCELLED and task.is_refundable)
        assert not (task.is_paid and task.state in (State.AWAITING_PAYMENT, State.PAYMENT_COMPLETED))
        self.no_check_is_ordered_twice()

    def teardown(self):
        try:
            self.no_payment_is_lost()
        finally:
            transaction.set_rollback(True)
            self.transaction.__exit__(None, None, None)
            self.gateway.links = {self.link["id"]: self.link}
            self.gateway.payments, self.gateway.refunds, self.pan_lite.billed = {}, {}, []


class PartnersVerification(Verification):
    """A partner asked for the task, and makes its address check."""

    def __init__(self, company, *services):
        super().__init__(*services)
        self.company, self.events, self.began = company, [], timezone.now()
        self.received = IncomingWebhook.objects.filter(source=company.partner.actor)

    @initialize()
    def begin(self):
        if self.start != "at Pay Now":
            self.pays(0, None)
            self.the_partner_reports_a_payment("first", PRICE, is_worked_on=True)
        if self.start == "checks under way":
            run_jobs()

    def sends(self, type, is_worked_on, seconds=0, **data):
        self.events.append((str(len(self.events)), event(type, self.began + timedelta(seconds=seconds), **data)))
        assert self.company.delivers(*self.events[-1]).status_code == 202
        if is_worked_on:
            run_jobs(only="bgv.work_on_partner_event")

    @rule(
        payment_id=st.sampled_from(["first", "second"]),
        amount=st.sampled_from([PRICE, 100]),
        is_worked_on=st.booleans(),
    )
    def the_partner_reports_a_payment(self, payment_id, amount, is_worked_on):
        money = {"payment_id": payment_id, "amount": amount, "currency": "INR"}
        self.sends("payment_success", is_worked_on, task_id=self.person.task_id, **money)

    @rule(which=ANY, outcome=st.sampled_from(Outcome.values), seconds=st.integers(0, 5), is_worked_on=st.booleans())
    def the_partner_sends_results(self, which, outcome, seconds, is_worked_on):
        for check in self.person.task.all_checks.filter(kind__in=["address", pick(["pan", "education"], which)]):
            self.sends(
                "verification_completed", is_worked_on, seconds, check_id=check.pk, outcome=outcome, finding="Seen."
            )

    @rule(type=st.sampled_from(["verification_failed", "more_info_requested", "message"]), is_worked_on=st.booleans())
    def the_partner_sends_something_else(self, type, is_worked_on):
        check = self.person.task.all_checks.filter(kind="address").first()
        about = {"task_id": self.person.task_id, "check_id": check.pk if check else 1}
        self.sends(type, is_worked_on, **about, code="down", question="Which floor?", text="Hello")

    @precondition(lambda self: self.events)
    @rule(which=ANY)
    def an_event_is_sent_and_worked_on_again(self, which):
        assert self.company.delivers(*pick(self.events, which)).status_code == 200
        job = pick(Job.objects.filter(name="bgv.work_on_partner_event").order_by("pk"), which)
        Job.objects.filter(pk=job.pk).update(status=Job.Status.QUEUED, attempts=0)
        self.run(job)

    @rule(step=st.sampled_from(["start/", "start/", "payment/", "cancel/"]))
    def the_partner_calls(self, step):
        assert self.company.post(self.person.path + step).status_code in (200, 409)

    def applied(self, type):
        return [json.loads(each.body) for each in self.received.filter(type=type, outcome="applied")]

    def is_collected(self):
        paid = [each["data"]["amount"] for each in self.applied("payment_success")]
        assert set(paid) <= {PRICE}
        assert len(paid) <= 1 or not self.company.partner.collects_payment
        return self.company.partner.collects_payment and bool(paid)

    @invariant()
    def the_partner_decides_only_its_own_check_and_its_newest_result_stands(self):
        results = sorted(self.applied("verification_completed"), key=lambda each: each["timestamp"])
        newest = {each["data"]["check_id"]: each["data"]["outcome"] for each in results}
        decided = self.person.task.all_checks.filter(checked_by=self.company.partner.name)
        assert dict(decided.values_list("pk", "outcome")) == newest
        assert not decided.exclude(kind="address").exists()

    def no_payment_is_lost(self):
        super().no_payment_is_lost()
        assert self.received.exclude(outcome="").count() == len(self.events), "an event was dropped"
        assert self.person.transcript.count("A message from") == len(self.applied("message"))


# The moments around the order are brief, so chance alone would seldom begin in them.
@pytest.mark.parametrize("start", ["at Pay Now", "underpaid", "just paid", "order in doubt", "cancelling"])
def test_no_unpaid_task_is_verified_no_payment_is_lost_and_no_check_is_ordered_twice(gateway, pan_lite, start):
    pan_lite.register(**IDENTITY)
    person = Candidate().reaches_pay_now()

    run_state_machine_as_test(
        lambda: Verification(person, gateway, pan_lite, start),
        settings=settings(max_examples=8, stateful_step_count=25, suppress_health_check=list(HealthCheck)),
    )


@pytest.mark.parametrize("collects_payment", [False, True])
@pytest.mark.parametrize("start", ["at Pay Now", "just paid", "checks under way"])
def test_the_same_holds_among_a_partners_webhooks_and_none_is_dropped(gateway, pan_lite, start, collects_payment):
    pan_lite.register(**IDENTITY)
    company = Company(simulated=False, check_kinds=["address"], collects_payment=collects_payment)
    with override_settings(CHECK_PROVIDERS={"pan": "cashfree", "address": "partner"} | BY_STAFF):
        person = company.invites().reaches_pay_now()

        run_state_machine_as_test(
            lambda: PartnersVerification(company, person, gateway, pan_lite, start),
            settings=settings(max_examples=3, stateful_step_count=20, suppress_health_check=list(HealthCheck)),
        )
