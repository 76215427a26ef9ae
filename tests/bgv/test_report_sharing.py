"""Share links, and the public page that says whether a report is authentic."""

import json
import re
from datetime import timedelta
from hashlib import sha256

import cv2
import numpy as np
import pypdfium2
import pytest
from django.test import Client
from django.utils import timezone

from bgv.models import IssuedPdf, ShareLink
from bgv.reports.links import MOST_LINKS
from bgv.steps import staff
from console.privacy.erasure import erase_conversation
from console.privacy.models import Erasure
from tests.bgv.journey import ADDRESS, IDENTITY, Candidate, by_staff, path_of
from tests.employers.employer import Employer, Hire, text


@pytest.fixture
def reported(asha):
    return asha.gets_a_report()


def posts(person, path="", **data):
    url = f"/c/{person.id}/share/{path}"
    return person.client.post(url, data, headers=person.headers, follow=True)


def shares(person, recipient="Orchid Bank", days=7):
    return path_of(re.search(r'value="(http[^"]+)"', posts(person, recipient=recipient, days=days).text)[1])


def statuses(link):
    return {Client().get(link + path).status_code for path in ("", "report.pdf")}


def pdf_of(person):
    return person.opens(f"/c/{person.id}/report.pdf").content


def public_page(report):
    return Client().get(path_of(report.authenticity_url))


def digests_on(page):
    return json.loads(re.search(r'id="digests"[^>]*>(.*?)<', page.text)[1])


def erases(person):
    erase_conversation(person.conversation.pk, Erasure.Cause.REQUESTED, actor="person")


def test_a_link_opens_the_latest_version_and_each_opening_is_listed(reported):
    assert "Share by link" in reported.reads_report()
    link, unused = shares(reported), shares(reported, "Someone else")
    by_staff(reported, staff.record_outcome, "address", outcome="verified", finding="Seen again.")
    page = Client().get(link)

    assert all(each in text(page) for each in (IDENTITY["name"], "version 2"))
    assert not any(each in page.text for each in (str(reported.id), "Orchid Bank", unused))
    assert "no-store" in page["Cache-Control"]
    assert Client().get(f"{link}report.pdf").content.startswith(b"%PDF")
    listed = text(reported.opens(f"/c/{reported.id}/share/"))
    assert re.search("Someone else .* Not opened. Orchid Bank .* Opened 2 times", listed)


def test_a_link_ends_when_it_expires_is_revoked_or_consent_is_withdrawn(reported):
    links = [shares(reported, name, days=1) for name in "ABC"]
    first, second, _third = ShareLink.objects.order_by("pk")
    assert timedelta(hours=23) < first.expires_at - timezone.now() < timedelta(days=1)

    ShareLink.objects.filter(pk=first.pk).update(expires_at=timezone.now())
    for _twice in range(2):
        assert "The link for B no longer works" in posts(reported, f"{second.pk}/revoke/").text
    assert [statuses(link) for link in links] == [{410}, {410}, {200}]

    reported.says("withdraw my consent")
    assert statuses(links[2]) == {410}
    assert "cannot be shared" in posts(reported, recipient="D", days=1).text


def test_an_unknown_or_erased_link_is_not_found(reported):
    link = shares(reported)
    assert statuses(link[:-2] + "/") == {404}
    erases(reported)
    assert (statuses(link), ShareLink.objects.count()) == ({404}, 0)


def test_a_form_that_is_sent_twice_makes_one_link_and_there_is_a_limit(reported):
    assert shares(reported) == shares(reported, "orchid bank")
    for number in range(MOST_LINKS):
        page = posts(reported, recipient=f"Employer {number}", days=30)
    assert ("Revoke one first" in page.text, ShareLink.objects.count()) == (True, MOST_LINKS)


@pytest.mark.parametrize("data", [{"days": 7}, {"recipient": "A", "days": 9999}, {"recipient": "A" * 81, "days": 7}])
def test_a_bad_form_makes_no_link(reported, data):
    assert ('aria-invalid="true"' in posts(reported, **data).text, ShareLink.objects.count()) == (True, 0)


def test_only_the_owner_manages_links(reported, admin_client):
    link, other = shares(reported), Candidate()
    revoke = f"{ShareLink.objects.get().pk}/revoke/"

    assert posts(other, revoke).status_code == 404
    for client in Client(), admin_client:
        assert {client.post(f"/c/{reported.id}/share/{path}").status_code for path in ("", revoke)} == {404}
    assert statuses(link) == {200}


def test_there_is_no_link_before_the_report_or_to_one_that_an_employer_paid_for(asha):
    Employer().confirms().invites()
    hire = Hire().gets_a_report()

    assert "Share by link" not in hire.reads_report()
    for person in hire, asha.reaches_pay_now().pays_in_sandbox().waits():
        assert "cannot be shared" in posts(person, recipient="Orchid Bank", days=7).text
    assert not ShareLink.objects.exists()


def test_the_qr_code_and_the_link_lead_to_a_page_with_nothing_personal(reported):
    report = reported.task.reports.get()
    first_page = pypdfium2.PdfDocument(pdf_of(reported))[0].render(scale=2).to_pil()
    assert cv2.QRCodeDetector().detectAndDecode(np.array(first_page))[0] == report.authenticity_url
    assert f'href="{report.authenticity_url}"' in reported.reads_report()

    page = public_page(report)
    assert f"issued on {timezone.localdate():%-d %B %Y} It is simulated" in text(page)
    personal = ["ILAKKIYA", "FQZPI", ADDRESS["city"], str(reported.id), str(reported.task), "erified"]
    assert [each for each in [*personal, "superseded", "no longer shared"] if each in page.text] == []


def test_the_page_knows_each_file_that_was_issued_for_that_version(reported):
    first = pdf_of(reported)
    assert (pdf_of(reported), IssuedPdf.objects.count()) == (first, 1)
    disputed = pdf_of(reported.submits("dispute", complaint="I was a senior planner."))
    corrected = pdf_of(by_staff(reported, staff.record_outcome, "employment", outcome="verified", finding="Senior."))
    old, new = map(public_page, reported.task.reports.order_by("version"))

    assert set(digests_on(old)) == {sha256(first).hexdigest(), sha256(disputed).hexdigest()}
    assert digests_on(new) == [sha256(corrected).hexdigest()]
    assert ("superseded" in old.text, "superseded" in new.text) == (True, False)


@pytest.mark.parametrize("ends", [lambda person: person.says("withdraw my consent"), erases])
def test_the_page_says_when_a_report_is_no_longer_shared(reported, ends):
    report = reported.task.reports.get()
    ends(reported)
    assert "It is no longer shared" in public_page(report).text


def test_an_unknown_code_is_not_found(reported):
    code = reported.task.reports.get().code
    assert Client().get(f"/authentic/{code.upper()}/").status_code == 200
    assert {Client().get(f"/authentic/{each}/").status_code for each in (code[:-1], "1", "x" * 500)} == {404}
