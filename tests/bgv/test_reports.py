import re

import pytest
from django.test import Client

from bgv.states import State
from bgv.steps import staff
from core.models import AuditEntry, User
from tests.bgv.journey import ADDRESS, IDENTITY, Candidate, by_staff, path_of, text_of


@pytest.fixture
def reported(asha):
    return asha.gets_a_report()


def openings():
    return list(AuditEntry.objects.filter(action="report.opened").order_by("pk").values_list("actor", flat=True))


def test_the_page_and_the_pdf_say_what_was_claimed_found_and_not_checked(reported):
    for text in reported.reads_report(), text_of(reported.opens(f"/c/{reported.id}/report.pdf").content):
        expected = [
            "Simulated result",
            ADDRESS["street"],
            "FQZPIXXXXP",
            "The sandbox",
            "No face match",
            "typed, not read",
        ]
        assert [each for each in expected if each not in text] == []
        assert IDENTITY["pan"] not in text


def test_peoples_text_stays_text(asha):
    asha.types_the_card().confirms(name="आशा <b>वर्मा</b>").claims(address=ADDRESS | {"street": "#panic() *x*"})
    asha.waits().pays_in_sandbox().waits_for_the_sandbox()

    assert "आशा &lt;b&gt;वर्मा" in asha.reads_report()
    assert "#panic() *x*" in text_of(asha.opens(f"/c/{asha.id}/report.pdf").content)


@pytest.mark.parametrize("path", ["report/", "report.pdf"])
def test_only_the_owner_and_permitted_staff_can_open_it_and_each_opening_is_logged(reported, admin_client, path):
    url, clerk = f"/c/{reported.id}/{path}", Client()
    clerk.force_login(User.objects.create(username="clerk", is_staff=True))
    assert [each.status_code for each in (Client().get(url), clerk.get(url), Candidate().opens(url))] == [404] * 3

    assert (admin_client.get(url).status_code, reported.looks().state) == (200, State.REPORT_READY)
    assert (reported.opens(url).status_code, reported.looks().state) == (200, State.COMPLETED)
    assert openings() == ["staff:admin", "person"]


def test_there_is_no_report_before_the_last_result(asha):
    assert asha.reaches_pay_now().opens(f"/c/{asha.id}/report/").status_code == 404


def test_the_emails_link_signs_the_person_in_on_another_device(reported):
    phone = Client()
    link = re.search(r"http\S+", reported.emails[-1].body)[0]

    assert phone.post(path_of(link)).url == reported.conversation.get_absolute_url()
    assert phone.get(reported.link("View Report")).status_code == 200


def test_a_dispute_is_shown_on_the_report_and_can_lead_to_a_new_version(reported):
    reported.reads_report()
    reported.says("the employment check is wrong").hears("staff will review")
    reported.submits("dispute", complaint="I was a senior planner.").hears("now shown on the report")
    assert all(each in reported.reads_report() for each in ["senior planner", "Under review"])

    by_staff(reported, staff.record_outcome, "employment", outcome="minor_discrepancy", finding="The title differs.")
    reported.hears("new version")
    with reported.turn() as turn:
        staff.answer_dispute(turn, reported.task.disputes.get(), resolution="We asked again.", reason="Testing")
    reported.looks().hears("answered your dispute")
    assert all(each in reported.reads_report() for each in ["version 2", "The title differs.", "We asked again."])


@pytest.mark.parametrize("path", ["report/", "report.pdf"])
def test_after_a_withdrawal_only_the_person_can_open_the_report(reported, admin_client, path):
    url = f"/c/{reported.id}/{path}"
    reported.says("withdraw my consent").hears("no longer shared with anyone")
    assert (admin_client.get(url).status_code, reported.opens(url).status_code) == (404, 200)
