import json
import re

import pypdfium2
import pytest

from core.models import Delivery, Endpoint
from onboarding.models import Profile
from tests.dialogue import Person
from tests.onboarding.brochures import logo_of
from tests.onboarding.founders import approved, researched
from tests.standins.website import Reply

pytestmark = pytest.mark.django_db

MARKUP = "<b>Bold</b> [link](page) #strong[x] कावेरी"


def download(person, extension):
    return person.opens(f"/c/{person.id}/profile.{extension}")


def pdf_text(person):
    return "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(download(person, "pdf").content)
    )


def test_each_download_holds_the_claims_and_their_sources(company_site):
    asha = approved(company_site)
    leader = {"text": "Meera Raghavan, Co-founder & CEO", "source": f"{company_site.url}/team"}

    assert download(asha, "json").json()["sections"][3]["claims"][0] == leader
    assert all(value in download(asha, "md").text for value in leader.values())
    assert all(words in pdf_text(asha) for words in (leader["text"], "/team", "the company itself"))
    assert download(asha, "pdf")["Content-Disposition"] == 'attachment; filename="kaveri-coldchain-profile.pdf"'
    assert download(asha, "exe").status_code == 404


def test_a_persons_text_stays_text(company_site):
    asha = researched(company_site).submits("section", section=1, version=1, lines=MARKUP).presses("Approve")

    for page in (asha.link("View profile"), f"/c/{asha.id}/"):
        assert "&lt;b&gt;Bold" in asha.opens(page).text
        assert "<b>" not in asha.opens(page).text
    assert r"\<b\>Bold\</b\> \[link\](page)" in download(asha, "md").text
    assert "#strong[x]" in pdf_text(asha)


@pytest.mark.parametrize("path", ["profile/", "profile.pdf", "profile.md", "profile.json", "profile/versions/1/"])
def test_a_profile_answers_only_its_owner_and_only_once_approved(company_site, admin_client, path):
    asha = researched(company_site)
    url = f"/c/{asha.id}/{path}"
    assert asha.opens(url).status_code == 404
    assert asha.presses("Approve").opens(url).status_code == 200
    assert Person("onboarding").opens(url).status_code == admin_client.get(url).status_code == 404


def test_the_owner_chooses_on_the_page_whether_their_phone_and_email_appear(company_site):
    asha = approved(company_site)
    for shown in (True, False):
        asha.client.post(f"/c/{asha.id}/profile/own-contact/", {"shown": json.dumps(shown)}, headers=asha.headers)
        for text in (pdf_text(asha), download(asha, "md").text, download(asha, "json").text):
            assert ("asha@mail.example" in text, "56789" in text) == (shown, shown)
    assert asha.looks().state == "COMPLETED"


def test_approval_is_announced_with_ids_only(company_site):
    Endpoint.objects.create(url=company_site.url, is_operators=True)
    asha = approved(company_site)
    event = json.loads(Delivery.objects.get(type="profile.approved").body)
    assert event["data"] == {"conversation_id": asha.id, "profile_id": Profile.objects.get().pk, "version": 1}


def test_staff_can_find_a_profile_and_read_its_versions(company_site, admin_client):
    approved(company_site).says("remove the awards")
    assert "Kaveri Coldchain" in admin_client.get("/admin/onboarding/profile/", {"q": "FrostBox"}).text
    assert "Kaveri Coldchain" not in admin_client.get("/admin/onboarding/profile/", {"q": "hats"}).text
    page = admin_client.get(f"/admin/onboarding/profile/{Profile.objects.get().pk}/change/").text
    assert (page.count("FrostBox"), page.count("Deccan")) == (2, 1)


def test_empty_sections_are_left_out_except_in_the_data():
    asha = researched().says("We make ice.").says("skip the rest").waits().presses("Approve")
    page = asha.opens(asha.link("View profile")).text
    assert (page.count("Recent News"), "Unknown" in page) == (1, False)
    assert "Recent News" not in pdf_text(asha) + download(asha, "md").text
    assert len(download(asha, "json").json()["sections"]) == 9


def test_a_profile_message_of_an_earlier_release_still_shows(company_site):
    asha = researched(company_site)
    message = asha.conversation.messages.get(payload__kind="profile")
    for section in message.payload["content"]["sections"]:
        section["claims"] = [{"text": claim["text"], "source": claim["source"]} for claim in section["claims"]]
    message.save()
    asha.conversation.messages.filter(payload__kind="research").update(type="text", payload={})
    page = asha.opens(f"/c/{asha.id}/").text
    assert "Meera Raghavan" in page
    assert re.search(r"<sup>\[\d+\]</sup></li>", page)


def pictures_in_pdf(person):
    page = pypdfium2.PdfDocument(download(person, "pdf").content)[0]
    return len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])))


def test_the_sites_logo_heads_the_pdf_until_its_owner_removes_it(company_site):
    logo = '<header><a href="/"><img src="/logo.png" alt="Kaveri Coldchain logo"></a></header>'
    company_site.pages["/"] = logo + company_site.pages["/"]
    company_site.pages["/logo.png"] = Reply(logo_of(), headers={"Content-Type": "image/png"})
    asha, url = approved(company_site), "/c/{}/profile/remove-logo/"
    assert asha.client.post(url.format(asha.id), headers=Person("onboarding").headers).status_code == 404
    assert pictures_in_pdf(asha) == 1
    asha.client.post(url.format(asha.id), headers=asha.headers)
    assert pictures_in_pdf(asha) == 0
