import json
from datetime import timedelta
from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import formats, timezone

from bgv.checks.results import begin_check
from bgv.models import Payment, Receipt, Refund
from bgv.payments.refunds import mark_repaid
from chat.handover import take_over
from console.models import Note
from console.privacy.models import Erasure
from core.models import AuditEntry, Email, Job
from core.signin import account_for, accounts
from tests.bgv.journey import EMAIL, IDENTITY, WEBHOOKS_ONLY, Candidate, deliver, text_of
from tests.console.privacy.rights import browser_of, days_pass, downloads, erases, is_purged
from tests.console.staff import hire, signed_in
from tests.dialogue import Person, run_jobs
from tests.onboarding import founders

pytestmark = pytest.mark.django_db


@pytest.fixture
def reported():
    return Candidate().uploads().confirms().claims().waits().pays_in_sandbox().waits_for_the_sandbox()


def test_a_stranger_has_nothing_to_download_or_erase(client):
    Person("onboarding")
    assert "Nothing that belongs to this browser" in erases(client)
    assert client.post("/your-data/download/").status_code == 302
    assert not Erasure.objects.exists()


def test_a_visitor_downloads_their_messages_details_documents_receipt_and_report(reported):
    Person("onboarding").says("I'm Somebody Else")
    files = {name.partition("/")[2]: content for name, content in downloads(browser_of(reported)).items()}

    assert IDENTITY["pan"] == json.loads(files["records.json"])["bgv.task"][0]["pan"]
    assert b"Welcome!" in files["conversation.txt"]
    assert files["documents/1-pan-page-1.jpg"].startswith(b"\xff\xd8")
    assert IDENTITY["name"] in text_of(files["report-1.pdf"])
    assert "499" in text_of(files["receipt-TEST-000001.pdf"])
    assert not any(b"Somebody" in content for content in files.values())
    assert AuditEntry.objects.filter(action="data.downloaded").count() == 1


def test_a_founder_downloads_their_profile(company_site):
    asha = founders.approved(company_site)
    assert founders.COMPANY_NAME in text_of(downloads(browser_of(asha))[f"{asha.conversation}/profile.pdf"])


def test_the_download_gives_away_neither_an_emailed_code_nor_a_staff_note(gateway):
    impostor = Candidate().types_the_card().submits("identity", **IDENTITY, email="someone.else@example.com")
    Note.objects.create(conversation=impostor.conversation, author="meera", text="Looks suspicious")

    everything = b"".join(downloads(browser_of(impostor)).values()).decode()

    assert f" {impostor.code}" not in everything
    assert "suspicious" not in everything
    assert "body" not in everything


def test_nothing_is_erased_without_the_confirmation(reported):
    assert "tick the box" in browser_of(reported).post("/your-data/erase/", {"understood": ""}).text
    assert not Erasure.objects.exists()


def test_erasure_takes_it_from_owner_token_and_staff_at_once_and_names_the_date(reported, admin_client):
    browser, twin, report = browser_of(reported), browser_of(reported), reported.link("View Report")
    page = f"/documents/{reported.task.card.pk}/0.jpg"
    assert reported.id in admin_client.post("/admin/chat/conversation/search/", {"q": EMAIL}, follow=True).text

    told = erases(browser)

    assert formats.date_format(timezone.localdate() + timedelta(days=365), "j F Y") in told
    assert {reported.opens(reported.url).status_code, twin.get(f"/c/{reported.id}/").status_code} == {404}
    assert {admin_client.get(report).status_code, admin_client.get(page).status_code} == {404}
    for term in (EMAIL, IDENTITY["pan"], "Ilakkiya"):
        assert reported.id not in admin_client.post("/admin/chat/conversation/search/", {"q": term}, follow=True).text
    for url in (f"/admin/chat/conversation/{reported.id}/change/", f"/admin/bgv/task/{reported.task.pk}/change/"):
        page = admin_client.get(url)
        assert (page.status_code, "ilakkiya" in page.text.lower()) == (200, False)
    assert (reported.task.consent, accounts().exists()) == (None, False)


def test_what_was_never_consented_to_is_not_held():
    asha = founders.confirming().says("yes")
    assert "within the hour" in erases(browser_of(asha))
    assert Job.objects.get(name="onboarding.research_company").status == Job.Status.STOPPED
    days_pass(0)
    assert (asha.conversation.state, is_purged(asha)) == ("CANCELLED", True)


def test_the_purge_waits_for_the_end_of_the_hold(reported):
    erases(browser_of(reported))
    days_pass(364)
    assert not is_purged(reported)
    days_pass(1)
    assert is_purged(reported)


def test_erasure_refunds_a_payment_for_which_nothing_was_ordered(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    payer.waits(only="bgv.work_on_payment_webhook")
    assert "₹499 would be refunded" in browser_of(payer).get("/your-data/erase/").text

    erases(browser_of(payer))
    run_jobs()

    assert (payer.conversation.state, payer.task.all_orders.count()) == ("CANCELLED", 0)
    assert Refund.objects.get().gateway_id


def test_a_page_that_promised_a_refund_asks_again_once_a_check_has_begun(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    browser = browser_of(payer.waits())
    promise = browser.get("/your-data/erase/").text
    with payer.turn() as turn:
        begin_check(turn, payer.task.checks.first())

    again = erases(browser, promise)

    assert "Nothing was erased" in again
    assert "₹499 would not be refunded" in again
    assert not Erasure.objects.exists()
    assert "Your data is erased" in erases(browser, again)


def test_the_page_says_what_is_owed_while_a_refund_is_delayed_or_has_failed(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    gateway.is_balance_low = True
    browser = browser_of(payer.waits().says("cancel").says("yes").waits())
    delayed = browser.get("/your-data/erase/").text
    Refund.objects.update(status=Refund.Status.FAILED)

    for page in (delayed, browser.get("/your-data/erase/").text):
        assert "still owe you a refund of ₹499" in page
        assert f"contact us first and quote {payer.task}" in page
    mark_repaid(Refund.objects.get(), reference="UTR 1", actor="staff:meera", reason="By transfer")
    assert "still owe" not in browser.get("/your-data/erase/").text


def test_a_refund_that_fails_after_an_erasure_emails_nobody(payer, gateway):
    deliver(gateway.pay(gateway.last_link_id))
    erases(browser_of(payer.waits(**WEBHOOKS_ONLY)))
    gateway.fail(400)
    run_jobs()
    emails = Email.objects.filter(template="bgv/emails/refund_failed.txt")
    assert (Refund.objects.get().status, emails.exists(), accounts().exists()) == ("failed", False, False)


def test_money_that_arrives_after_an_erasure_goes_back(payer, gateway):
    webhook = gateway.pay(gateway.last_link_id)
    erases(browser_of(payer))
    deliver(webhook)
    run_jobs()
    assert (Receipt.objects.get().balance, Payment.objects.get().payer) == (0, "")


def test_erasure_stops_an_email_that_has_not_gone_yet(tmp_path):
    asha = Candidate().types_the_card().submits("identity", **IDENTITY, email=EMAIL)
    erases(browser_of(asha))
    run_jobs()
    assert not list(tmp_path.glob("emails/*"))


def test_erasure_ends_a_takeover():
    asha = Candidate().says("I want to talk to someone")
    with asha.turn() as turn:
        take_over(turn, hire("support"))
    erases(browser_of(asha))
    assert (asha.conversation.taken_by, asha.conversation.waiting_since) == (None, None)


def test_one_browser_erases_only_its_own_but_an_account_erases_all(gateway):
    first, second = (Candidate().types_the_card().confirms() for _ in range(2))
    erases(browser_of(first))
    second.says("status")

    phone, laptop = signed_in(account_for(EMAIL)), signed_in(account_for(EMAIL))
    assert EMAIL in downloads(phone)["account.json"].decode()
    erases(phone)

    assert (Erasure.objects.count(), accounts().exists()) == (2, False)
    account_for(EMAIL)  # even if the address is used again
    assert laptop.get("/your-data/").context["user"].is_anonymous


def test_another_site_cannot_make_a_browser_erase(reported):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = browser_of(reported).cookies
    assert browser.post("/your-data/erase/", {"understood": "on"}).status_code == 403


def test_an_administrator_erases_for_someone_who_wrote_in():
    asha, staff = Person("onboarding"), signed_in(hire("administrator"))
    assert "no such conversation" in staff.post("/admin/console/erasure/add/", {"reference": "x", "reason": "y"}).text
    for _ in range(2):
        staff.post("/admin/console/erasure/add/", {"reference": str(asha.conversation).lower(), "reason": "A letter"})
    assert AuditEntry.objects.get(action="conversation.erased").actor == "staff:administrator"


def test_the_operator_can_unseal_what_is_held_until_the_purge(reported, tmp_path):
    erases(browser_of(reported))
    command = ["unseal", str(reported.conversation), str(tmp_path / "held.zip"), "--reason", "Court order"]

    call_command(*command, stdout=StringIO())

    with ZipFile(tmp_path / "held.zip") as archive:
        assert IDENTITY["pan"].encode() in archive.read("records.json")
        assert "documents/1-pan-page-1.jpg" in archive.namelist()
    assert AuditEntry.objects.get(action="erasure.unsealed").reason == "Court order"
    days_pass(365)
    with pytest.raises(CommandError, match="Nothing is held"):
        call_command(*command)
