import pytest

from bgv.models import Refund
from bgv.steps import staff
from console.privacy.models import Erasure
from core.models import Email, IncomingWebhook
from core.signin import account_for, send_sign_in_link
from tests.bgv.journey import Candidate, deliver
from tests.console.privacy.rights import browser_of, days_pass, erases, is_purged
from tests.dialogue import Person, run_jobs
from tests.onboarding import founders

pytestmark = pytest.mark.django_db


def test_a_chat_goes_thirty_days_after_its_last_message():
    left, returned, unopened = Person("onboarding"), Person("onboarding"), Candidate()
    days_pass(29)
    returned.says("I'm Asha Rao")
    assert not Erasure.objects.exists()
    days_pass(2)
    assert [is_purged(each) for each in (left, returned, unopened)] == [True, False, True]


def test_an_approved_profile_stays_even_while_it_is_being_changed(company_site):
    asha = founders.approved(company_site).says("remove the awards").waits()
    days_pass(1000)
    assert not is_purged(asha)


def test_someone_who_is_waiting_for_staff_has_not_abandoned_their_chat():
    asha = Person("onboarding").says("I want to talk to someone")
    days_pass(31)
    assert not is_purged(asha)


def test_a_verification_is_kept_for_the_hold_after_consent(settings):
    settings.VERIFICATION_HOLD_DAYS = 100
    unfinished, reported = Candidate().types_the_card(), Candidate().gets_a_report()
    days_pass(99)
    assert not Erasure.objects.exists()
    days_pass(2)
    assert (is_purged(unfinished), is_purged(reported)) == (True, True)


def test_an_open_dispute_outlasts_the_hold():
    asha = Candidate().gets_a_report().submits("dispute", complaint="The dates are wrong")
    days_pass(400)
    assert not Erasure.objects.exists()
    with asha.turn() as turn:
        staff.answer_dispute(turn, asha.task.disputes.get(), resolution="Corrected", reason="Testing")
    days_pass(0)
    assert is_purged(asha)


def test_retention_touches_neither_an_open_link_nor_checks_that_are_owed(payer, gateway):
    days_pass(400)
    deliver(gateway.pay(gateway.last_link_id))
    days_pass(400)
    assert (payer.looks().state, Erasure.objects.exists()) == ("VERIFICATION_IN_PROGRESS", False)


@pytest.mark.parametrize("status", [Refund.Status.PENDING, Refund.Status.FAILED])
def test_the_purge_waits_for_a_refund(payer, gateway, status):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(only="bgv.work_on_payment_webhook")
    erases(browser_of(payer))
    run_jobs()

    Refund.objects.update(status=status)
    days_pass(400)
    assert not is_purged(payer)

    Refund.objects.update(status=Refund.Status.PROCESSED)
    days_pass(0)
    assert is_purged(payer)


def test_emails_and_webhooks_of_no_conversation_go_after_thirty_days(tmp_path):
    send_sign_in_link(account_for("asha@example.com"), "/")
    IncomingWebhook.objects.create(source="razorpay", event_id="1", body="{}")
    days_pass(29)
    assert (len(list(tmp_path.glob("emails/*"))), IncomingWebhook.objects.count()) == (1, 1)
    days_pass(2)
    assert (list(tmp_path.glob("emails/*")), Email.objects.count(), IncomingWebhook.objects.count()) == ([], 0, 0)
