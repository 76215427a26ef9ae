"""What a source can do with the link."""

import pytest
from django.test import Client

from bgv.models import Evidence, Outcome, Source, SourceRequest
from bgv.models.checks import Step
from bgv.steps import staff
from console.privacy.export import records_of
from tests.bgv.journey import AADHAAR_LINES, IDENTITY, by_staff, text_pdf, upload
from tests.bgv.sources import (
    CURRENT_JOB,
    HR,
    JOB,
    SIGNATURE,
    Recipient,
    all_correct,
    approve,
    employment,
    pays,
    requested,
    statuses,
    time_passes,
)
from tests.dialogue import run_jobs


@pytest.mark.parametrize(("reason", "outcome"), [("resigned", "verified"), ("dismissed", ""), ("other", "")])
def test_only_a_routine_reason_for_leaving_needs_no_person(asked, hr, reason, outcome):
    hr.confirms(reason_for_leaving_answer=reason, would_rehire_answer="yes")
    assert employment(asked).outcome == outcome


def test_a_current_employer_is_asked_nothing_about_leaving(gateway, kestrel, hr):
    candidate = pays(requested(), gateway, CURRENT_JOB | {"source": kestrel.pk, "may_contact": "on"}).waits()
    assert "Why did they leave" not in hr.opens().text
    assert "Please give what is right" in hr.confirms(ended_is="wrong").text
    hr.confirms()
    assert employment(candidate).outcome == "verified"


def test_a_source_can_say_that_the_job_has_not_ended(asked, hr):
    hr.confirms(ended_is="wrong")
    evidence = employment(asked).evidence.get()
    assert evidence.rows[-1] == ("Left", "30 June 2023", "It has not ended", Outcome.MAJOR_DISCREPANCY)


def test_a_finding_does_not_give_away_an_address_that_never_answered(asked):
    by_staff(asked, staff.record_outcome, "employment", outcome="unable_to_verify", finding=f"{HR} was silent.")
    assert "[name withheld] was silent." in b"".join(records_of(asked.conversation)).decode()


def test_a_correction_goes_to_staff_with_a_proposal(asked, hr):
    hr.confirms(started_is="wrong", started_should_be="2021-04-01", role_is="unknown", would_rehire_answer="no")
    check = employment(asked)
    evidence = check.evidence.get()
    assert (check.step, check.outcome, evidence.proposal) == (Step.READY, "", Outcome.MAJOR_DISCREPANCY)
    assert evidence.found == {"employer": JOB["employer"], "started": "2021-04-01", "ended": JOB["ended"]}
    assert evidence.confidential == {"Would you hire them again?": "No"}


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"role_is": ""}, "Please choose one"),
        ({"role_is": "wrong"}, "Please give what is right"),
        ({"started_is": "wrong", "started_should_be": "soon"}, "valid date"),
        ({"name": ""}, "required"),
        ({"letter": upload(b"MZ not a document", "letter.exe")}, "Please send a photo"),
    ],
)
def test_an_incomplete_answer_is_shown_again_and_not_kept(asked, hr, changes, error):
    assert error in hr.confirms(**changes).text
    assert (statuses(), Evidence.objects.count()) == (["sent"], 0)


def test_a_correction_that_was_thought_better_of_is_ignored(asked, hr):
    hr.confirms(started_should_be="nonsense", role_should_be="Director")
    assert employment(asked).outcome == Outcome.VERIFIED


def test_an_answer_sent_twice_counts_once(asked, hr):
    answer = all_correct(hr.opens().text) | SIGNATURE
    hr.sends(**answer)
    page = hr.sends(**answer | {"role_is": "wrong", "role_should_be": "Cook"}).text
    assert "Only that first one is kept" in page
    assert IDENTITY["name"] not in page
    assert Evidence.objects.get().found["role"] == "Planner"


@pytest.mark.parametrize(
    ("lines", "kept", "told"), [(["To whom it may concern"], 1, "is kept"), (AADHAAR_LINES, 0, "an Aadhaar card")]
)
def test_a_letter_is_screened_and_its_sender_is_told(asked, hr, lines, kept, told):
    assert "checking that your letter opens" in hr.confirms(letter=upload(text_pdf(*lines))).text
    run_jobs()
    assert told in hr.opens().text
    assert Evidence.objects.get().attachments.letters().count() == kept


def test_no_record_is_evidence_for_a_person_to_judge(asked, hr):
    hr.sends("no-record", **SIGNATURE)
    assert (Evidence.objects.get().has_no_record, employment(asked).step) == (True, Step.READY)


def test_an_answer_from_the_candidates_own_browser_is_not_taken_on_trust(asked, hr):
    hr.client = asked.client
    hr.confirms()
    assert (Evidence.objects.get().from_candidates_browser, employment(asked).step) == (True, Step.READY)


def test_declining_gives_the_check_back_and_stops_the_reminders(asked, hr):
    assert "You have declined" in hr.sends("decline", why="Pay our fee first").text
    time_passes(days=3)
    assert (len(hr.emails), employment(asked).step) == (1, Step.READY)
    assert SourceRequest.objects.get().note == "Pay our fee first"


def test_a_colleague_named_even_by_a_known_source_waits_for_staff(asked, hr, mail):
    colleague = Recipient(mail, "payroll@kestrel.example")
    assert "address that we wrote to" in hr.sends("colleague", name="Me", email=HR.upper()).text
    hr.sends("colleague", name="Ravi", email=colleague.address)
    time_passes(days=3)
    assert (statuses(), colleague.emails, len(hr.emails)) == (["referred", "needs_approval"], [], 1)
    approve(asked)
    colleague.confirms()
    assert (employment(asked).step, Evidence.objects.get().vouched_by) == (Step.READY, "colleague")


def test_an_unknown_link_is_not_found(db):
    assert Client().get("/sources/no-such-token/").status_code == 404


def test_a_link_ends_with_its_entry_in_the_directory(asked, hr, kestrel):
    Source.objects.update(email="new@kestrel.example")
    assert hr.opens().status_code == 410
    time_passes(days=2)
    assert (len(hr.emails), employment(asked).step) == (1, Step.READY)


def test_the_candidates_download_has_neither_the_link_nor_the_contact(asked, hr):
    records = b"".join(records_of(asked.conversation)).decode()
    assert HR not in records
    assert SourceRequest.objects.get().token not in records
