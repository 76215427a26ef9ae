"""Staff keep the directory, and approve, replace or call off a request from its check's page."""

import pytest

from bgv.models import Package, Source, SourceRequest, Task
from bgv.models.checks import Step
from bgv.steps.ending import withdraw_consent
from chat.turns import open_turn
from tests.bgv.journey import deliver
from tests.bgv.sources import HR, JOB, Recipient, listed, pays, requested
from tests.console.staff import REPEAT, STALE, Staff, step_url
from tests.dialogue import run_jobs

DIRECTORY = "/admin/bgv/source/"
ENTRY = {"kind": "employer", "name": JOB["employer"], "email": HR}


@pytest.fixture
def meera(db):
    return Staff(role="reviewer")


@pytest.fixture
def waiting(gateway, mail):
    """The candidate gave a free mail address for HR."""
    pays(requested(), gateway, JOB | {"hr_email": "kestrel.hr@gmail.com"}).waits()
    return SourceRequest.objects.get()


def test_an_entry_keeps_its_fee_and_who_confirmed_it_and_is_listed_once(meera):
    meera.opens_form(f"{DIRECTORY}add/").send(**ENTRY, fee="350.50")
    entry = Source.objects.get()
    assert (entry.fee, entry.confirmed_by, entry.simulated) == (35050, "staff:meera", False)
    assert "listed already" in meera.opens_form(f"{DIRECTORY}add/").is_refused(**ENTRY).text

    Staff("ravi", "reviewer").opens_form(step_url(entry, "change")).send(**ENTRY | {"email": "people@kestrel.example"})
    entry.refresh_from_db()
    assert (entry.fee, entry.confirmed_by) == (0, "staff:ravi")


@pytest.mark.parametrize(("term", "found"), [("kest log", 1), ("hr@kestrel", 1), ("osprey", 0), ("a " * 2000, 0)])
def test_the_directory_is_searched_by_name_or_address(meera, term, found):
    listed()
    assert len(meera.opens(DIRECTORY, q=term).context["cl"].result_list) == found


def test_support_can_neither_read_the_directory_nor_approve(waiting):
    browser = Staff("sam", "support").browser
    assert browser.get(DIRECTORY).status_code == 403
    assert browser.post(step_url(waiting, "approve_request"), {"assurance": "confirmed"}).status_code == 403


def test_staff_are_warned_of_the_address_and_approve_it_once(meera, waiting, mail):
    assert step_url(waiting, "approve_request") in meera.opens(step_url(waiting.about, "change")).text
    form, colleagues = (each.opens_form(step_url(waiting, "approve_request")) for each in (meera, Staff("ravi")))
    assert "free mail address" in form.text
    assert form.send(assurance="unconfirmed").status_code == 302
    assert REPEAT in form.is_refused(assurance="unconfirmed").text
    assert STALE in colleagues.is_refused(assurance="confirmed").text
    run_jobs()
    assert (len(mail.texts_for(waiting.email)), SourceRequest.objects.get().vouched_by) == (1, "candidate")


def test_staff_are_warned_that_the_client_could_have_given_the_consent(meera, waiting):
    Task.objects.update(requester_held_link=True)
    assert (
        "nobody has confirmed who consented"
        in meera.opens(step_url(SourceRequest.objects.get(), "approve_request")).text
    )


def test_another_address_takes_the_place_of_the_candidates(meera, waiting, mail):
    entry = listed("Kestrel Group")
    meera.takes_step("write_to_source", waiting.about, email=HR.upper(), assurance="confirmed")
    run_jobs()
    latest = SourceRequest.objects.open().get()
    assert (latest.source, latest.vouched_by) == (entry, "directory")
    assert (len(mail.texts_for(HR)), mail.texts_for(waiting.email)) == (1, [])


def test_a_request_that_is_called_off_comes_back_to_staff(meera, waiting):
    meera.takes_step("call_off_request", waiting)
    waiting.about.refresh_from_db()
    assert (SourceRequest.objects.get().status, waiting.about.step) == ("cancelled", Step.READY)


def test_after_a_withdrawal_an_open_form_sends_nothing_and_shows_nothing(meera, waiting, mail):
    form = meera.opens_form(step_url(waiting, "approve_request"))
    with open_turn(waiting.task.conversation_id, "person") as turn:
        withdraw_consent(turn)
    assert "gmail" not in form.is_refused(assurance="confirmed").text
    run_jobs()
    assert mail.texts_for(waiting.email) == []


def test_a_referee_is_approved_and_gives_an_opinion(meera, gateway, mail):
    Package.objects.update(check_kinds=["pan", "reference"])
    named = {"referee": "Joseph Mathew", "email": "joseph@osprey.example", "relationship": "manager"}
    candidate = requested().submits("reference", **named, organisation="Osprey", known_since=2015).waits()
    deliver(gateway.pay(gateway.last_link_id))
    run_jobs()
    form = meera.opens_form(step_url(SourceRequest.objects.get(), "approve_request"))
    assert "only employers and institutions" in form.is_refused(assurance="listed").text
    meera.takes_step("approve_request", SourceRequest.objects.get(), assurance="unconfirmed")
    run_jobs()

    Recipient(mail, named["email"]).confirms(
        relationship_is="wrong", relationship_should_be="colleague", strengths_answer="Calm", development_answer="Slow"
    )
    evidence = candidate.task.checks.get(kind="reference").evidence.get()
    assert evidence.found["relationship"] == "colleague"
    assert (list(evidence.remarks.values()), list(evidence.confidential.values())) == (["Calm"], ["Slow"])
