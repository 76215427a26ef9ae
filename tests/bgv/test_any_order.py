"""Messages, webhooks and jobs, repeated and in any order, against the real adapters and stand-ins."""

import pytest
from django.db import transaction
from django.test import Client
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

from bgv.checks import staff
from bgv.models import Receipt, Refund
from bgv.payments.listening import poll_closed_payments, poll_open_payments
from bgv.states import REPORTED, State
from core.jobs import enqueue
from core.jobs.running import attempt
from core.models import Job
from tests.bgv.journey import EMAIL, IDENTITY, Candidate, by_staff, deliver
from tests.dialogue import run_jobs

PRICE = 49900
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

    @invariant()
    def no_unpaid_task_is_checked(self):
        task = self.person.task
        if self.pan_lite.billed or task.is_frozen or task.state in REPORTED:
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
        assert self.money_kept() == (PRICE if task.is_paid else 0)
        assert not (task.is_paid and task.state == State.CANCELLED and task.is_refundable)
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


# The moments around the order are brief, so chance alone would seldom begin in them.
@pytest.mark.parametrize("start", ["at Pay Now", "underpaid", "just paid", "order in doubt", "cancelling"])
def test_no_unpaid_task_is_verified_no_payment_is_lost_and_no_check_is_ordered_twice(gateway, pan_lite, start):
    pan_lite.register(**IDENTITY)
    person = Candidate().reaches_pay_now()

    run_state_machine_as_test(
        lambda: Verification(person, gateway, pan_lite, start),
        settings=settings(max_examples=8, stateful_step_count=25, suppress_health_check=list(HealthCheck)),
    )
