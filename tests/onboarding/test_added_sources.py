"""The founder adds a PDF, a link or their own text."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.utils import timezone

from console.privacy.erasure import erase_conversation, purge
from console.privacy.export import files_of, zipped
from console.privacy.models import Erasure
from core.files import stored_files
from onboarding.agents.research import adding
from onboarding.models import Research, Upload
from onboarding.uploads import delete_unread_uploads
from tests.onboarding.brochures import ABOUT, BROCHURE, pdf_of, upload
from tests.onboarding.founders import approved, claims, document, researched, understood
from tests.standins.website import Reply, Website

pytestmark = pytest.mark.django_db

OWN_TEXT = "We won the Green Cup award for rural energy in 2026."


def adds_brochure(person, markup=BROCHURE, **more):
    return person.submits("add_source", upload(pdf_of(markup), **more))


def test_a_brochure_answers_the_questions_that_it_can():
    files = set(stored_files())
    asha = adds_brochure(researched().presses("Add a PDF")).hears("reading")
    asha.waits().hears("“Brochure.pdf” adds to Company Overview", "what sets you apart?")
    asha.presses("Skip the rest").waits()

    assert ABOUT in claims(asha)[1]
    assert "Blast freezers" in document(asha)["text"]
    assert "Source: Brochure.pdf" in document(asha)["text"]
    assert (set(stored_files()), Upload.objects.count()) == (files, 0)


def test_a_source_added_at_review_keeps_the_site_and_the_persons_edits(company_site):
    asha = adds_brochure(approved(company_site).says("remove Imran Sait")).waits()
    text = document(asha)["text"]
    assert (asha.state, "Blast freezers" in text, "FrostBox" in text, "Imran" in text) == (
        "REVIEWING",
        True,
        True,
        False,
    )


def test_a_source_outlasts_new_research_unless_it_was_undone(company_site):
    asha = adds_brochure(researched(company_site)).waits().says("research again").waits()
    assert "Blast freezers" in document(asha)["text"]
    asha.submits("add_source", own_text=OWN_TEXT).waits()
    assert "Green Cup" in document(asha)["text"]
    asha.presses("Undo").says("research again").waits()
    assert ("Blast freezers" in document(asha)["text"], "Green Cup" in document(asha)["text"]) == (True, False)


def test_a_brochure_sent_twice_adds_nothing_and_a_newer_one_replaces_it(company_site):
    asha = adds_brochure(adds_brochure(researched(company_site)).waits()).waits().hears("nothing new")
    adds_brochure(asha, BROCHURE.replace("Blast freezers", "Ice plants")).waits()
    assert ("Ice plants" in document(asha)["text"], "Blast freezers" in document(asha)["text"]) == (True, False)


def test_starting_over_forgets_the_sources():
    asha = adds_brochure(researched()).waits().says("start over").says("yes")
    assert "sources" not in asha.conversation.memory


@pytest.mark.parametrize(
    "words", ["we've got a brochure, can I send that?", "can i attach a pdf", "catalogue bhej sakta hu"]
)
def test_the_form_is_asked_for_in_words(company_site, words):
    for asha in (researched(), researched(company_site)):
        state = asha.state
        assert asha.says(words).latest[-1]["form_id"] == "add_source"
        assert asha.says("not now").state == state


def test_a_printer_of_brochures_can_say_so():
    asha = researched().says("We print brochures and catalogues for schools")
    assert understood(asha) == ["action:answer"]


@pytest.mark.parametrize("words", ["{}", "please also read {}", "our brochure is at {}."])
def test_a_link_to_a_pdf_is_read_from_a_message(company_site, words):
    company_site.pages["/b.pdf"] = Reply(pdf_of(BROCHURE), headers={"Content-Type": "application/pdf"})
    asha = researched().says(words.format(f"{company_site.url}/b.pdf")).waits().says("skip the rest").waits()
    assert claims(asha)[1][ABOUT] == f"{company_site.url}/b.pdf"
    assert "company_website" not in asha.details


def test_someone_elses_page_gives_only_what_names_the_company(company_site):
    page = f"""<h1>About us</h1><p>We are the largest daily newspaper in Mysuru, with two million readers.</p>
        <p>{ABOUT}</p><h2>Contact</h2><p>Email: desk@daily.in</p>"""
    with Website({"/story": page}) as paper:
        asha = researched().says("add a link").says(f"{paper.url}/story").waits().says("skip the rest").waits()
    assert claims(asha)[1] == {ABOUT: f"{paper.url}/story"}
    assert "daily" not in document(asha)["text"] + json.dumps(Research.objects.latest("pk").source_texts)


def test_text_pasted_under_the_form_is_a_source_and_no_answer():
    asha = researched().presses("Add a PDF").says(f"{ABOUT}\n{OWN_TEXT}").waits().says("skip the rest").waits()
    assert (ABOUT in claims(asha)[1], OWN_TEXT in claims(asha)[5]) == (True, True)
    assert "Source: Your own text" in document(asha)["text"]


@pytest.mark.parametrize(
    ("data", "content", "error"),
    [
        ({}, None, "one of these"),
        ({"link": "kavericold.in", "own_text": "Ice"}, None, "one of these"),
        ({"link": "ftp://kavericold.in/b.pdf"}, None, "public web page"),
        ({"link": "https://asha:secret@kavericold.in"}, None, "no password"),
        ({"own_text": "a" * 12_001}, None, "12000"),
        ({}, b"PK a Word file", "not a PDF"),
        ({}, b"%PDF-" + bytes(15 * 1024 * 1024), "over 15 MB"),
    ],
    ids=range(7),
)
def test_the_form_refuses_what_cannot_be_a_source(data, content, error):
    response = researched().sends(action="add_source", data=data, files=content and upload(content))
    assert (response.status_code, error in response.text) == (400, True)


def test_an_unreadable_source_leaves_an_approved_profile_approved(company_site):
    asha = adds_brochure(approved(company_site), "#rect()").waits().hears("no text that I can copy", "approved")
    asha.submits("add_source", link=f"{company_site.url}/portal").waits().hears("automated readers")
    assert asha.submits("add_source", link=f"{company_site.url}/gone").waits().hears("reach").state == "COMPLETED"


def test_a_link_to_this_machine_is_not_read():
    with Website() as site:
        researched().submits("add_source", link=site.url).waits().hears("public internet")
        assert site.requests == []


def test_identity_numbers_in_a_pdf_are_masked():
    adds_brochure(researched(), BROCHURE.replace("India.", "India, with PAN ABCPE1234F.")).waits()
    stored = str(list(Research.objects.values()))
    assert ("with PAN" in stored, "ABCPE1234F" in stored) == (True, False)


@pytest.mark.parametrize("words", ["stop", "skip the rest"])
def test_a_reading_that_is_cut_short_says_so_and_its_file_is_deleted(words):
    files = set(stored_files())
    adds_brochure(researched()).says(words).hears("didn't finish reading “Brochure.pdf”").waits()
    Upload.objects.update(created_at=timezone.now() - timedelta(hours=2))
    delete_unread_uploads(None)
    assert (set(stored_files()), Research.objects.count()) == (files, 1)


def test_sources_are_taken_one_at_a_time_and_only_so_many(monkeypatch):
    monkeypatch.setattr(adding, "MAX_SOURCES", 1)
    asha = adds_brochure(researched()).submits("add_source", own_text=OWN_TEXT).hears("one source at a time")
    asha.waits().submits("add_source", own_text=OWN_TEXT).hears("up to 1")


def test_sources_are_exported_and_erased():
    files = set(stored_files())
    asha = adds_brochure(adds_brochure(researched()).waits(), name="Unread.pdf")
    archive = ZipFile(io.BytesIO(b"".join(zipped(files_of(asha.conversation)))))
    assert b"Blast freezers" in archive.read(f"{asha.conversation}/records.json")

    purge(erase_conversation(asha.conversation.pk, Erasure.Cause.values[0], actor="person"))
    assert (Research.objects.count(), Upload.objects.count(), set(stored_files())) == (0, 0, files)
    assert asha.conversation.memory == {}


def test_a_poster_that_gives_no_facts_is_not_said_to_repeat_the_profile(company_site):
    poster = pdf_of(
        "= Big sale\nHurry while it lasts, and bring along all of your friends, neighbours and family!\n" * 3
    )
    asha = researched(company_site).submits("add_source", files=upload(poster, "Poster.pdf")).waits()
    assert asha.hears("couldn't pick out any facts", "paste what matters").state == "REVIEWING"


def test_a_sentence_on_products_alone_is_not_made_the_overview():
    offer = "We offer installation, servicing and repair of cold rooms."
    asha = researched().submits("add_source", own_text=offer).waits().presses("Skip the rest").waits()
    assert (list(claims(asha)[1]), list(claims(asha)[3])) == ([], [offer])
