import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from itertools import accumulate

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from bgv.models import Package, Payment, Receipt, Refund
from core.jobs import enqueue
from core.jobs.running import attempt
from core.models import AuditEntry, Email, Job
from core.models.audit import AppendOnly
from employers import batches, credit, invitations
from employers.errors import NotAllowed
from employers.jobs import forget_lists
from employers.models import Batch, Invitation, LedgerEntry, Row
from tests.bgv.journey import deliver, path_of, text_of
from tests.dialogue import run_jobs
from tests.employers.employer import PRICE, Employer, people, text

pytestmark = pytest.mark.django_db


def invitation_emails():
    return Email.objects.filter(template="employers/emails/invitation.txt")


def test_forty_people_are_previewed_paid_for_once_and_invited(asha, mailoutbox):
    batch = asha.pastes(people(40))
    assert "Invite 40 people" in asha.page
    assert "₹19,960" in asha.page
    asha.asks_to_pay(batch)
    assert not Invitation.objects.exists()
    assert len(asha.pays_for(batch)) == 40
    assert len({email.to[0] for email in mailoutbox if "verify your background" in email.subject}) == 40
    receipt = Receipt.objects.get()
    assert (Payment.objects.count(), receipt.amount, asha.organisation.balance) == (1, 40 * PRICE, 0)
    assert "40 people are invited" in asha.reads("batch", batch)
    assert "Invitation × 40 −₹19,960" in asha.reads("billing")
    pdf = text_of(asha.client.get(asha.address("receipt", receipt)).content)
    assert all(words in pdf for words in ("Kaveri Foods", "40 background verifications", "Simulated"))


def test_the_preview_shows_problems_and_duplicates_and_charges_for_neither(asha):
    batch = asha.uploads(b"Name,Email\nAnu,anu@example.com\nBala,bala@\nAnu R,ANU@example.com\n,c@example.com")
    for words in ("Invite 1 person", "not a valid email", "same email as row 2", "name is missing"):
        assert words in asha.page
    assert [each.name for each in asha.pays_for(batch)] == ["Anu"]
    assert Receipt.objects.get().amount == PRICE


def test_each_row_pays_its_own_packages_price_as_previewed(asha):
    Package.objects.create(name="PAN only", check_kinds=["pan"], price=9900, fewest_days=1, most_days=1)
    batch = asha.uploads(b"Name,Email,Package\nAnu,anu@example.com,pan ONLY\nBala,bala@example.com,")
    Package.objects.update(price=77700)
    assert [each.price for each in asha.pays_for(batch)] == [9900, PRICE]


def test_the_same_list_again_invites_nobody_twice_whatever_became_of_them(asha):
    first, second, _third = asha.invites(people(3))
    asha.posts("revoke", first)
    asha.posts("correct", second, email="right@example.com")
    assert asha.invites(people(3) + "\nHire, right@example.com") == []
    assert "nobody new" in asha.page
    assert [each.email for each in asha.invites(people(4))] == ["hire3@example.com"]


def test_one_person_can_be_invited_again_on_purpose_but_only_once_it_has_ended(asha):
    [first] = asha.invites(people(1))
    assert asha.pays_for(asha.gives("person", name="Hire", email=first.email)) == []
    asha.posts("revoke", first)
    assert len(asha.pays_for(asha.gives("person", name="Hire", email=first.email))) == 1
    assert Payment.objects.count() == 1


def test_two_previews_of_one_list_invite_once_and_the_second_payment_goes_back(asha):
    lists = [asha.pastes(people(2)), asha.pastes(people(2))]
    for payment in [asha.asks_to_pay(batch) for batch in lists]:
        asha.client.post(path_of(payment.url))
    run_jobs()
    assert (Invitation.objects.count(), invitation_emails().count(), asha.organisation.balance) == (2, 2, 0)
    assert Refund.objects.get().amount == 2 * PRICE


def test_an_older_preview_asks_no_money_for_people_who_were_invited_since(asha):
    same, longer = asha.pastes(people(2)), asha.pastes(people(3))
    asha.invites(people(2))
    assert "nobody new" in asha.reads("batch", same)
    assert asha.reads("board").count("Not confirmed yet") == 1
    assert asha.asks_to_pay(longer).amount == PRICE


def test_credit_is_used_first(asha):
    asha.has_credit_for(2)
    batch = asha.pastes(people(3))
    assert "From your credit₹998" in asha.page
    assert len(asha.pays_for(batch)) == 3
    assert (batch.payment.amount, asha.organisation.balance) == (PRICE, 0)
    assert batch.payment.description == "3 background verifications, after ₹998 of credit"


def test_an_expired_link_is_replaced_and_a_discarded_lists_money_goes_back(real, gateway):
    batch = real.pastes(people(2))
    first = real.asks_to_pay(batch)
    Payment.objects.update(expires_at=timezone.now())
    assert "no longer valid" in real.reads("batch", batch)
    second = real.asks_to_pay(batch)
    assert first != second
    paid = gateway.pay(second.link_id)
    real.posts("discard", batch)
    deliver(paid)
    run_jobs()
    assert (Refund.objects.get().amount, real.organisation.balance) == (2 * PRICE, 0)
    assert (Invitation.objects.count(), Row.objects.count()) == (0, 0)


def test_a_repeated_webhook_or_job_changes_nothing(real, gateway):
    batch = real.pastes(people(2))
    webhook = gateway.pay(real.asks_to_pay(batch).link_id)
    for _ in range(2):
        deliver(webhook)
        enqueue("employers.send_next_rows", batch_id=str(batch.pk))
        run_jobs()
    assert (invitation_emails().count(), LedgerEntry.objects.count(), real.organisation.balance) == (2, 3, 0)
    assert not LedgerEntry.objects.filter(simulated=True).exists()


def test_the_wrong_amount_is_returned_and_invites_nobody(real, gateway):
    real.pays_at(gateway, real.pastes(people(2)), amount=PRICE)
    assert (Refund.objects.get().amount, LedgerEntry.objects.count(), Invitation.objects.count()) == (PRICE, 0, 0)


def test_someone_from_finance_can_pay_and_learns_nothing(asha):
    batch = asha.pastes(people(1))
    page = text(Client().post(path_of(asha.asks_to_pay(batch).url), follow=True))
    run_jobs()
    assert "Thank you" in page
    assert "hire0" not in page
    assert Invitation.objects.count() == 1


def test_a_long_list_is_sent_in_short_jobs_behind_its_own_emails(asha):
    asha.client.post(path_of(asha.asks_to_pay(asha.pastes(people(batches.SENT_AT_ONCE + 1))).url))
    run_jobs(only="bgv.work_on_payment_webhook")
    attempt(Job.objects.get(name="employers.send_next_rows").pk)
    assert Invitation.objects.count() == batches.SENT_AT_ONCE
    assert Job.objects.latest("pk").name == "employers.send_next_rows"


def test_a_flood_of_lists_is_told_to_wait(asha, settings):
    settings.RATE_LIMIT_SCALE = 1 / 200
    assert asha.pastes(people(1))
    assert None in [asha.pastes(people(1)) for _ in range(3)]  # the hour may turn
    assert asha.client.post(asha.address("invite")).status_code == 429


def test_an_abandoned_preview_is_forgotten_after_a_week(asha):
    asha.pastes(people(2))
    Batch.objects.update(created_at=timezone.now() - timedelta(days=8))
    asha.pastes(people(1))
    enqueue(forget_lists)
    run_jobs()
    assert Row.objects.count() == 1


def test_staff_refund_credit_to_the_payments_that_it_came_from(asha, admin_client):
    for invitation in asha.invites(people(2)) + asha.invites(people(1, start=2)):
        asha.posts("revoke", invitation)
    page = f"/admin/employers/organisation/{asha.organisation.pk}/refund_credit/"
    assert page in admin_client.get(page.replace("refund_credit", "change")).text
    assert "can be refunded is ₹1,497" in admin_client.post(page, {"amount": "1498", "reason": "Asked"}).text
    admin_client.post(page, {"amount": "600", "reason": "Asked"})
    assert sorted(Refund.objects.values_list("amount", flat=True)) == [60000 - PRICE, PRICE]
    admin_client.post(page, {"reason": "Asked for the rest"})
    run_jobs()
    assert [receipt.balance for receipt in Receipt.objects.all()] == [0, 0]
    assert asha.organisation.balance == 0
    assert page not in admin_client.get(page.replace("refund_credit", "change")).text
    assert AuditEntry.objects.filter(action="credit.refunded").count() == 2
    ledger = f"/admin/employers/ledgerentry/?organisation__id__exact={asha.organisation.pk}"
    assert "−₹499" in admin_client.get(ledger).text


@pytest.fixture
def in_credit(real, gateway):
    """Paid for two with real money, and revoked one."""
    real.pays_at(gateway, real.pastes(people(2)))
    real.posts("revoke", Invitation.objects.first())
    return real.organisation


def test_a_refund_that_fails_is_credit_again(in_credit, gateway):
    gateway.refund_status = "pending"
    credit.refund_credit(in_credit, actor="staff:meera", reason="Asked")
    run_jobs()
    assert in_credit.balance == 0
    deliver(gateway.settle_refund(Refund.objects.get().gateway_id, "failed"))
    run_jobs()
    assert (Refund.objects.get().status, in_credit.balance) == ("failed", PRICE)


def test_a_refund_in_the_gateways_dashboard_takes_the_credit_but_never_more(in_credit, gateway):
    deliver(gateway.refund_in_dashboard(Receipt.objects.get().capture_id))
    run_jobs()
    assert (Refund.objects.get().amount, in_credit.balance) == (2 * PRICE, 0)


def test_the_ledger_cannot_be_rewritten_or_overdrawn(asha):
    organisation = asha.has_credit_for(1)
    entry = organisation.ledger.first()
    for change in (entry.save, entry.delete, organisation.ledger.all().delete, organisation.ledger.update):
        with pytest.raises(AppendOnly):
            change()
    with pytest.raises(NotAllowed):
        credit.post(organisation, [LedgerEntry(kind="refunded", amount=-PRICE - 1)])


def at_once(steps):
    start = threading.Barrier(len(steps))

    def race(step):
        start.wait()
        with closing(connection), suppress(NotAllowed):
            step()

    with ThreadPoolExecutor(len(steps)) as pool:
        list(pool.map(race, steps))


@pytest.mark.django_db(transaction=True)
def test_lists_that_share_people_are_paid_for_once_when_payments_and_a_discard_race():
    asha = Employer().confirms()
    lists = [asha.pastes(people(2, start=number)) for number in range(4)]
    for payment in [asha.asks_to_pay(batch) for batch in lists]:
        asha.client.post(path_of(payment.url))
    jobs = Job.objects.filter(name="bgv.work_on_payment_webhook", status="queued").values_list("pk", flat=True)
    at_once([lambda: batches.discard(lists[0].pk, actor="member:1"), *(lambda pk=pk: attempt(pk) for pk in jobs)])
    assert not Job.objects.filter(error__icontains="OperationalError").exists()
    Job.objects.update(error="")  # two receipts at once may ask for the same number, and then one is tried again
    run_jobs(early=True)

    assert {batch.invitations.count() for batch in lists} == {0, 2}
    assert sum(receipt.balance for receipt in Receipt.objects.all()) == Invitation.objects.count() * PRICE
    assert asha.organisation.balance == 0


@pytest.mark.django_db(transaction=True)
def test_the_books_agree_when_lists_revocations_and_refunds_race():
    asha = Employer().confirms()
    organisation = asha.has_credit_for(3)
    [standing] = asha.invites(people(1, start=100))
    lists = [asha.pastes(people(2, start=number)) for number in range(4)]
    for batch in lists:
        asha.posts("confirm", batch)
    jobs = Job.objects.filter(name="employers.send_next_rows", status="queued").values_list("pk", flat=True)
    steps = [lambda pk=pk: attempt(pk) for pk in [*jobs, *jobs]]
    steps += [lambda: invitations.revoke(standing.pk, actor="member:1")] * 2
    steps += [lambda: credit.refund_credit(organisation, amount=PRICE, actor="staff:meera", reason="Asked")] * 2
    at_once(steps)

    assert not Job.objects.exclude(error="").exists()
    assert min(accumulate(organisation.ledger.order_by("pk").values_list("amount", flat=True))) >= 0
    kept = sum(receipt.balance for receipt in Receipt.objects.all())
    assert organisation.balance == kept - Invitation.objects.standing().count() * PRICE
    assert standing.ledger.filter(kind="returned").count() == 1
    assert Invitation.objects.count() > 4 or Refund.objects.exists()


def test_a_receipt_names_the_client_as_its_invoices_do(asha):
    assert asha.asks_to_pay(asha.pastes(people(1))).payer == "Kaveri Foods Private Limited"
