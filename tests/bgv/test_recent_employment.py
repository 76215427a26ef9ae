import pytest

from bgv.models import Evidence, Outcome
from bgv.states import State
from core.jobs.running import attempt
from core.models import Job
from tests.bgv.claimed import EARLIER_JOB, sell
from tests.bgv.journey import EMPLOYMENT, Candidate, deliver
from tests.standins.cashfree import BANK_ACCOUNT

PHONE = "9876543210"
LOOKUPS = Job.objects.filter(name="bgv.look_up_employment")


@pytest.fixture
def epfo(gateway, pan_lite, settings):
    settings.CASHFREE_EMPLOYMENT, settings.CHECK_PROVIDERS = True, {}
    sell("pan", employment=2)
    return pan_lite


def ordered(gateway):
    asha = Candidate().types_the_card().confirms(phone=PHONE).submits("employment", **EMPLOYMENT)
    asha.submits("employment", **EARLIER_JOB).waits()
    deliver(gateway.pay(gateway.last_link_id))
    return asha.waits(only="bgv.work_on_payment_webhook").waits(only="bgv.order_checks")


def test_each_listed_job_is_evidence_for_its_claim_and_decides_nothing(gateway, epfo):
    epfo.employ(PHONE, "KESTREL LOGISTICS INDIA PRIVATE LIMITED", "2019-04-08")
    epfo.employ(PHONE, "HERON FREIGHT LTD", "2017-06-01")
    epfo.employ(PHONE, "OSPREY TRADERS", "2021-01-01")
    asha = ordered(gateway).waits()

    assert "provident fund" in asha.task.consent.notice
    assert [(each.about.number, each.found, each.proposal) for each in Evidence.objects.all()] == [
        (1, {"started": "2019-04-08"}, ""),
        (2, {"started": "2017-06-01"}, Outcome.MAJOR_DISCREPANCY),
    ]
    stored = str([(each.remarks, each.given_by) for each in Evidence.objects.all()])
    assert ("OSPREY" in stored, BANK_ACCOUNT in stored) == (False, False)
    assert (asha.task.checks.undecided().count(), asha.task.is_refundable) == (3, False)


def test_no_record_counts_against_nobody_and_a_repeat_is_not_billed(gateway, epfo):
    asha = ordered(gateway).waits()
    LOOKUPS.update(status=Job.Status.QUEUED)
    attempt(LOOKUPS.get().pk)
    asha.waits(early=True, only="bgv.look_up_employment")
    evidence = Evidence.objects.get()
    assert (evidence.proposal, "proves nothing" in str(evidence.remarks), len(epfo.billed)) == ("", True, 1)


def test_a_refusal_holds_up_no_check(gateway, epfo, settings):
    settings.CASHFREE_CLIENT_SECRET = "wrong"
    assert (ordered(gateway).waits().state, LOOKUPS.get().status) == (State.VERIFICATION_IN_PROGRESS, Job.Status.FAILED)


def test_nothing_is_looked_up_after_a_withdrawal(gateway, epfo):
    ordered(gateway).submits("withdraw_consent").waits()
    assert (epfo.billed, LOOKUPS.get().status) == ([], Job.Status.DONE)


def test_nothing_is_looked_up_under_a_notice_that_did_not_say_so(gateway, epfo, settings):
    settings.CASHFREE_EMPLOYMENT = False
    asha = Candidate().types_the_card()
    settings.CASHFREE_EMPLOYMENT = True
    asha.confirms().submits("employment", **EMPLOYMENT).presses("No other employer").waits()
    deliver(gateway.pay(gateway.last_link_id))
    assert (asha.waits().state, LOOKUPS.exists()) == (State.VERIFICATION_IN_PROGRESS, False)
