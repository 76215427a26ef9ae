from datetime import date, timedelta

import pytest
from django.db.models import F

from bgv.evidence.attachments import store_attachment
from bgv.failure import NotNow
from bgv.models import Attachment, Evidence
from core.files import read_file, stored_files
from core.jobs import enqueue
from tests.bgv.evidence.cases import JOB, check_of, source_answers
from tests.bgv.journey import AADHAAR_LINES, damaged_picture, text_pdf, upload
from tests.console.staff import Form, Staff, step_url
from tests.dialogue import run_jobs

CALL = {"result": "answered", "day": "2026-12-01", "vouched_by": "staff", "name": "Nisha", "phone": "044 2345 6789"}
ALL_CONFIRMED = {f"verdict_{field}": "confirmed" for field in JOB}


def withdraws(person):
    person.submits("withdraw_consent")
    assert person.task.consent is None


def staff_form(person, step, kind="employment", name="meera"):
    meera, check = Staff(name, "reviewer"), check_of(person, kind)
    meera.browser.post(step_url(check, "begin_check"))
    return Form(meera.browser, meera.opens(step_url(check, step)), step_url(check, step))


def test_a_known_source_who_confirms_everything_decides_the_check(ila):
    source_answers(ila)
    assert check_of(ila).outcome == "verified"


@pytest.mark.parametrize(
    ("details", "proposal"),
    [
        ({"vouched_by": "candidate"}, "verified"),
        ({"from_candidates_browser": True}, "verified"),
        ({"confidential": {"Remarks": "Ask us about the audit"}}, "verified"),
        ({"confidential": {"Would you hire them again?": "No"}}, "verified"),
        ({"found": {"employer": "Kestrel Logistics"}}, ""),
        ({"found": JOB | {"ended": date(2022, 1, 15)}}, "minor_discrepancy"),
        ({"found": JOB | {"role": "Driver"}}, "major_discrepancy"),
        ({"found": {}, "has_no_record": True}, "major_discrepancy"),
    ],
)
def test_anything_else_is_proposed_and_left_to_a_person(ila, details, proposal):
    assert source_answers(ila, **details).proposal == proposal
    assert (check_of(ila).step, check_of(ila).decision) == ("ready", None)


def test_a_known_source_who_cannot_say_lends_no_weight_to_the_candidates_own_contact(ila):
    source_answers(ila, vouched_by="candidate")
    source_answers(ila, found={})
    assert check_of(ila).decision is None


def test_identity_numbers_in_an_answer_are_masked(ila):
    evidence = source_answers(ila, remarks={"Remarks": "Her Aadhaar is 2345 6789 0124"})
    assert evidence.remarks == {"Remarks": "Her Aadhaar is XXXX XXXX 0124"}


def test_the_check_waits_for_its_letter_to_be_screened_and_keeps_only_the_redrawn_page(ila):
    evidence = source_answers(ila, files=[text_pdf("To whom it may concern")])
    assert check_of(ila).step != "ready"
    ila.waits()
    [letter] = evidence.attachments.letters()
    assert (check_of(ila).step, letter.original, list(stored_files())) == ("ready", "", letter.pages)
    assert read_file(letter.pages[0]).startswith(b"\xff\xd8")

    page = f"/evidence/{letter.pk}/0.jpg"
    meera, support = Staff(role="reviewer"), Staff("sam", "support")
    assert [each.status_code for each in (meera.browser.get(page), support.browser.get(page), ila.opens(page))] == [
        200,
        404,
        404,
    ]
    withdraws(ila)
    assert meera.browser.get(page).status_code == 404


def test_an_aadhaar_card_or_a_damaged_file_is_deleted_and_the_answer_stands(ila):
    evidence = source_answers(ila, files=[text_pdf(*AADHAAR_LINES), damaged_picture()])
    ila.waits()
    assert [(each.status, each.digest) for each in evidence.attachments.all()] == [("aadhaar", ""), ("damaged", "")]
    assert (list(stored_files()), check_of(ila).outcome) == ([], "verified")


def test_after_a_withdrawal_nothing_is_added_and_a_waiting_file_is_deleted_unread(ila):
    evidence = source_answers(ila, files=[text_pdf("A letter")])
    withdraws(ila)
    with pytest.raises(NotNow):
        source_answers(ila)
    run_jobs()
    assert (evidence.attachments.get().status, list(stored_files())) == ("discarded", [])


def test_a_file_that_no_evidence_took_is_swept_away(ila):
    store_attachment(check_of(ila), text_pdf("A letter"))
    Attachment.objects.update(created_at=F("created_at") - timedelta(hours=7))
    enqueue("bgv.sweep_attachments")
    run_jobs()
    assert list(stored_files()) == []


def test_staff_log_a_call_once_however_often_it_is_sent(ila):
    form = staff_form(ila, "log_call")
    entries = CALL | ALL_CONFIRMED | {"verdict_ended": "corrected", "found_ended": "2021-06-30"}
    entries |= {"answer_would_rehire": "Yes", "remarks": "On a contract"}
    page = form.browser.get(form.send(**entries).url).text
    assert "already sent" in form.is_refused(**entries).text
    evidence = Evidence.objects.get()
    assert (evidence.method, evidence.recorded_by, evidence.proposal) == ("call", "staff:meera", "major_discrepancy")
    assert evidence.rows[-1] == ("Left", "31 March 2022", "30 June 2021", "major_discrepancy")
    assert (evidence.remarks, evidence.confidential) == (
        {"Remarks": "On a contract"},
        {"Would you hire them again?": "Yes"},
    )
    assert "Phone call" in page


def test_only_a_source_can_be_said_to_have_no_record(ila):
    assert "no record" in staff_form(ila, "log_call").text
    assert "no record" not in staff_form(ila, "log_call", "address", "ravi").text


@pytest.mark.parametrize(
    ("entries", "error"),
    [
        ({"name": ""}, "Say who answered"),
        ({"verdict_role": "corrected"}, "Give what they said"),
        ({"verdict_role": "confirmed", "found_role": "Driver"}, "Choose Corrected"),
        ({"result": "no_answer", "verdict_role": "confirmed"}, "does not fit the result"),
        ({"verdict_started": "corrected", "found_started": "soon"}, "valid date"),
    ],
)
def test_a_call_that_contradicts_itself_is_refused(ila, entries, error):
    assert error in staff_form(ila, "log_call").is_refused(**CALL | entries).text
    assert not Evidence.objects.exists()


def test_a_call_that_reached_nobody_is_noted_and_moves_nothing(ila):
    form, step = staff_form(ila, "log_call"), check_of(ila).step
    form.send(**CALL | {"result": "no_answer", "name": ""})
    assert (Evidence.objects.get().is_from_source, check_of(ila).step) == (False, step)


def test_staff_attach_a_reply_and_still_decide_it_themselves(ila):
    form = staff_form(ila, "attach_reply")
    entries = CALL | ALL_CONFIRMED | {"vouched_by": "directory"}
    assert "or a PDF" in form.is_refused(**entries, file=upload(b"MZ a program")).text
    form.send(**entries, file=upload(text_pdf("We confirm it")))
    run_jobs()
    evidence = Evidence.objects.get()
    assert (evidence.proposal, evidence.attachments.letters().count(), check_of(ila).step) == ("verified", 1, "ready")


def test_the_form_shows_no_claim_before_the_check_is_begun_or_after_a_withdrawal(ila):
    url = step_url(check_of(ila), "log_call")
    assert Staff("ravi").browser.get(url).status_code == 302
    form = staff_form(ila, "log_call")
    withdraws(ila)
    assert form.send(**CALL).status_code == 302
    assert not Evidence.objects.exists()
