import uuid
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bgv.models import Receipt, Task
from bgv.steps import staff
from core.models import AuditEntry
from employers.invoicing import documents_of
from employers.models import Invitation
from employers.models.integrations import ClientKey
from employers.refusal import refuse
from employers.urls import of_an_organisation
from tests.bgv.journey import IDENTITY, by_staff, text_of
from tests.employers.employer import ILAKKIYA, Employer, Hire, people

pytestmark = pytest.mark.django_db


@pytest.fixture
def hire(asha):
    asha.invites(f"{ILAKKIYA}\nBala Nair, bala@example.com")
    return Hire().gets_a_report()


def steps(employer, **query):
    return [(row["Step"], row["Stuck"]) for row in employer.exports(**query)]


def test_the_board_follows_a_candidate_and_says_who_is_holding_things_up(asha):
    def goes_quiet():
        Invitation.objects.update(moved_at=timezone.now() - timedelta(days=4))

    asha.invites()
    assert steps(asha) == [("Invited", "")]
    goes_quiet()
    assert steps(asha, view="stuck") == [("Invited", "Waiting on the candidate, who has not opened the link")]
    hire = Hire()
    assert steps(asha) == [("Opened", "")]
    hire.types_the_card()
    goes_quiet()
    assert steps(asha) == [("Giving details", "Waiting on the candidate, who has stopped part-way")]
    hire.gives_details().waits()
    assert steps(asha) == [("Being checked", "")]
    Task.objects.update(is_overdue=True)
    assert steps(asha) == [("Being checked", "Waiting on us: the checks are late")]
    by_staff(hire, staff.ask_for_more, "education", question="Which campus?")
    assert "Waiting on the candidate to answer a checker" in asha.reads("board")
    assert "Which campus" not in asha.reads("candidate", hire.invitation)


def test_outcomes_are_in_words_and_can_be_filtered_and_searched(asha, hire):
    by_staff(hire, staff.record_outcome, "education", outcome="major_discrepancy", finding="No such degree")
    hire.submits("waive_reply")
    board = asha.reads("board")
    for words in ("PAN: Verified", "Education: Major discrepancy", "Everyone 2", "With findings 1", "Stuck 0"):
        assert words in board
    assert "Bala" not in asha.reads("board", view="findings")
    assert [row["Name"] for row in asha.exports(q="nair BALA")] == ["Bala Nair"]
    assert "Nobody matches" in asha.reads("board", q="%\x00", view="nonsense", page="x")


def test_the_report_has_the_pan_masked_and_disputes_shown_and_each_opening_is_logged(asha, hire):
    hire.submits("dispute", complaint="My college has a new name.")
    page = asha.reads("report", hire.invitation)
    pdf = text_of(asha.client.get(asha.address("report-pdf", hire.invitation)).content)
    for report in (page, pdf):
        assert "My college has a new name." in report
        assert hire.task.masked_pan in report
        assert IDENTITY["pan"] not in report
    assert AuditEntry.objects.filter(action="report.opened", actor__startswith="member:").count() == 2
    assert hire.looks().state == "REPORT_READY"
    assert "disputes the report" in asha.reads("board")


def test_the_employer_never_sees_the_chat(asha, hire):
    for url in (f"/c/{hire.id}/", f"/c/{hire.id}/report/", hire.url):
        assert asha.client.get(url).status_code == 404
    for page in ("candidate", "report"):
        assert hire.id not in asha.client.get(asha.address(page, hire.invitation)).text


@pytest.mark.parametrize("cause", ["withdrawn", "refused"])
def test_the_report_and_its_outcomes_close_with_the_consent_or_the_approval(asha, hire, cause):
    by_staff(hire, staff.record_outcome, "education", outcome="major_discrepancy", finding="No such degree")
    if cause == "withdrawn":
        hire.says("withdraw my consent")
    else:
        refuse(asha.organisation, actor="staff:meera", reason="An impostor")
    for page in ("report", "report-pdf"):
        assert asha.client.get(asha.address(page, hire.invitation)).status_code == 404
    shown = asha.reads("board") + asha.reads("candidate", hire.invitation) + str(asha.exports())
    assert "discrepancy" not in shown
    assert "With findings 0" in shown


def test_a_name_that_looks_like_a_formula_or_markup_stays_text(asha):
    asha.pays_for(asha.uploads(b'Name,Email,Emp ID\n=SUM(A1),a@example.com,@x\n<b>Bo</b>,b@example.com,"1;=A1"'))
    assert [(row["Name"], row["Employee ID"]) for row in asha.exports()] == [
        ("<b>Bo</b>", "1;=A1"),
        ("'=SUM(A1)", "'@x"),
    ]
    assert "<b>Bo" not in asha.client.get(asha.address("board")).text


def test_the_template_and_the_export_can_be_uploaded(asha):
    template = asha.client.get(asha.address("template")).content
    asha.pays_for(asha.uploads(template + b"Anu,anu@example.com,9876543210,E1,4/1/2027,"))
    other = Employer("Other Ltd").confirms("hr@other.example")
    row = other.uploads(asha.client.get(asha.address("export")).content).rows.get()
    assert (row.name, row.phone, str(row.joining_date), row.remark) == ("Anu", "+919876543210", "2027-01-04", "")


def test_the_board_takes_no_more_queries_for_more_people(asha, hire, django_assert_max_num_queries):
    asha.invites(people(60))
    url = asha.address("board")
    with django_assert_max_num_queries(7):
        assert "1–50 of 62" in asha.client.get(url).text


def test_no_url_gives_one_organisation_anothers_data(asha, hire):
    """Walks every route of an organisation, so a new one is covered without being named here."""
    rival = Employer("Kaveri Foods").confirms("hr@rival.example").signs_in()
    records = {
        "invitation_id": hire.invitation.pk,
        "batch_id": asha.pastes(people(1)).pk,
        "receipt_id": Receipt.objects.get().pk,
        "key_id": ClientKey.objects.create(member=asha.organisation.members.get()).pk,
        "tax_document_id": documents_of(asha.organisation)[0].pk,
        "member_id": asha.organisation.members.get().pk,
    }
    logged = AuditEntry.objects.count()
    for route in of_an_organisation:
        named = {name: records[name] for name in route.pattern.converters}
        tries = [(client, asha.organisation.pk) for client in (rival.client, hire.client, Client())]
        tries += [(rival.client, rival.organisation.pk), (rival.client, uuid.uuid4())] if named else []
        for client, organisation_id in tries:
            url = reverse(f"employers:{route.name}", kwargs={"organisation_id": organisation_id, **named})
            answers = [client.get(url, follow=True), client.post(url, {"email": "x@rival.example"}, follow=True)]
            assert {answer.status_code for answer in answers} <= {400, 404, 405}, url
            assert not any("lakkiya" in answer.text.lower() for answer in answers), url
    assert AuditEntry.objects.count() == logged
    assert (rival.exports(), "TEST-" in rival.reads("billing")) == ([], False)
    assert rival.client.get(Receipt.objects.get().get_absolute_url()).status_code == 404
    assert rival.pastes(ILAKKIYA).ready_rows.count() == 1  # nor does a preview tell whom others have invited


def test_someone_with_an_email_is_found_by_their_phone_too(asha):
    asha.invites("Bala Nair, bala@example.com, 9876543210\nAnu Das, anu@example.com, 9123456780")
    assert [row["Name"] for row in asha.exports(q="98765 43210")] == ["Bala Nair"]
