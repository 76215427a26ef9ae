"""A person's page, and lists that have been sent."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bgv.checks.holds import hold_check
from bgv.models import Task
from bgv.steps import staff
from core.jobs import enqueue
from employers.models import Batch
from tests.bgv.journey import by_staff
from tests.bgv.verifiers import MAJOR, VERIFIED, check_of, decide_the_rest, does, time_machine
from tests.console.staff import hire as hire_staff
from tests.dialogue import run_jobs
from tests.employers.employer import ILAKKIYA, Hire, text

pytestmark = pytest.mark.django_db


@pytest.fixture
def hire(real, gateway):
    real.pays_at(gateway, real.pastes(ILAKKIYA))
    return Hire().types_the_card().gives_details().waits()


def test_the_page_says_what_is_missing_until_the_checks_start(asha):
    [invitation] = asha.invites()
    page = asha.reads("candidate", invitation)
    assert "Still missingConsentPAN cardAddress details" in page
    assert "business days of the checks starting" in page
    assert "PAN Not started" in page
    hire = Hire().types_the_card()
    assert "Still missingConfirming their name and birth dateAddress details" in asha.reads("candidate", invitation)
    hire.gives_details().waits()
    page = asha.reads("candidate", invitation)
    assert "Still missing" not in page
    assert f"Report due {timezone.localdate(hire.task.due_at):%-d %b %Y}" in page
    hire.says("withdraw my consent")
    assert "Report due" not in asha.reads("candidate", invitation)


def test_no_check_is_under_way_while_the_price_can_still_come_back(real, hire):
    page = real.reads("candidate", hire.invitation)
    assert "Revoke the invitation" in page
    assert "PAN Not started" in page
    assert "Under way" not in page


def test_each_check_shows_its_step_but_no_question_or_note(real, hire):
    by_staff(hire, staff.ask_for_more, "education", question="Why is the seal smudged?")
    does("meera", hire, hold_check, "address", note="Looks forged")
    page = real.reads("candidate", hire.invitation)
    for words in ("PAN Under way", "Address On hold", "Education With the candidateMissing: An answer", "It moves on"):
        assert words in page
    assert "smudged" not in page
    assert "forged" not in page


@pytest.mark.parametrize(("reviewers", "step"), [(["meera", "kiran"], "second_review"), (["meera"], "reply")])
@pytest.mark.parametrize("is_late", [False, True])
def test_a_held_finding_looks_the_same_as_a_clean_one(real, hire, reviewers, step, is_late, monkeypatch):
    def seen():
        if is_late:
            time_machine(monkeypatch)(hours=30)
        return real.reads("candidate", hire.invitation), real.reads("board"), real.exports()

    for name in reviewers:
        hire_staff("reviewer", username=name)
    Task.objects.update(due_at=timezone.now() + timedelta(days=1))
    does("meera", hire, staff.record_outcome, **VERIFIED)
    clean = seen()
    monkeypatch.undo()
    Task.objects.update(is_overdue=False)
    does("meera", hire, staff.record_outcome, reason="A second letter", **MAJOR)
    assert check_of(hire).step == step
    assert seen() == clean
    assert "Education In review" in clean[0]
    assert ("the checks are late" in clean[0]) == is_late


def test_the_csv_names_the_checks_that_rest_on_limited_evidence(real, hire):
    decide_the_rest(hire, but=None)
    [row] = real.exports()
    assert "Verified on limited evidence" in real.reads("report", hire.invitation)
    assert row["Education check"] == "Verified"
    assert "Education check" in row["Verified on limited evidence"].split(", ")
    assert list(row)[-2:] == ["Ending", "Verified on limited evidence"]
    hire.says("withdraw my consent")
    assert real.exports()[0]["Verified on limited evidence"] == ""


def test_a_sent_list_stays_reachable_with_its_left_out_rows_for_thirty_days(asha):
    def ages(days):
        Batch.objects.update(created_at=timezone.now() - timedelta(days=days))
        enqueue("employers.forget_lists")
        run_jobs()

    batch = asha.uploads(b"Name,Email\nAnu Rao,anu@example.com\nBala Nair,bala.example.com")
    [invitation] = asha.pays_for(batch)
    ages(29)
    lists = asha.client.get(asha.address("lists"))
    assert "Sent 1 1 row left out" in text(lists)
    for page in (lists, asha.client.get(invitation.get_absolute_url())):
        assert batch.get_absolute_url() in page.text
    assert "bala.example.com" in asha.reads("batch", batch)
    ages(31)
    assert "Bala" not in asha.reads("batch", batch)
    assert batch.get_absolute_url() in asha.client.get(asha.address("lists")).text
