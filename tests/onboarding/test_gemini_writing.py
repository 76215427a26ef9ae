"""What becomes of the lines that Gemini writes."""

import json

import pytest

from onboarding.agents.profile.sources import Source
from onboarding.models import ProfileVersion
from tests.onboarding.founders import claims, confirming, document, researched, understood
from tests.standins.gemini import profile_line, profile_of, searches
from tests.standins.website import EMPTY

pytestmark = pytest.mark.django_db

ROOMS = "We operate 340 cold rooms across Karnataka, Kerala and Tamil Nadu."
WRITTEN = "It operates 340 cold rooms in Karnataka, Kerala and Tamil Nadu."
FOUNDED = profile_line(1, "It was founded in Mysuru in 2016.", "was founded in Mysuru in 2016")


@pytest.fixture
def writes(google, settings):
    settings.GEMINI_SEARCH = "off"
    return lambda *lines: google.reply(*profile_of(*lines), when="Write a company's profile")


def add_to(site, path, html):
    site.pages[path] = site.pages[path].replace("</h1>", f"</h1>{html}", 1)


def answering(*answers):
    """Answers the questions on the company, its products, its market and its leaders. None skips one."""
    asha = researched()
    for answer in answers:
        asha.submits("answer", text=answer) if answer else asha.submits("skip")
    return asha.submits("skip_the_rest").waits()


@pytest.mark.parametrize(
    "line",
    [
        profile_line(1, "It operates 900 cold rooms across Karnataka.", ROOMS),
        profile_line(1, "It does not operate cold rooms in Kerala.", ROOMS),
        profile_line(1, "It has 340 employees across Karnataka.", ROOMS),
        profile_line(1, "It operates cold rooms in Kerala.", ROOMS, cited="ChillTrack"),
        profile_line(1, "It operates cold rooms in Goa.", "We operate cold rooms in Goa.", cited=ROOMS),
        profile_line(1, "It operates cold rooms in Kerala.", "to cut the waste of fruit"),
        profile_line(1, "It operates cold rooms in Kerala."),
        lambda request: {"section": 1, "text": "It operates cold rooms.", "quotes": [{"source": 99, "quote": ROOMS}]},
        lambda request: {"section": [1], "text": {}, "quotes": "none at all"},
    ],
    ids=[
        "figure",
        "negation",
        "noun",
        "wrong page",
        "invented quote",
        "other sentence",
        "no quote",
        "no source",
        "junk",
    ],
)
def test_a_line_that_its_quote_does_not_bear_out_is_dropped(writes, company_site, line):
    writes(line, profile_line(1, WRITTEN, ROOMS))
    overview = claims(researched(company_site))[1]
    assert overview[WRITTEN] == f"{company_site.url}/about"
    assert [text for text in overview if text.startswith("It ")] == [WRITTEN]


def test_a_quote_cannot_leave_out_the_not_of_its_sentence():
    page = Source("/about", "# Quality\nWe test each batch. We are not\u00a0yet certified in ISO 9001. We will be.")
    assert page.passage_with("Certified in ISO-9001") == "Quality: We are not\u00a0yet certified in ISO 9001."
    assert page.passage_with("certified in ISO 900") == page.passage_with("...") == ""


def test_a_passage_whose_rewording_fails_stays_in_its_own_words(writes, company_site):
    writes(FOUNDED, profile_line(1, "It operates 430 cold rooms.", ROOMS))
    assert list(claims(researched(company_site))[1]) == ["It was founded in Mysuru in 2016.", ROOMS]


def test_the_overview_opens_with_a_paragraph_from_several_pages(writes, company_site):
    writes(
        profile_line(1, "Kaveri Coldchain specialises in cold rooms for villages.", "We specialise in", opening=True),
        profile_line(1, WRITTEN, ROOMS, opening=True),
        FOUNDED,
    )
    asha = researched(company_site)
    for profile in (document(asha), document(asha.says("change 340 to 410"))):
        assert [claim["is_opening"] for claim in profile["content"]["sections"][0]["claims"]] == [True, True, False]


def test_a_contact_is_added_only_if_the_page_has_it_letter_for_letter(writes, company_site):
    hours = "Our yard is open Monday to Saturday, 9 am to 6 pm."
    add_to(company_site, "/contact", f"<p>{hours}</p>")
    writes(FOUNDED)
    found_by_code = list(claims(researched(company_site))[7])
    writes(
        profile_line(7, "Hours: Monday to Saturday, 9 am to 6 pm", hours),
        profile_line(7, "Hours: Monday to Sunday, 9 am to 6 pm", hours),
        profile_line(7, "Phone: +91 821 555 0143", "555 0142"),
        profile_line(7, "Phone: 821 555 0142", "555 0142"),
        profile_line(7, "Ambulance: Monday to Saturday", hours),
    )
    contacts = claims(researched(company_site))[7]
    assert contacts.keys() == {*found_by_code, "Hours: Monday to Saturday, 9 am to 6 pm"}


@pytest.mark.parametrize(
    ("answer", "english"),
    [
        ("Me only owner. son ankit see accounts", "The business has a sole owner, whose son Ankit keeps the accounts."),
        ("hum do bhai chalate hain, banglore se", "Two brothers run the company from Bangalore."),
        ("मैं और मेरा बेटा अंकित, 20 साल से", "The owner and their son Ankit have run it for twenty years."),
    ],
)
def test_good_english_replaces_a_terse_answer(writes, google, answer, english):
    writes(profile_line(4, english, answer))
    assert claims(answering(None, None, None, answer))[4] == {english: None}
    [source] = json.loads(google.requests[-1].json["input"])["sources"]
    assert (source["text"], source["question"][:21]) == (answer, "Who leads the company")


@pytest.mark.parametrize("invention", ["The owner's son Ankur keeps the accounts.", "Ankit has led it for 12 years."])
def test_an_answer_gains_no_name_or_figure(writes, invention):
    writes(profile_line(1, "It sells tea.", "chai"), profile_line(4, invention, "son ankit"))
    assert list(claims(answering("chai", None, None, "son ankit see accounts"))[4]) == ["Son ankit see accounts"]


def test_an_answer_that_gemini_leaves_out_stays_in_the_persons_words(writes):
    writes(profile_line(3, "It sells cold rooms.", "Cold rooms"))
    assert list(claims(answering(None, "Cold rooms\nHumidity sensors"))[3]) == [
        "It sells cold rooms.",
        "Humidity sensors",
    ]


def test_a_brief_profile_has_the_products_that_gemini_left_out(writes, company_site):
    writes(profile_line(3, "ChillTrack", "ChillTrack"))
    asha = confirming(company_site).says("keep it brief").says("yes").waits()
    assert list(claims(asha)[3]) == ["ChillTrack", "FrostBox 5"]
    assert "hello@kavericoldchain.example" in document(asha)["text"]


@pytest.mark.parametrize(
    ("wish", "reworded", "quote"),
    [
        ("remove Imran Sait", "The Chief Technology Officer is Imran Sait.", "Imran Sait…Chief Technology Officer"),
        ("remove Nilgiri Fresh", "The customers include Nilgiri Fresh.", "Nilgiri Fresh"),
        ("remove the line about diesel", "Its rooms hold their temperature for 30 hours.", "Unlike diesel units"),
        ("remove the line about grid", "It specialises in cold rooms for villages whose grid is unreliable.", "grid"),
        ("remove the awards", "It holds the Deccan Agritech Prize for Rural Innovation.", "Deccan Agritech Prize"),
        ("change 340 to 410", "It has 340 cold rooms across Karnataka.", ROOMS),
    ],
)
def test_what_was_removed_does_not_return_in_other_words(writes, company_site, wish, reworded, quote):
    writes(profile_line(3, "ChillTrack", "ChillTrack"))
    asha = researched(company_site).says(wish)
    writes(profile_line(1, reworded, quote), FOUNDED)

    overview = claims(asha.says("research again").waits())[1]
    assert ("It was founded in Mysuru in 2016." in overview, reworded in overview) == (True, False)
    assert reworded in claims(researched(company_site))[1]


def test_a_corrected_name_replaces_the_one_that_gemini_wrote(writes, company_site):
    writes(profile_line(1, "Kavery Coldchain operates 340 cold rooms. Kavery’s rooms are in Kerala.", ROOMS))
    asha = confirming(company_site).submits("details", company_name="Kavery Coldchain").says("yes").waits()
    assert "Kavery Coldchain operates" in document(asha)["text"]
    asha.says("change our company name to Kaveri Coldchain")
    assert "Kaveri Coldchain operates 340 cold rooms. Kaveri’s rooms are in Kerala." in claims(asha)[1]
    assert "Kavery" not in str(document(asha)["content"]["sections"])


@pytest.mark.parametrize("has_site", [True, False])
@pytest.mark.parametrize("words", ["use what you found", "why not just use the stuff from the Google search?"])
def test_a_wish_to_use_the_search_results_is_answered(google, company_site, has_site, words):
    google.reply("1. Company Overview\nIt won a medal.", when=searches, cite={"It won a medal.": "news.example"})
    company_site.pages = company_site.pages if has_site else EMPTY
    asha = researched(company_site)
    state, versions = asha.state, ProfileVersion.objects.count()

    asha.says(words).hears("not copy them into a profile", "your own words")
    assert (understood(asha), asha.state, ProfileVersion.objects.count()) == (["action:use_search"], state, versions)
    assert "answers" not in asha.conversation.memory
