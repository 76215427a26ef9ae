"""Changes that Gemini makes to a profile."""

import json

import pytest

from onboarding.models import ProfileVersion
from tests.dialogue import Person
from tests.onboarding.founders import claims, details_for, document, researched
from tests.standins.gemini import quoting

pytestmark = pytest.mark.django_db

REVISES = "Revise a company's"
FOUNDED_IN_HINDI = "कावेरी कोल्डचेन की स्थापना 2016 में मैसूर में हुई थी।"
ROOMS_IN_HINDI = "हम कर्नाटक, केरल और तमिलनाडु में 340 कोल्ड रूम चलाते हैं।"


@pytest.fixture
def asha(company_site, request):
    """Her profile is in the website's words, and the key comes afterwards."""
    asha = researched(company_site)
    request.getfixturevalue("google")
    return asha


def revises(google, section, *changes, not_done=""):
    """Each change is a new line, words from each line that it replaces, and its quotes. The other lines stay."""

    def reply(request):
        present = json.loads(request.json["input"])["profile"][section - 1]["lines"]
        lines = [
            {
                "text": text,
                "replaces": [line["id"] for line in present if any(words in line["text"] for words in replaced)],
                "quotes": [quoting(request, quote) for quote in quotes],
            }
            for text, replaced, *quotes in changes
        ]
        gone = {number for line in lines for number in line["replaces"]}
        lines += [{"text": each["text"], "replaces": [each["id"]]} for each in present if each["id"] not in gone]
        lines.sort(key=lambda line: min(line["replaces"], default=99))
        return json.dumps({"sections": [{"number": section, "lines": lines}], "not_done": not_done})

    google.reply(reply, when=REVISES)


@pytest.mark.parametrize("words", ["Translate to Hindi", "translate the overview to Hindi"])
def test_a_translation_keeps_each_lines_source(asha, google, company_site, words):
    revises(google, 1, (FOUNDED_IN_HINDI, ["2016"]), (ROOMS_IN_HINDI, ["340"]))
    overview = claims(asha.says(words).waits().hears("changed Company Overview"))[1]
    assert overview[FOUNDED_IN_HINDI] == overview[ROOMS_IN_HINDI] == f"{company_site.url}/about"


def test_a_partial_change_says_what_was_refused(asha, google):
    changes = (FOUNDED_IN_HINDI, ["2016"]), (ROOMS_IN_HINDI.replace("340", "430"), ["340"])
    revises(google, 1, *changes, not_done="add our turnover")
    asha.submits("change", text="translate it to Hindi and add our turnover").waits()
    asha.hears(
        "changed Company Overview", "I kept “We operate 340 cold rooms", "“430”", "this part: “add our turnover”"
    )
    assert {FOUNDED_IN_HINDI, "We operate 340 cold rooms across Karnataka, Kerala and Tamil Nadu."} <= {
        *claims(asha)[1]
    }


def test_merged_points_keep_all_their_sources(asha, google, company_site):
    merged = "It operates 340 cold rooms, and specialises in small cold rooms for villages."
    revises(google, 1, (merged, ["340"], "We specialise in small cold rooms"))
    asha.says("merge the first two points").waits()
    [claim] = (each for each in document(asha)["content"]["sections"][0]["claims"] if each["text"] == merged)
    assert [source["url"].removeprefix(company_site.url) for source in claim["sources"]] == ["/about", "/"]


def test_a_section_becomes_one_paragraph_from_which_a_sentence_can_be_removed(asha, google):
    before = list(claims(asha)[1])
    revises(google, 1, (" ".join(before), before))
    assert list(claims(asha.says("make it one paragraph").waits())[1]) == [" ".join(before)]
    [paragraph] = claims(asha.says("remove the sentence about Kerala"))[1]
    assert ("2016" in paragraph, "Kerala" in paragraph) == (True, False)


def test_a_list_of_people_becomes_one_sentence_but_keeps_who_is_who(asha, google):
    sentence = "Meera Raghavan is the {}, and Dr. Imran Sait is the {}."
    revises(google, 4, (sentence.format("CTO", "CEO"), ["Meera", "Imran"]))
    asha.says("merge the first two points").waits().hears("I kept “Meera Raghavan")
    revises(google, 4, (sentence.format("CEO", "CTO"), ["Meera", "Imran"]))
    assert sentence.format("CEO", "CTO") in claims(asha.says("merge the first two points").waits())[4]


def test_a_spelling_is_fixed_as_the_person_gives_it(asha, google):
    revises(google, 4, ("Mira Raghavan, Co-founder & CEO", ["Meera"], "Mira"))
    leaders = claims(asha.says("the founder's name is spelt Mira").waits())[4]
    assert leaders["Mira Raghavan, Co-founder & CEO"] is None
    assert "Meera" not in str(leaders)


def test_the_websites_own_misspelling_is_fixed(company_site, request):
    company_site.pages["/products"] = company_site.pages["/products"].replace("ChillTrack", "Temprature Monitering")
    asha, google = researched(company_site), request.getfixturevalue("google")
    revises(google, 3, ("Temperature Monitoring", ["Temprature"]))
    assert claims(asha.says("fix the spelling").waits())[3]["Temperature Monitoring"] == f"{company_site.url}/products"


def test_quoting_the_request_does_not_excuse_a_falsehood(asha, google):
    revises(google, 1, ("It has 340 employees.", ["340"], "warmer"))
    asha.says("make the overview warmer").waits().hears("“340 employees”", "Company Overview to edit")
    assert ProfileVersion.objects.count() == 1


def test_only_the_section_that_was_named_changes(asha, google):
    before = claims(asha)
    ceo = {"text": "Ravi Kumar, CEO", "replaces": [], "quotes": [{"source": 1, "quote": "Ravi Kumar"}]}
    google.reply({"sections": [{"number": 4, "lines": [ceo]}, {"number": 5, "lines": []}]}, when=REVISES)
    asha.says("in the leadership section, our CEO should be Ravi Kumar").waits().hears("changed Leadership Team")

    assert claims(asha) == before | {4: {"Ravi Kumar, CEO": None}}
    assert claims(asha.presses("Undo")) == before


@pytest.mark.parametrize(
    "reply",
    [
        "",
        {"sections": 3},
        {"sections": [{"number": 1, "lines": [7, None]}]},
        {"sections": [{"number": 1, "lines": [{"text": "It has 900 offices."}]}]},
    ],
)
def test_a_revision_that_fails_or_invents_opens_the_editor(asha, google, reply):
    google.reply(reply, when=REVISES)
    asha.says("make the overview warmer").waits().hears("Company Overview to edit")
    assert (asha.state, ProfileVersion.objects.count()) == ("REVIEWING", 1)


def test_a_translated_profile_still_follows_a_corrected_city(asha, google):
    revises(google, 7, ("स्थान: मैसूर, भारत", ["Based in"]))
    asha.submits("change", text="translate it to Hindi").waits().presses("Leave it as it is")
    assert "Based in: Pune, India" in claims(asha.says("change my city to Pune"))[7]


def test_a_revision_does_not_bring_in_the_persons_own_email_from_their_website(company_site, request):
    email = "hello@kavericoldchain.example"
    asha = Person("onboarding", details_for(company_site) | {"email_id": email}).says("yes").waits()
    revises(request.getfixturevalue("google"), 7, (f"Email: {email}", [], email))
    asha.says("add more detail to the contact section").waits().hears("didn't add a line to Contact")
    assert email not in document(asha)["text"]


def test_gemini_cannot_shorten_the_contacts_or_the_products(asha, google):
    brief = claims(asha.says("make it brief"))
    google.reply({"sections": [{"number": 3, "lines": []}, {"number": 7, "lines": []}]}, when=REVISES)
    assert claims(asha.says("make it brief").waits()) == brief
