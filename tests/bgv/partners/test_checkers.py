from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.failure import NotNow
from bgv.states import State
from bgv.steps import staff
from core.models import AuditEntry
from core.service_tests import run_service_tests
from tests.bgv.journey import ADDRESS, IDENTITY, Candidate, by_staff, deliver, text_pdf, upload
from tests.bgv.partners.company import Company, refusal
from tests.dialogue import run_jobs


@pytest.fixture
def lantern(gateway, receiver, settings):
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"address": "partner"}
    return Company("Lantern Checks", simulated=False, check_kinds=["address"], url=receiver.url)


@pytest.fixture
def compass(lantern, receiver):
    return Company("Compass Checks", simulated=False, check_kinds=["address", "pan"], url=receiver.url)


@pytest.fixture
def paid(compass, gateway):
    asha = Candidate().reaches_pay_now()
    deliver(gateway.pay(gateway.last_link_id))
    return asha


@pytest.fixture
def check(paid):
    """The address check's id. Lantern has it, and staff have the rest."""
    return paid.waits().task.checks.get(kind="address").pk


def test_a_checker_reads_the_claim_asks_for_more_and_reports(lantern, paid, check):
    assert "Lantern Checks may make checks for us" in paid.task.consent.notice
    assert [each["check_id"] for each in lantern.heard("check.assigned")] == [check]
    assert [each["id"] for each in lantern.get("checks/").json()] == [check]
    assert lantern.get(f"checks/?after={check}").json() == []

    asked = [lantern.sends("more_info_requested", check_id=check, question="Which floor?") for _ in range(2)]
    assert asked == ["applied", "unchanged"]
    paid.looks().hears("Which floor?")
    paid.submits("answer", files={"proof": upload(text_pdf("Electricity bill"))}, answer="The second").waits()
    seen = lantern.get(f"checks/{check}/").json()
    assert (seen["claims"], seen["questions"][0]["answer"]) == (ADDRESS, "The second")
    assert (IDENTITY["pan"] in str(seen), len(lantern.heard("check.answered"))) == (False, 1)
    pages = f"checks/{check}/documents/{seen['documents'][0]['id']}/"
    assert [lantern.get(f"{pages}{page}.jpg").status_code for page in (0, 1, 2)] == [404, 200, 404]
    logged = AuditEntry.objects.filter(actor=lantern.partner.actor).values_list("action", flat=True)
    assert sorted(logged) == ["check.begun", "check.opened", "document.opened"]

    assert lantern.decides(check) == "applied"
    assert (paid.task.checks.get(pk=check).checked_by, lantern.get("checks/").json()) == ("Lantern Checks", [])
    assert lantern.get(f"tasks/{paid.task.pk}/report/").status_code == 404


def test_only_the_assigned_checker_can_see_or_decide_a_check(lantern, compass, paid, check):
    assert (compass.get(f"checks/{check}/").status_code, compass.decides(check)) == (404, "unknown_task")
    assert lantern.decides(paid.task.checks.get(kind="pan").pk) == "unknown_task"
    assert (
        lantern.sends("payment_success", task_id=paid.task.pk, payment_id="p", amount=1, currency="INR")
        == "unknown_task"
    )

    by_staff(paid, staff.assign_check, "address", partner=compass.partner)
    assert (lantern.get(f"checks/{check}/").status_code, len(lantern.heard("check.withdrawn"))) == (404, 1)
    assert (lantern.decides(check), compass.decides(check)) == ("unknown_task", "applied")


def test_only_the_pans_checker_gets_the_pan(compass, paid, check):
    by_staff(paid, staff.assign_check, "pan", partner=compass.partner)
    [listed] = compass.get("checks/").json()
    assert compass.get(f"checks/{listed['id']}/").json()["claims"] == IDENTITY


def test_a_check_goes_only_to_a_partner_that_the_consent_names_for_real_work(lantern, paid, check):
    newcomer = Company("Newcomer", simulated=False, check_kinds=["pan"])
    for company in newcomer, Company("Trial", check_kinds=["pan"]), lantern:
        with pytest.raises(NotNow, match="does not name"):
            by_staff(paid, staff.assign_check, "pan", partner=company.partner)


def test_a_result_before_the_order_is_early(lantern, paid):
    run_jobs(only="bgv.work_on_payment_webhook")
    check = paid.task.checks.get(kind="address").pk
    assert (refusal(lantern.get(f"checks/{check}/")), lantern.get("checks/").json()) == ((409, "too_early"), [])


@pytest.mark.parametrize(
    "ending", [lambda asha: asha.says("withdraw my consent"), lambda asha: by_staff(asha, staff.ask_for_new_upload)]
)
def test_a_check_that_is_called_off_is_hidden_and_its_result_is_late(lantern, paid, check, ending):
    ending(paid)

    assert (refusal(lantern.get(f"checks/{check}/")), lantern.decides(check)) == ((409, "too_late"), "too_late")
    assert lantern.sends("message", task_id=paid.task.pk, text="Hello") == "too_late"
    assert (len(lantern.heard("check.withdrawn")), len(lantern.heard("event.refused"))) == (1, 2)


def test_the_newest_result_stands_whichever_arrives_first_but_never_overrules_staff(lantern, paid, check):
    first, second, third = (timezone.now() + timedelta(seconds=each) for each in range(3))

    assert lantern.decides(check, "minor_discrepancy", at=second) == "applied"
    assert lantern.decides(check, "minor_discrepancy", at=second) == "unchanged"
    assert lantern.decides(check, "verified", at=first) == "too_late"
    assert lantern.decides(check, "major_discrepancy", at=third) == "applied"
    by_staff(paid, staff.record_outcome, "address", outcome="verified", finding="Visited.")
    assert lantern.decides(check, "major_discrepancy", at=third + timedelta(days=1)) == "too_late"


def test_a_failure_holds_the_task_for_staff_and_never_undoes_a_result(lantern, paid, check):
    assert lantern.sends("verification_failed", check_id=check, code="source_unavailable") == "applied"
    assert (paid.looks().hears("held up").state, "source_unavailable" in paid.task.error) == (State.ERROR, True)
    assert lantern.decides(check) == "applied"
    by_staff(paid, staff.retry)

    assert lantern.sends("verification_failed", check_id=check, code="source_unavailable") == "too_late"
    assert paid.looks().state == State.VERIFICATION_IN_PROGRESS


def test_in_the_sandbox_a_partner_checks_its_own_tasks_and_no_one_elses(db):
    Company("Real", simulated=False, check_kinds=["address"])
    trial = Company(check_kinds=["address"])
    assert Candidate().gets_a_report().state == State.REPORT_READY
    asha = trial.invites().gets_a_report()
    [check] = trial.get("checks/").json()

    assert (check["simulated"], trial.decides(check["id"])) == (True, "applied")
    assert (asha.looks().state, "Real" in asha.task.consent.notice) == (State.REPORT_READY, False)


def test_a_real_check_never_goes_to_a_simulated_partner(gateway, settings):
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"address": "partner"}
    Company(check_kinds=["address"])
    asha = Candidate().reaches_pay_now()
    deliver(gateway.pay(gateway.last_link_id))

    assert asha.waits().task.checks.get(kind="address").provider == "staff"


def test_the_checkup_finds_a_kind_of_check_that_no_partner_makes(lantern, settings):
    settings.CHECK_PROVIDERS = settings.CHECK_PROVIDERS | {"education": "partner"}
    verdicts = {result.service: result.verdict for result in run_service_tests()}

    assert (verdicts["Partner for address"], verdicts["Partner for education"]) == ("ok", "failed")


def test_the_sandbox_makes_its_checks_while_a_partners_failure_holds_the_task(db):
    trial = Company(check_kinds=["address"])
    asha = trial.invites().reaches_pay_now().pays_in_sandbox().waits()
    [check] = trial.get("checks/").json()
    trial.sends("verification_failed", check_id=check["id"], code="source_unavailable")
    by_staff(asha.waits(early=True), staff.retry)

    assert (trial.decides(check["id"]), asha.waits(early=True).state) == ("applied", State.REPORT_READY)
