"""What a report says of its evidence, and who gets which copy."""

import html
import io
import json
import re
import zipfile
from datetime import date

import pypdfium2
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from bgv.checks.replies import take_reply
from bgv.checks.reviews import approve_finding
from bgv.evidence.recording import add_evidence
from bgv.models import Evidence, Package, Report
from bgv.registry import check_types
from bgv.reports.disputes import answer_dispute
from bgv.steps import staff
from console.privacy.export import files_of, zipped
from core.admin import timeline_url
from core.files import store_file
from core.models import Delivery, User
from tests.bgv.journey import EMPLOYMENT, Candidate, deliver, path_of, text_of
from tests.bgv.partners.company import Company
from tests.employers.employer import Employer, Hire

Method, VouchedBy = Evidence.Method, Evidence.VouchedBy
PRIYA = {"name": "Priya Nambiar", "title": "HR Manager", "email": "priya@kestrel.example"}
SECRETS = ["Priya", "Nambiar", "priya@kestrel.example", "Often late", "Annex 1"]
PLACE = {"latitude": 9.91735, "longitude": 78.11962, "accuracy": 12, "reading": 1, "distance_km": 1.2}


def text(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", response.text)).split())


def picture():
    jpeg = io.BytesIO()
    Image.new("RGB", (140, 200), "white").save(jpeg, "JPEG")
    return jpeg.getvalue()


def pictures_in(pdf):
    kinds = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    return sum(len(list(page.get_objects(kinds))) for page in pypdfium2.PdfDocument(pdf))


def records(person, kind, method, *, pages=0, **said):
    with person.turn() as turn:
        check = person.task.checks.get(kind=kind)
        evidence = add_evidence(turn, check, method, **said)
        if pages:
            names = [store_file(picture()) for _ in range(pages)]
            check.attachments.create(evidence=evidence, status="screened", pages=names)


def whole_claim(person, kind):
    check = person.task.checks.get(kind=kind)
    return {field: check.claim.get(field) for field, _label, _shown in check.type.claim_rows(check)}


def decides(person, kind, outcome="verified", finding="As stated."):
    with person.turn() as turn:
        staff.record_outcome(
            turn, person.task.checks.get(kind=kind), outcome=outcome, finding=finding, reason="Testing"
        )


def finishes(person):
    for check in person.task.checks.undecided():
        decides(person, check.kind)
    return person.looks()


def is_checked(person):
    """The employer corrects the title and attaches a letter, and the candidate sends a photo of their door."""
    records(person, "employment", Method.NO_ANSWER)
    records(
        person,
        "employment",
        Method.SOURCE_ANSWER,
        given_by=PRIYA,
        vouched_by=VouchedBy.DIRECTORY,
        found={"employer": EMPLOYMENT["employer"], "role": "Junior Planner", "started": date(2019, 4, 1)},
        remarks={"Anything else?": "Ask for Priya if in doubt."},
        confidential={"Why did they leave?": "Often late"},
        pages=2,
    )
    records(person, "address", Method.LOCATION, location=PLACE, pages=1)
    decides(person, "employment", "minor_discrepancy", "Priya Nambiar gave another title.")
    return finishes(person)


def secrets_in(*texts):
    return [secret for secret in SECRETS if any(secret in each for each in texts)]


@pytest.fixture
def employer(db):
    employer = Employer().confirms()
    employer.invites("Name,Email,Employee ID\nIlakkiya Ilangovan,ilakkiya@example.com,KF-0042")
    return employer


@pytest.fixture
def hire(employer):
    return is_checked(Hire().types_the_card().gives_details().waits())


@pytest.fixture
def under_way(gateway):
    """A real task, with every check left to staff."""
    person = Candidate().reaches_pay_now()
    deliver(gateway.pay(gateway.last_link_id))
    return person.waits()


def employers_copy(employer, hire):
    page, pdf = (employer.client.get(employer.address(name, hire.invitation)) for name in ("report", "report-pdf"))
    return text(page), pdf.content


def own_copy(person):
    return text(person.opens(f"/c/{person.id}/report/")), person.opens(f"/c/{person.id}/report.pdf").content


def stored(person, kind=None):
    content = person.task.reports.latest().content
    return next(each for each in content["checks"] if each["kind"] == kind) if kind else content


def test_the_requester_gets_the_client_the_consent_and_each_checks_evidence(employer, hire):
    page, pdf = employers_copy(employer, hire)
    expected = [
        *SECRETS,
        *("Requester's copy", "Client Kaveri Foods", "Employee ID KF-0042", hire.task.consent.notice_version),
        *("Job title Planner Junior Planner (differs)", "Left Still works there Not confirmed"),
        *("Online answer from the employer", "no answer", "Priya Nambiar, HR Manager (annex 1)", "staff (meera)"),
    ]
    for copy in page, text_of(pdf):
        assert [each for each in expected if each not in copy] == []
        assert not any(each in copy for each in ("9.917", "78.119"))
    assert pictures_in(pdf) == 2  # the letter's pages, and not the door
    assert "Address: Verified (limited evidence)" in employer.reads("board")


def test_the_candidate_gets_the_findings_without_the_sources_names_letters_or_confidences(hire):
    hire.submits("dispute", complaint="I was a planner.")
    with hire.turn() as turn:
        answer_dispute(turn, hire.task.disputes.get(), "We asked Ms Nambiar again.")
    page, pdf = own_copy(hire)
    for copy in page, text_of(pdf):
        assert all(each in copy for each in ("Candidate's copy", "Junior Planner", "[name withheld] gave another"))
    assert (
        secrets_in(page, text_of(pdf), hire.transcript, *(each.body for each in hire.emails)),
        pictures_in(pdf),
    ) == ([], 0)


def test_the_export_holds_the_candidates_copy(hire):
    archive = zipfile.ZipFile(io.BytesIO(b"".join(zipped(files_of(hire.conversation)))))
    pdf, rows = (archive.read(f"{hire.conversation}/{name}") for name in ("report-1.pdf", "records.json"))

    assert pdf == own_copy(hire)[1]
    assert secrets_in(rows.decode()) == []
    assert "Junior Planner" in str(json.loads(rows)["bgv.report"])


def test_staff_get_the_full_copy(hire, admin_client):
    page, pdf = (admin_client.get(f"/c/{hire.id}/{path}") for path in ("report/", "report.pdf"))
    assert secrets_in(text(page)) == secrets_in(text_of(pdf.content)) == SECRETS
    assert "Staff copy" in text(page)


def test_a_partner_gets_the_full_copy_by_the_api_and_none_of_it_by_webhook(db, receiver):
    harbour = Company(url=receiver.url)
    asha = is_checked(harbour.invites().reaches_pay_now().pays_in_sandbox().waits())
    report, pdf = (harbour.get(asha.path + path) for path in ("report/", "report.pdf"))

    assert secrets_in(report.text) == secrets_in(text_of(pdf.content)) == SECRETS
    employment = next(each for each in report.json()["checks"] if each["kind"] == "employment")
    assert employment["method"] == "Online answer from the employer"
    assert {"label": "Job title", "claimed": "Planner", "found": "Junior Planner (differs)"} in employment["compared"]
    assert [each["is_limited"] for each in report.json()["checks"]] == [True, True, False, True]
    assert report.json()["annexes"][0]["pages"] == 2
    assert len(harbour.heard("report.issued")) == 1
    assert secrets_in(*(str(each.body) for each in Delivery.objects.all())) == []


def test_a_share_link_gives_the_candidates_copy(under_way):
    person = is_checked(under_way)
    page = person.client.post(f"/c/{person.id}/share/", {"recipient": "Orchid", "days": 7}, headers=person.headers)
    link = path_of(person.task.consent.share_links.get().url)

    assert page.status_code == 302
    assert Client().get(f"{link}report.pdf").content == own_copy(person)[1]
    shared = text(Client().get(link))
    assert ("Junior Planner" in shared, secrets_in(shared)) == (True, [])


@pytest.mark.parametrize(
    ("method", "vouched_by", "is_whole", "shown", "tone"),
    [
        (Method.CALL, VouchedBy.STAFF, True, "Phone call with the institution", "good"),
        (Method.CALL, VouchedBy.STAFF, False, "Phone call with the institution", "neutral"),
        (Method.LETTER, VouchedBy.CANDIDATE, True, "at a contact that only the candidate vouches for", "neutral"),
        (Method.PROVIDER, "", False, "with no evidence from a source on file", "neutral"),
        (Method.NO_ANSWER, "", False, "with no evidence from a source on file", "neutral"),
    ],
)
def test_a_check_is_green_only_if_an_independent_source_confirmed_all_of_it(
    under_way, method, vouched_by, is_whole, shown, tone
):
    found = whole_claim(under_way, "education") if is_whole else {"year": 2001} if vouched_by else {}
    records(under_way, "education", method, vouched_by=vouched_by, found=found)
    check = stored(finishes(under_way), "education")

    assert (shown in check["method"], check["tone"]) == (True, tone)
    assert check["verdict"] == ("Verified" if tone == "good" else "Verified on limited evidence")
    assert ("Education" in stored(under_way)["summary"]) == (tone != "good")
    assert stored(under_way)["tone"] == "neutral"  # since the other checks have no evidence


def test_the_candidates_own_document_is_named_as_the_method_and_never_annexed(under_way, admin_client):
    under_way.task.documents.create(kind="education", status="screened", pages=[store_file(picture())])
    check = stored(finishes(under_way), "education")

    assert (check["method"].startswith("Documents only"), check["is_limited"]) == (True, True)
    assert pictures_in(admin_client.get(f"/c/{under_way.id}/report.pdf").content) == 0


def test_the_summary_is_green_when_every_claim_is_confirmed(under_way):
    for check in under_way.task.checks:
        records(
            under_way, check.kind, Method.LETTER, vouched_by=VouchedBy.STAFF, found=whole_claim(under_way, check.kind)
        )
    assert (stored(finishes(under_way))["summary"], stored(under_way)["tone"]) == (
        "Every claim that was checked was verified.",
        "good",
    )

    decides(under_way, "address", "not_applicable", "We do not cover that district.")
    assert ("Not checked: Address." in stored(under_way)["summary"], stored(under_way)["tone"]) == (True, "neutral")


def test_a_discrepancy_does_not_hide_what_could_not_be_verified(under_way):
    records(under_way, "education", Method.CALL, vouched_by=VouchedBy.STAFF, has_no_record=True)
    decides(under_way, "education", "major_discrepancy", "The college has no record.")
    decides(under_way, "employment", "unable_to_verify", "Not asked.")
    page, _pdf = own_copy(finishes(under_way))

    expected = [
        "major discrepancy",
        "could not be verified",
        "B.Sc. No record",
        "had not allowed us to contact the employer",
    ]
    assert [each for each in expected if each not in page] == []


def test_sources_who_disagree_are_both_shown(under_way):
    for year in 2001, 2004:
        records(under_way, "education", Method.CALL, vouched_by=VouchedBy.STAFF, found={"year": year})
    assert stored(finishes(under_way), "education")["compared"][-1]["found"] == "2001; 2004 (differs)"


def test_a_new_version_shows_nothing_of_a_correction_that_is_still_held(employer, hire):
    records(hire, "education", Method.CALL, given_by={"name": "Registrar Devi"}, has_no_record=True)
    decides(hire, "education", "major_discrepancy", "The college has no record.")
    decides(hire, "address", finding="Seen again.")
    page, _pdf = employers_copy(employer, hire)

    assert "version 2" in page
    assert not any(each in page for each in ("Devi", "No record", "no record", "major"))


def test_the_second_reviewer_and_the_candidates_reply_stand_beside_a_discrepancy(employer, hire):
    User.objects.create_superuser("dev", first_name="Dev", last_name="Kapoor")
    decides(hire, "education", "major_discrepancy", "The college gives 2004.")
    with hire.turn("staff:dev") as turn:
        approve_finding(turn, hire.task.checks.get(kind="education"))
    with hire.turn("person") as turn:
        take_reply(turn, "I sat one paper again.")

    for page, pdf in employers_copy(employer, hire), own_copy(hire):
        for copy in page, text_of(pdf):
            assert all(each in copy for each in ("Second review", "Candidate's reply", "I sat one paper again."))
            assert ("Dev Kapoor" in copy) == ("Requester's copy" in copy)


def test_more_annexes_cost_no_more_queries_to_show(employer, hire):
    def queries():
        with CaptureQueriesContext(connection) as made:
            _page, pdf = employers_copy(employer, hire)
        return len(made), pictures_in(pdf)

    few, _pictures = queries()
    for _ in range(39):
        records(hire, "education", Method.LETTER, given_by=PRIYA, pages=1)
    decides(hire, "education", finding="Forty answers.")
    assert queries() == (few, 41)


def test_a_report_stored_by_an_earlier_version_opens_whole(employer, hire):
    check = {
        **{"kind": "pan", "title": "PAN", "outcome": "verified", "verdict": "Verified", "tone": "good"},
        "claimed": [["PAN", "FQZPIXXXXP"]],
        "found": [["Finding", "It matches."], ["By", "Acme staff"], ["When", "2 January 2027, 10:00 IST"]],
    }
    content = {"name": "I. ILANGOVAN", "summary": "All well.", "tone": "good", "not_checked": ["No face match."]}
    Report.objects.update(content=content | {"checks": [check]}, full_content=None)

    expected = ["I. ILANGOVAN", "All well.", "FQZPIXXXXP", "It matches.", "Acme staff", "10:00 IST", "No face match."]
    for page, pdf in own_copy(hire), employers_copy(employer, hire):
        assert [each for each in expected if each not in page or each not in text_of(pdf)] == []


def test_the_timeline_says_which_check_an_event_is_about_and_what_a_held_finding_waits_for(hire, admin_client):
    decides(hire, "education", "major_discrepancy", "The college gives 2004.")
    timeline = text(admin_client.get(timeline_url(hire.conversation.pk)))

    assert "Evidence added Employment · staff:meera" in timeline
    assert "Education check: Waiting for a reviewer other than meera" in timeline
    assert not any(each in timeline for each in ("Nambiar", "Often late"))  # support staff read it too


def test_a_court_search_is_never_called_verified_and_a_referee_is_named_only_in_the_full_copy(gateway, admin_client):
    Package.objects.update(check_kinds=["pan", "reference", "court"])
    person = Candidate().types_the_card().confirms()
    person.submits("reference", **check_types["reference"].sample_claim | {"referee": "Priya Nambiar"})
    person.submits("court", **check_types["court"].sample_claim).waits()
    deliver(gateway.pay(gateway.last_link_id))
    said = {"given_by": PRIYA, "vouched_by": VouchedBy.CANDIDATE, "found": whole_claim(person.waits(), "reference")}
    records(person, "reference", Method.SOURCE_ANSWER, **said)
    decides(person, "pan", finding="Priya Nambiar is the referee.")
    page, pdf = own_copy(finishes(person))

    assert all(each in page for each in ("Court record: No record found.", "not a police clearance", "candidate chose"))
    assert (stored(person, "court")["verdict"], "Court record was not" in page) == ("No record found", False)
    assert secrets_in(page, text_of(pdf)) == []
    assert "Priya Nambiar" in text(admin_client.get(f"/c/{person.id}/report/"))


def test_a_partner_gets_a_report_stored_by_an_earlier_version(db):
    harbour = Company()
    asha = harbour.invites().gets_a_report()
    content, parts = stored(asha), ("kind", "title", "outcome", "verdict", "tone", "claimed", "found")
    checks = [{part: check[part] for part in parts} for check in content["checks"]]
    del content["particulars"]
    Report.objects.update(content=content | {"checks": checks}, full_content=None)

    report = harbour.get(asha.path + "report/").json()
    assert [(each["outcome"], each["method"], each["compared"]) for each in report["checks"]] == [
        ("verified", "", [])
    ] * 4
    assert report["annexes"] == []
