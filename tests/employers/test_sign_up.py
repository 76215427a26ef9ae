import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from chat.models import Conversation, Message
from console.privacy.models import Erasure
from console.privacy.retention import apply_retention, purge_erased
from core.models import AuditEntry, Job
from core.signin import account_for, make_sign_in_link
from employers.models import Organisation
from employers.privacy import erase_person, export_person
from tests.bgv.journey import Candidate
from tests.console.staff import Staff
from tests.dialogue import Person, run_jobs
from tests.employers.employer import BILLING, ILAKKIYA, Employer, emails_to, link_for, text

pytestmark = pytest.mark.django_db

ASHA = "asha@kaveri.example"
FORM = BILLING | {"name": "Kaveri Foods", "email": ASHA, "client_id": "first"}
FIRM, PROPRIETOR = "27ABCCE1234F1Z2", "29ABCPE1234F1Z7"
ADD = "/admin/employers/organisation/add/"


def signs_up(**changes):
    browser = Client()
    page = browser.post("/hires/", FORM | changes)
    code = re.search(r"\d{6}", emails_to(ASHA)[-1].body)[0]
    browser.post(page.url, {"code": code})
    return browser


def board():
    return Organisation.objects.get().get_absolute_url()


def test_the_home_page_leads_to_a_client_with_no_profile(gateway, client):
    assert 'href="/hires/">Verify my hires' in client.get("/").text
    browser = signs_up(gstin="27 abcce1234f1z2", state="")
    organisation = Organisation.objects.get()
    assert (organisation.status, organisation.gstin, organisation.state) == ("pending", FIRM, "27")
    assert "staff check each organisation" in text(browser.get(board()))
    assert "Open Kaveri Foods" in text(browser.get("/hires/"))
    assert FIRM not in str(Conversation.objects.get().memory)


def test_the_chat_offers_it_at_the_start():
    assert Person().link("Verify my hires") == "/hires/"


@pytest.mark.parametrize(
    "words", ["Verify my hires", "i want to verify our new hires", "need BGV for 30 delivery riders joining on monday"]
)
def test_it_can_be_asked_for_in_words(words):
    assert Person().says(words).hears("You need no company profile").link("Verify my hires") == "/hires/"


def test_a_hire_who_speaks_of_themselves_starts_their_own_verification():
    assert Person().says("I am a new hire, need to get verified").conversation.agent == "bgv"


def test_a_candidate_who_asks_is_led_out_of_their_own_verification():
    assert Candidate().says("verify my employees").link("Verify my hires") == "/hires/"


def test_with_no_way_to_pay_for_oneself_employers_are_still_served(settings):
    settings.SANDBOX = False
    person = Person().says("verify my employees")
    assert person.link("Verify my hires") == "/hires/"


def test_a_profile_fills_in_the_form():
    asha = Employer()
    assert 'value="Kaveri Foods"' in asha.client.get(asha.set_up_page).text


@pytest.mark.parametrize(
    ("slip", "field"),
    [
        ({"gstin": "27ABCCE1234F1Z3"}, "gstin"),
        ({"gstin": "ABCPE1234F"}, "gstin"),
        ({"gstin": FIRM, "state": "29"}, "state"),
        ({"state": ""}, "state"),
        ({"state": "99"}, "state"),
        ({"legal_name": " "}, "legal_name"),
        ({"billing_address": "x" * 301}, "billing_address"),
        ({"website": "javascript:alert(1)"}, "website"),
    ],
)
def test_a_slip_is_refused_at_its_field_and_nothing_is_stored(client, slip, field):
    assert client.post("/hires/", FORM | slip).context["form"].errors.keys() == {field}
    assert not Conversation.objects.exists()


def test_a_proprietors_gstin_is_kept_whole_only_in_its_own_field():
    signs_up(gstin=PROPRIETOR, billing_address=f"4 Temple Road, GST {PROPRIETOR}")
    organisation = Organisation.objects.get()
    assert (organisation.gstin, organisation.billing_address) == (PROPRIETOR, "4 Temple Road, GST 29ABCPEXXXXF1ZX")
    for model in (AuditEntry, Job, Message, Conversation):
        assert "ABCPE1234F" not in str(list(model.objects.values()))


def test_a_firms_gstin_typed_in_onboarding_is_kept_and_is_nobodys_name():
    founder = Person("onboarding").says(f"I'm Asha Rao from Kaveri Foods, GSTIN {FIRM}")
    assert founder.conversation.details == {"first_name": "Asha", "last_name": "Rao", "company_name": "Kaveri Foods"}
    assert founder.conversation.messages.filter(text__contains=FIRM).exists()


def test_a_form_sent_twice_makes_one_organisation(client):
    client.post(make_sign_in_link(account_for(ASHA), "/"))
    assert [client.post("/hires/", FORM).url for _ in range(2)] == [board()] * 2


def test_reloading_the_page_that_asks_for_the_code_sends_no_other(client):
    page = client.post("/hires/", FORM).url
    for response in (client.get(page), client.get(page), client.post(page, {"code": "abcdef"})):
        assert f"sent a code to {ASHA}" in text(response)
    [email] = emails_to(ASHA)
    assert client.post(page, {"code": re.search(r"\d{6}", email.body)[0]}).url == board()
    assert client.get(page).url == board()


def test_a_client_who_awaits_approval_is_not_asked_to_invite_or_to_pay(gateway, settings):
    settings.OPERATOR_BANK_DETAILS = "Example Bank, account 12345"
    browser = signs_up()
    assert "Invite people" not in text(browser.get(board()))
    assert "Example Bank" not in text(browser.get(board() + "billing/"))
    Organisation.objects.update(status="approved")
    assert "Invite people" in text(browser.get(board()))
    assert "Example Bank" in text(browser.get(board() + "billing/"))


def test_asking_for_another_code_keeps_what_was_entered(client):
    client.post("/hires/", FORM)
    assert "4 Temple Road" in client.get(f"/c/{Conversation.objects.get().pk}/organisation/").text


def test_a_client_outlives_the_conversation_that_held_its_code(gateway):
    browser, long_ago = signs_up(), timezone.now() - timedelta(days=4000)
    Conversation.objects.update(created_at=long_ago)
    Message.objects.update(created_at=long_ago)
    run_jobs()
    apply_retention()
    assert Erasure.objects.update(purge_at=long_ago) == 1
    purge_erased()
    assert "Kaveri Foods Private Limited" in browser.get(f"{board()}details/").text


def test_an_organisation_from_before_there_were_details_carries_on_and_can_give_them(asha):
    Organisation.objects.update(legal_name="", billing_address="", state="", website="https://kaveri.example")
    assert asha.invites(ILAKKIYA)
    assert "Not looked up" in text(Staff().opens(f"/admin/employers/organisation/{asha.organisation.pk}/change/"))
    assert "don't have your billing details" in asha.reads("details")

    assert "Saved" in asha.posts("details", **BILLING, gstin=PROPRIETOR)
    organisation = asha.organisation
    assert (organisation.name, organisation.gstin, organisation.status) == ("Kaveri Foods", PROPRIETOR, "approved")
    assert "gstin" in AuditEntry.objects.get(action="organisation.corrected").reason


def test_a_stale_page_does_not_undo_a_colleagues_correction(asha):
    shown = asha.client.get(asha.address("details")).context["shown"]
    for _twice in range(2):
        assert "Saved" in asha.posts("details", **BILLING, gstin=PROPRIETOR, shown=shown)
    assert "nothing was saved" in asha.posts("details", **BILLING, shown=shown)
    assert asha.organisation.gstin == PROPRIETOR


def test_staff_create_an_approved_client_whose_first_member_joins_by_their_own_act(gateway):
    form = Staff().opens_form(ADD)
    form.send(**FORM, reason="Signed a contract")
    form.is_refused(**FORM, reason="Signed a contract")
    assert (Organisation.objects.get().status, Organisation.objects.get().simulated) == ("approved", False)

    asha = Client()
    invitation = asha.post(link_for(ASHA)).url
    assert asha.get(board()).status_code == 404
    assert "Nobody is invited yet" in text(asha.post(invitation, follow=True))


def test_details_are_exported_and_go_with_the_last_member():
    signs_up(gstin=PROPRIETOR)
    assert PROPRIETOR in str(export_person(ASHA))
    erase_person(ASHA)
    run_jobs()
    assert Organisation.objects.values_list("gstin", "legal_name", "billing_address").get() == ("", "", "")


def test_details_stay_where_invoices_need_them(asha):
    asha.invites()
    erase_person(asha.email)
    run_jobs()
    assert Organisation.objects.get().legal_name == BILLING["legal_name"]
