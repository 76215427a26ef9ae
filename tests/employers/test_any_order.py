"""Employers, staff, payers, webhooks and jobs in any order, against the real adapter and a stand-in for Razorpay."""

from contextlib import suppress
from itertools import accumulate
from random import Random

import pytest
from django.db.models import Count

from bgv.jobs.payments import poll_closed_payments, poll_open_payments
from bgv.models import Refund
from core.jobs import enqueue
from core.jobs.running import attempt
from core.models import Job
from employers import batches, credit, invitations
from employers.errors import NotAllowed
from employers.models import Batch, Invitation
from employers.organisations import approve
from employers.refusal import refuse
from tests.bgv.journey import deliver, refunded
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, people

BY_STAFF = {"actor": "staff:meera", "reason": "Asked"}
STEPS = 70


class Books:
    """Each step does nothing if there is nothing to do it to."""

    def __init__(self, employer, gateway, seed):
        self.employer, self.organisation, self.gateway = employer, employer.organisation, gateway
        self.random, self.webhooks = Random(seed), []
        # By list: how many people it had when it was last confirmed.
        self.promised = {batch: batch.invitations.count() for batch in Batch.objects.all()}
        self.was_refused = set()  # the lists that were being sent when staff refused the organisation

    def any_of(self, things):
        things = list(things)
        return [self.random.choice(things)] if things else []

    def lists(self, *statuses):
        return Batch.objects.filter(status__in=statuses).order_by("created_at")

    def gives_a_list(self):
        start = 2 * Batch.objects.count() + self.random.randrange(3)  # so it may share people with its neighbours
        self.employer.pastes(people(self.random.randint(1, 4), start))

    def confirms(self):
        for batch in self.any_of(self.lists("preview", "paying")):
            needed_it = batch.needs_confirming
            batches.confirm(batch.pk, actor="member:1")
            if needed_it:
                self.promised[batch] = batch.ready_rows.count() + batch.invitations.count()
            run_jobs(only="bgv.create_link")

    def discards(self):
        for batch in self.any_of(self.lists("preview", "paying")):
            batches.discard(batch.pk, actor="member:1")

    def revokes(self):
        for invitation in self.any_of(Invitation.objects.standing().order_by("email")):
            invitations.revoke(invitation.pk, actor="member:1")

    def pays(self):
        for link_id in self.any_of(self.open_links()):
            self.webhooks.append(self.gateway.pay(link_id))

    def pays_late_or_twice(self):
        for link_id in self.any_of(self.gateway.links):
            self.webhooks.append(self.gateway.pay(link_id))

    def a_link_expires(self):
        for link_id in self.any_of(self.open_links()):
            self.webhooks.append(self.gateway.expire(link_id))

    def webhooks_arrive(self):
        self.random.shuffle(self.webhooks)
        while self.webhooks:
            deliver(self.webhooks.pop())
        run_jobs(only="bgv.work_on_payment_webhook")

    def some_jobs_run(self):
        for _ in range(3):
            for job in self.any_of(Job.objects.filter(status__in=Job.OPEN).order_by("pk")):
                attempt(job.pk)

    def staff_refund(self):
        credit.refund_credit(self.organisation, amount=self.random.choice([None, PRICE]), **BY_STAFF)

    def staff_refuse(self):
        self.was_refused.update(self.lists("sending"))
        refuse(self.organisation, **BY_STAFF)

    def staff_approve(self):
        approve(self.organisation, **BY_STAFF)

    def open_links(self):
        return [link_id for link_id, link in self.gateway.links.items() if link["status"] == "created"]

    def take_a_step(self):
        weights = {
            **dict.fromkeys([self.confirms, self.pays, self.webhooks_arrive, self.some_jobs_run], 8),
            **dict.fromkeys([self.gives_a_list, self.revokes, self.staff_approve], 5),
            **dict.fromkeys([self.a_link_expires, self.staff_refund], 2),
            **dict.fromkeys([self.discards, self.pays_late_or_twice, self.staff_refuse], 1),
        }
        [step] = self.random.choices(list(weights), list(weights.values()))
        with suppress(NotAllowed):
            step()

    def check(self):
        assert 0 <= credit.reserved_credit(self.organisation) <= self.organisation.balance
        for batch in self.lists("sending"):
            assert batch.reserved == batch.cost
        for batch in self.lists("paying", "sending", "sent"):
            assert batch.ready_rows.count() + batch.invitations.count() == self.promised[batch]
        for batch in self.lists("preview", "paying", "discarded"):
            assert batch in self.was_refused or not batch.invitations.exists()

    def check_at_rest(self):
        """Even if no webhook arrives, each rupee is an invitation, is credit, or has gone back."""
        for _ in range(2):
            enqueue(poll_open_payments)
            enqueue(poll_closed_payments)
            run_jobs(early=True)
        self.check()
        standing = Invitation.objects.standing()
        kept = sum(payment["amount"] for payment in self.gateway.payments.values()) - sum(refunded(self.gateway))
        assert kept == self.organisation.balance + standing.count() * PRICE
        assert min(accumulate(self.organisation.ledger.order_by("pk").values_list("amount", flat=True), initial=0)) == 0
        assert not standing.values("email").annotate(times=Count("pk")).filter(times__gt=1)
        assert not self.lists("sending")
        assert not Refund.objects.exclude(status="processed")
        awaited = [batch for batch in self.lists("paying") if batch.has_open_link]
        assert set(self.open_links()) == {batch.payment.link_id for batch in awaited}
        for batch in awaited:
            assert not Invitation.objects.standing().filter(email__in=batch.ready_rows.values("email"))


@pytest.mark.parametrize("seed", range(8))
def test_credit_is_never_negative_or_spent_twice_and_a_paid_list_goes_out_whole(
    real, gateway, settings, monkeypatch, seed
):
    settings.LARGEST_PAYMENT_RUPEES = 1200
    monkeypatch.setattr(batches, "SENT_AT_ONCE", 2)
    real.has_credit_for(2, gateway)
    books = Books(real, gateway, seed)
    for _ in range(STEPS):
        books.take_a_step()
        books.check()
    books.check_at_rest()
