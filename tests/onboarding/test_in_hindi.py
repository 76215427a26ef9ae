"""A founder who reads and types Hindi."""

import json
import re

import pytest
from django.utils import translation

from chat.models import Conversation
from onboarding.agents.conversation.agent import HELP
from onboarding.agents.profile.section_words import sections_to_empty
from onboarding.details import DETAILS, clean_detail, display_detail
from onboarding.models import ProfileVersion
from onboarding.sections import Section
from onboarding.states import State
from onboarding.validators import countries_by_name
from tests.bgv.journey import text_of
from tests.dialogue import Person
from tests.onboarding.founders import claims, details_for, document, understood
from tests.onboarding.test_gemini_revising import ROOMS_IN_HINDI, revises
from tests.standins.gemini import searches

pytestmark = pytest.mark.django_db

ODD = "how tall is a giraffe?"  # the matcher finds nothing for it


def speaking(language, person):
    Conversation.objects.filter(pk=person.id).update(language=language)
    return person


def founder(details=None):
    return speaking("hi", Person("onboarding", details))


def reviewing(site):
    return founder(details_for(site)).says("हाँ").waits()


def typed_in_help(state):
    with translation.override("hi"):
        return re.findall("“(.+?)”", str(HELP[state]))


def test_a_whole_onboarding_is_typed_in_devanagari():
    asha = founder()
    for answer in ("मेरा नाम आशा राव है", "८१२३४५६७८९", "asha@mail.example", "गंगा ट्रेडर्स", "अभी वेबसाइट नहीं है", "पुणे"):
        asha.says(answer)
    asha.says("भारत").hears("क्या सब सही है?", "देश: भारत", "फ़ोन नंबर: +91 81234 56789")
    asha.says("मेरा शहर नासिक है").hears("मैंने शहर बदलकर नासिक कर दिया है।")
    asha.says("हाँ").waits().hears("आपकी कोई वेबसाइट नहीं है", "आपकी कंपनी क्या करती है?")
    asha.says("हम किसानों से मसाले खरीदकर पैक करते हैं।").says("हल्दी, मिर्च और धनिया पाउडर").says("छोड़ें")
    asha.says("बाकी सब छोड़ें").waits().hears("प्रोफ़ाइल कैसी लगी?")
    assert claims(asha)[1] == {"हम किसानों से मसाले खरीदकर पैक करते हैं।": None}
    assert claims(asha)[3] == {"हल्दी, मिर्च और धनिया पाउडर": None}
    assert asha.says("मंज़ूर करें").hears("धन्यवाद, आशा!").state == "COMPLETED"

    said = [each for each in asha.messages[2:] if each["role"] != "user" and each["type"] != "document"]
    assert not [each["text"] for each in said if re.search("[a-z]", each["text"])]


@pytest.mark.parametrize(
    ("missing", "text", "given"),
    [
        ("city", "हम जयपुर में हैं", {"city": "जयपुर"}),
        ("city", "कंपनी जयपुर में है", {"city": "जयपुर"}),
        ("city", "हमारा ऑफिस नई दिल्ली में है", {"city": "नई दिल्ली"}),
        ("country", "संयुक्त अरब अमीरात", {"country": "AE"}),
        ("company_name", '"हम सब फ़ूड्स"', {"company_name": "हम सब फ़ूड्स"}),
        ("company_name", "छोड़ें", {}),
    ],
)
def test_a_value_is_taken_from_its_sentence(missing, text, given):
    known = {name: value for name, value in details_for().items() if name != missing}
    assert founder(known).says(text).details == known | given


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("मैं राजेश कुमार हूँ", {"first_name": "राजेश", "last_name": "कुमार"}),
        ("माला", {"first_name": "माला"}),  # with no vowel signs, it would be Mali
        ("भरत", {"first_name": "भरत"}),
        ("मेरी कंपनी सेटअप करें", {}),
        ("मुझे कंपनी की प्रोफ़ाइल बनानी है", {}),
    ],
)
def test_a_name_is_told_from_a_request(text, given):
    assert founder().says(text).details == given


def test_each_example_of_a_detail_can_be_typed():
    asha = founder()
    with translation.override("hi"):
        examples = [str(detail.example) for detail in DETAILS.values()]
    for example in examples:
        asha.says(example)
    assert (asha.state, asha.details["company_name"], asha.details["country"]) == ("CONFIRMING", "गंगा ट्रेडर्स", "IN")


def test_every_country_that_the_form_shows_can_be_sent_back():
    with translation.override("hi"):
        codes = set(countries_by_name().values())
        assert [code for code in codes if clean_detail("country", display_detail("country", code)) != code] == []


def test_what_the_help_says_to_type_works(company_site):
    [form] = typed_in_help(State.COLLECTING)
    assert understood(founder().says(form)) == ["action:open_details"]
    yes, correction = typed_in_help(State.CONFIRMING)
    assert founder(details_for()).says(correction).details["city"] == "पुणे"
    [skip] = typed_in_help(State.INTERVIEWING)
    founder(details_for()).says(yes).waits().says(skip).hears("आपके मुख्य प्रोडक्ट")
    remove, undo = typed_in_help(State.REVIEWING)
    asha = reviewing(company_site)
    before = claims(asha)
    assert claims(asha.says(remove).hears("बदलाव किया है: पुरस्कार और सम्मान")) == before | {5: {}} != before
    assert claims(asha.says(undo)) == before


def test_a_section_is_emptied_by_its_title_but_not_with_any_other_word():
    with translation.override("hi"):
        assert [sections_to_empty(f"{section.label} हटाएँ") for section in Section if section > 1] == [
            [section] for section in Section if section > 1
        ]
        for text in ("पुरस्कार मत हटाओ", "ग्राहकों से अमूल हटाओ", "पुरस्कार", "हटाएँ", "पुरस्कार हटाएँ?"):
            assert sections_to_empty(text) == []


def test_any_other_change_opens_the_editor_of_the_section_that_it_names(company_site):
    asha = reviewing(company_site).says("ग्राहकों में अमूल जोड़ें").hears("“खास ग्राहक / पार्टनर” सेक्शन यहाँ बदलें")
    asha.says("परिचय बदलें").hears("“कंपनी का परिचय” सेक्शन यहाँ बदलें")
    asha.says("पुरस्कार की जानकारी कहाँ से आई?").hears("“पुरस्कार और सम्मान” का सोर्स")


def test_a_profile_is_stored_and_sent_alike_in_both_languages(company_site):
    english, hindi = (
        document(speaking(language, Person("onboarding", details_for(company_site))).says("yes").waits())
        for language in ("en", "hi")
    )
    assert (hindi["text"], hindi["content"]["sections"]) == (english["text"], english["content"]["sections"])
    assert "1. Company Overview" in hindi["text"]


@pytest.mark.parametrize(("first", "then"), [("en", "hi"), ("hi", "en")])
def test_a_change_of_language_loses_and_doubles_nothing(company_site, first, then):
    asha = speaking(first, Person("onboarding", details_for(company_site))).says("yes").waits()
    before = claims(asha.submits("own_contact", shown=True))
    editor = asha.form("section", section=7)
    assert ("जगह: Mysuru" in editor["lines"]) == (first == "hi")

    speaking(then, asha).submits("section", **editor | {"lines": editor["lines"] + "\nGSTIN: pending"})
    assert claims(asha)[7] == before[7] | {"GSTIN: pending": None}
    asha.says("change my city to Pune").submits("research_again").waits()
    assert [text for text in claims(asha)[7] if text.startswith("Based in")] == ["Based in: Pune, India"]
    assert (len(claims(asha)[7]), claims(asha)[8]) == (len(before[7]) + 1, before[8])


def test_the_page_and_the_downloads_have_hindi_labels_around_the_companys_words(company_site):
    asha = reviewing(company_site).presses("मंज़ूर करें")
    for ending in ("/", ".md"):
        shown = asha.opens(f"/c/{asha.id}/profile{ending}").text
        assert all(words in shown for words in ("कंपनी का परिचय", "आपने बताया", "इनसे संपर्क करें: Asha Rao", "340 cold"))
        assert not any(words in shown for words in ("Company Overview", "You told us", "Contact person", "Source"))
    pdf = text_of(asha.opens(f"/c/{asha.id}/profile.pdf").content)
    assert ("जगह" in pdf, "340 cold" in pdf, "Contact" in pdf) == (True, True, False)
    assert "Contact person: Asha Rao" in str(ProfileVersion.objects.get().claims)


def test_gemini_is_asked_in_english_to_reply_in_hindi(settings, company_site, request):
    asha, google = reviewing(company_site), request.getfixturevalue("google")
    google.reply({"meanings": ["action:own_contact:Show my phone and email"]})
    asha.says(ODD).waits().hears("फ़ोन और ईमेल दिखाना है?").presses("मेरा फ़ोन और ईमेल दिखाएँ")
    material = json.loads(google.requests[-1].json["input"])
    assert (material["language"], material["step"]) == ("hi", "Your profile is waiting for your review.")
    assert "Direct email: asha@mail.example" in claims(asha)[7]


def test_what_gemini_could_not_change_is_explained_in_hindi(company_site, request):
    asha, google = reviewing(company_site), request.getfixturevalue("google")
    revises(google, 1, (ROOMS_IN_HINDI.replace("340", "430"), ["340"]))
    asha.submits("change", text="हिंदी में लिखें").waits().hears("कंपनी का परिचय में मैंने “We operate 340", "“430”")


def test_search_results_are_asked_for_in_hindi_under_the_fixed_headings(google):
    found = "कावेरी कोल्ड रूम बनाती है।"
    google.reply(f"1. Company Overview\n{found}", when=searches, cite={found: "news.example"})
    asha = founder(details_for()).says("हाँ").waits()
    assert json.loads(google.requests[0].json["input"])["language"] == "hi"
    assert [line["is_heading"] for line in document(asha, "search")["content"]["lines"]] == [True, False]
