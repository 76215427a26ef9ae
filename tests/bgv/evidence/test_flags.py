from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from bgv.checks.flags import Period, address_flag, fake_university_flags, flags_for, period_flags
from bgv.evidence.recording import add_evidence
from bgv.models import Evidence, FakeUniversity, Package, Source
from tests.bgv.evidence.cases import HR, JOB, being_checked, check_of, pays, photo, shares, source_answers
from tests.bgv.journey import ADDRESS, EDUCATION, EMAIL, Candidate, text_pdf, upload
from tests.bgv.partners.company import Company
from tests.console.staff import Staff, step_url

SOMEONE_ELSE = {"name": "RAVI KUMAR", "email": "ravi@example.com"}


@pytest.fixture
def ugc_list(db):
    """A test that commits empties every table, so the migration's rows may have gone."""
    import_module("bgv.migrations.0017_fake_universities").add_list(apps, connection.schema_editor())


def flags(person, kind="employment"):
    check = check_of(person, kind)
    return " ".join(flags_for(check, list(check.evidence.all())))


def test_an_ordinary_case_has_no_flag(ila, ugc_list):
    source_answers(ila, vouched_by="candidate", confidential={"Would you hire them again?": "Yes"})
    assert [flags(ila, kind) for kind in ila.task.kinds] == ["", "", "", ""]


def test_addresses_that_cannot_speak_for_an_employer(ila):
    Source.objects.create(kind="employer", name="Northwind", email="hr@northwind.example", simulated=False)
    expected = {
        "kestrel.hr@gmail.com": "free mail",
        "hr@zohomail.in": "free mail",
        "hr@mailinator.com": "throwaway",
        EMAIL.upper(): "candidate's own",
        "hr@northwind.test": "looks like the directory's northwind.example",
        "hr@nortwind.example": "looks like",
        "hr@northwind-hr.example": "looks like",
        "hr@northwind.example.other.test": "looks like",
        "hr@kestre1logistics.example": "imitate",
        "verify@kestrel-careers.example": "imitate",
        "hr@xn--kstrel-3of.example": "imitate",
    }
    for address, words in expected.items():
        assert words in address_flag(check_of(ila), address, "Kestrel Logistics"), address
    for domain in ["kestrel.example", "kestrel-logistics.example", "in.northwind.example", "parentgroup.example"]:
        assert address_flag(check_of(ila), f"hr@{domain}", "Kestrel Logistics") == ""


def test_the_candidates_contact_is_flagged_before_any_answer_and_a_confirmed_one_never(gateway):
    ila = being_checked(gateway, employment=JOB | {"hr_email": "kestrel.hr@gmail.com"})
    source_answers(ila, given_by=HR | {"email": "small.firm@gmail.com"})
    assert flags(ila) == "kestrel.hr@gmail.com is a free mail address, which anyone can open."


def test_flags_reach_staff_and_never_the_candidate(ila):
    source_answers(ila, from_candidates_browser=True)
    assert "own browser" in Staff().opens(step_url(check_of(ila), "change")).text
    assert "browser" not in ila.transcript


def test_every_listed_university_is_flagged_even_with_its_town_and_real_ones_are_not(ugc_list):
    assert FakeUniversity.objects.count() == 32
    for each in FakeUniversity.objects.all():
        assert any(each.place in flag for flag in fake_university_flags(f"{each.name.upper()}, {each.place}"))
    assert list(fake_university_flags("Vishwakarma Open University for Self Employment"))
    real = """Indian Institute of Science; Indian Institute of Science Education and Research; Vishwakarma University;
        St. John's College; All India Institute of Medical Sciences; Rajiv Gandhi Institute of Technology;
        Netaji Subhas University of Technology; Institute of Engineering and Management; दिल्ली विश्वविद्यालय"""
    assert [name for name in real.split(";") if list(fake_university_flags(name))] == []


def test_staff_keep_the_list_current(ila):
    meera, listing = Staff(), "/admin/bgv/fakeuniversity/"
    meera.browser.post(f"{listing}add/", {"name": "Vaigai College", "place": "Delhi", "listed_on": "2026-12-01"})
    assert "“Vaigai College” in Delhi" in flags(ila, "education")
    meera.browser.post(f"{listing}{FakeUniversity.objects.get(name='Vaigai College').pk}/delete/", {"post": "yes"})
    assert flags(ila, "education") == ""


def test_overlaps_and_gaps():
    long, within, next_month, much_later = jobs = [
        Period(date(2015, 1, 1), date(2020, 1, 1), "A"),
        Period(date(2016, 1, 1), date(2016, 4, 1), "B"),
        Period(date(2019, 12, 15), date(2021, 1, 1), "C"),
        Period(date(2021, 10, 1), date(2022, 1, 1), "D"),
    ]
    found = {job: list(period_flags(jobs[::-1], job.label)) for job in jobs}
    assert found[long] == found[within] == ["A and B overlap by 91 days."]
    assert found[next_month] == []
    assert found[much_later] == ["There is a gap of about 9 months before D."]


def test_two_claimed_jobs_are_compared(gateway):
    Package.objects.update(check_counts={"employment": 2})
    ila = Candidate().types_the_card().confirms().submits("address", **ADDRESS).submits("employment", **JOB)
    ila.submits("employment", employer="Heron Foods", role="Clerk", started="2018-01-01", ended="2019-12-31")
    for check in pays(ila.submits("education", **EDUCATION), gateway).task.checks.filter(kind="employment"):
        assert flags_for(check, []) == ["Employment 2 and Employment 1 overlap by 274 days."]


def test_one_pan_under_two_names_is_flagged_until_the_other_withdraws(ila, gateway):
    being_checked(gateway, {"name": "I. Ilangovan", "email": "again@example.com"})
    assert flags(ila) == ""
    ravi = being_checked(gateway, SOMEONE_ELSE)
    assert flags(ila, "pan") == f"The same PAN was given under another name, in {ravi.task}."
    source_answers(ila)
    assert check_of(ila).decision is None
    ravi.submits("withdraw_consent")
    assert flags(ila) == ""


def test_one_file_under_two_names_is_flagged(ila, gateway):
    shares(ila, door=photo("red"))
    ravi = Candidate().types_the_card().confirms(pan="ABCPK1234D", **SOMEONE_ELSE)
    ravi.submits("address", files={"proof": upload(photo("red"))}, **ADDRESS).waits()
    assert flags(ila, "address") == f"The same file was sent under another name, in {ravi.task}."


def test_a_state_that_does_not_fit_the_pin_code_is_flagged(gateway):
    ila = being_checked(gateway, address=ADDRESS | {"state": "Kerala"})
    assert flags(ila, "address") == "PIN code 625001 is in Tamil Nadu, and not in Kerala."


@pytest.fixture
def lantern(gateway, settings):
    """A partner who makes every check."""
    kinds = ["pan", "address", "employment", "education"]
    settings.CHECK_PROVIDERS = dict.fromkeys(kinds, "partner")
    return Company("Lantern Checks", simulated=False, check_kinds=kinds)


def passed_by(partner, person):
    for check in person.task.checks:
        partner.decides(check.pk)
    return person.waits()


def test_a_partners_verified_on_a_pan_under_two_names_holds_the_report_until_staff_release_it(lantern, gateway):
    assert passed_by(lantern, being_checked(gateway)).task.reports.count() == 1
    ravi, meera = passed_by(lantern, being_checked(gateway, SOMEONE_ELSE)), Staff()
    check = check_of(ravi, "pan")
    assert (meera.queue("reviews"), check.outcome, ravi.task.reports.count()) == ([check], "", 0)
    assert "The same PAN was given under another name" in meera.opens(step_url(check, "change")).text

    meera.takes_step("approve_finding", check)
    assert (meera.queue("reviews"), check_of(ravi, "pan").outcome, ravi.task.reports.count()) == ([], "verified", 1)


@pytest.mark.parametrize("outcome", ["verified", "minor_discrepancy"])
def test_a_partners_result_on_a_fake_university_is_held_and_can_be_sent_back(lantern, gateway, ugc_list, outcome):
    ila, meera = being_checked(gateway, education=EDUCATION | {"institution": "Daksha University"}), Staff()
    check = check_of(ila, "education")
    lantern.decides(check.pk, outcome)
    assert (meera.queue("reviews"), meera.queue("mismatches")) == ([check], [])
    meera.takes_step("send_back", check, note="It is on the UGC's list.")
    assert (meera.queue("checks"), check_of(ila, "education").decision) == ([check], None)


def test_a_flag_does_not_hold_up_the_sandbox(db):
    Candidate().gets_a_report()
    ravi = Candidate().gets_a_report(**SOMEONE_ELSE)
    assert (ravi.task.reports.count(), "another name" in flags(ravi, "pan")) == (1, True)


def test_a_letter_with_a_plain_confirmation_waits_to_be_read(ila):
    source_answers(ila, files=[text_pdf("She was dismissed for theft.")])
    ila.waits()
    assert (check_of(ila).decision, check_of(ila) in Staff().queue("checks")) == (None, True)
    assert "attached a letter" in flags(ila)


def test_a_sources_letter_that_was_sent_under_another_name_is_flagged(ila, gateway):
    letter, ravi = text_pdf("To whom it may concern"), being_checked(gateway, SOMEONE_ELSE | {"pan": "ABCPK1234D"})
    for person in (ravi, ila):
        source_answers(person, files=[letter])
        person.waits()
    assert f"The same file was sent under another name, in {ravi.task}." in flags(ila)


def test_what_a_source_said_on_a_call_stops_an_automatic_verdict(ila):
    with ila.turn() as turn:
        add_evidence(turn, check_of(ila), Evidence.Method.CALL, confidential={"Would you hire them again?": "No"})
    source_answers(ila)
    assert (check_of(ila).step, flags(ila)) == ("ready", "The source answered “No” to “Would you hire them again?”")
