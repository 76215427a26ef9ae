"""An invitation's language, from the list to the candidate's chat."""

from urllib.parse import unquote

import pytest
from django.test import Client

from bgv.models import TaxDocument
from employers.lists.languages import read_language
from employers.phone_links import LinkToShare
from tests.bgv.journey import EMAIL, damaged_picture
from tests.employers.employer import ILAKKIYA, Hire, emails_to, link_for
from tests.employers.test_client_api import ORDER, System
from tests.hindi import DEVANAGARI, english_in, text_in

pytestmark = pytest.mark.django_db

NAMES = ["Ilakkiya Ilangovan", "Kaveri Foods"]
LIST = "Name,Email,Language\nA,a@example.com,हिंदी\nB,b@example.com,English\nC,c@example.com,Tamil\nD,d@example.com,"


def invites_in_hindi(employer, people=ILAKKIYA):
    return employer.pays_for(employer.gives("paste", people=people, language="hi"))[0]


@pytest.mark.parametrize("text", ["Hindi", "hindi", "HI", "हिंदी", "हिन्दी"])
def test_hindi_is_known_by_each_of_its_names(text):
    assert read_language(text) == "hi"


def test_a_rows_language_comes_before_the_lists_also_after_choosing_columns(asha):
    batch = asha.gives("paste", people=LIST, language="hi")
    assert "We have only these languages: English, Hindi." in asha.page
    assert asha.client.post(asha.address("columns", batch), batch.sheet.chosen).status_code == 302
    assert [each.language for each in asha.pays_for(batch)] == ["hi", "en", "hi", "hi"]
    assert DEVANAGARI.search(emails_to("a@example.com")[0].subject)
    assert not DEVANAGARI.search(emails_to("b@example.com")[0].body)


def test_one_person_can_be_invited_in_hindi(asha):
    assert asha.gives("person", name="A", email=EMAIL, language="hi").rows.get().language == "hi"


def test_the_email_the_page_and_the_chat_follow_the_invitation(asha):
    invites_in_hindi(asha)
    [email] = emails_to(EMAIL)
    assert english_in(f"{email.subject}\n{email.body}", but=NAMES) == []
    for query in ("", "?decline"):
        assert english_in(text_in(Client().get(link_for(EMAIL) + query)), but=NAMES) == []
    assert english_in(Hire().heard, but=NAMES) == []


def test_the_switch_overrules_the_invitation_and_later_emails_follow_the_chat(asha, settings):
    invitation = invites_in_hindi(asha)
    client = Client()
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    assert "asks to verify your background" in client.get(link_for(EMAIL)).text
    client.post(link_for(EMAIL))
    asha.posts("resend", invitation)
    assert "asks to verify your background" in emails_to(EMAIL)[-1].subject


def test_with_no_language_the_browser_decides(asha):
    [invitation] = asha.invites()
    Client(headers={"Accept-Language": "hi"}).post(link_for(EMAIL))
    invitation.refresh_from_db()
    assert invitation.task.conversation.language == "hi"


def test_what_is_passed_on_is_in_hindi_on_an_english_page(asha):
    share = LinkToShare(invites_in_hindi(asha, "Ilakkiya Ilangovan, 9876543210").links.get())
    assert english_in(unquote(share.whatsapp_url.partition("text=")[2]), but=NAMES) == []
    page = asha.reads("links")
    assert "Links to pass on" in page
    assert "इसे अपने ही फ़ोन से स्कैन करें" in page


def test_the_employer_reads_english_about_a_hindi_candidate(asha):
    invitation = invites_in_hindi(asha)
    hire = Hire().uploads(damaged_picture())
    assert "before the candidate consents" in asha.posts("correct", invitation, email="other@example.com")
    hire.submits("type_details").gives_details().waits_for_the_sandbox()
    asha.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "hi"
    read = [asha.reads("report", invitation), asha.reads("candidate", invitation), asha.exports()]
    stored = [TaxDocument.objects.values("description", "references").get(), [e.body for e in emails_to(asha.email)]]
    assert "Language of the notice" in read[0]
    assert not DEVANAGARI.search(str([read, stored]))


def test_an_order_takes_a_language(asha):
    asha.has_credit_for(1)
    system = System(asha)
    assert system.post("orders/", **ORDER | {"language": "ta"}).status_code == 400
    assert system.get(system.orders(language="hi")).json()["language"] == "hi"
    assert DEVANAGARI.search(emails_to(EMAIL)[0].subject)
