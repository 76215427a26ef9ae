"""Phrasings that no list holds, read by what is a name, whose it is and what it replaces."""

import pytest

from onboarding.parsing import parse_details

KNOWN = {
    "first_name": "Asha",
    "last_name": "Nayar",
    "phone_number": "+918123456701",
    "email_id": "old@acme.example",
    "company_name": "Acme Tools",
    "city": "Chennai",
    "country": "IN",
}
RAVI = {"first_name": "Ravi", "last_name": "Shah"}


def read(text, asked, known=None):
    return parse_details(text, known or {}, asked).details


@pytest.mark.parametrize(
    ("asked", "text", "value"),
    [
        ("first_name", "Everyone knows me as Ronit", "Ronit"),
        ("first_name", "They call me Raju", "Raju"),
        ("first_name", "sab log mujhe Bunty bulate hain", "Bunty"),
        ("last_name", "On my passport it says Venkataraman", "Venkataraman"),
        ("last_name", "Prajapati lagate hai hum", "Prajapati"),
        ("company_name", "currently building Dukaanwise, an inventory app", "Dukaanwise"),
        ("company_name", "I quit Infoquill in March to start Bloomcrate", "Bloomcrate"),
        ("company_name", "Me and my brother started Twin Oaks in 2019", "Twin Oaks"),
        ("company_name", "Shivalik Dairy naam se kaam karte hain", "Shivalik Dairy"),
        ("city", "Our workshop sits in Moradabad", "Moradabad"),
        ("city", "My parents stay in Kanpur, the company is in Morbi", "Morbi"),
        ("company_name", "I consult for Deloitte but my own firm is Rao Advisory", "Rao Advisory"),
        ("city", "We are a bookshop in Kochi", "Kochi"),
        ("country", "We're a New Zealand company", "NZ"),
    ],
)
def test_the_one_name_in_a_sentence_answers_the_question(asked, text, value):
    assert read(text, asked) == {asked: value}


@pytest.mark.parametrize(
    "text", ["heyy", "Hiii", "asdfgh", "just exploring", "Battery dying", "job application", "Network is bad here"]
)
def test_ordinary_words_are_no_name(text):
    assert read(text, "first_name") == {}


@pytest.mark.parametrize(
    "name", ["Happy", "will", "harsh", "Veer", "Diya", "sunny gill", "Mark Price", "Hayley Mills", "john brown"]
)
def test_a_name_may_be_an_ordinary_word_too(name):
    assert " ".join(read(name, "first_name").values()) == name


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        ("first_name", "Got this link from Rajeev Nambiar"),
        ("first_name", "Rohit asked me to fill this in"),
        ("first_name", "Sunil bhai ne bheja hai"),
        ("first_name", "Our CEO is Nikhil Arora"),
        ("first_name", "From now on you are Bob"),
        ("phone_number", "Ramesh's number is +91 81234 56789"),
        ("company_name", "We supply parts to Delta Motors"),
        ("company_name", "We resell Orbix laptops"),
        ("company_name", "Show me the profile of Delta Steel"),
        ("company_website", "I read about you on daily.example"),
        ("city", "Tell me the weather in Delhi"),
        ("country", "We source from China"),
        ("first_name", "Rahul is on leave"),
        ("company_name", "I consult for Deloitte"),
        ("company_name", "I have a meeting at Delta Motors"),
        ("company_name", "We compete with Orbix"),
        ("company_name", "We accept Paytm"),
        ("company_website", "I built it with sitemaker.example"),
        ("city", "We had a stall in Frankfurt"),
        ("city", "Our servers are in Frankfurt"),
        ("email_id", "We had a stall in Frankfurt"),
        ("country", "Our cotton comes from Egypt"),
    ],
)
def test_a_name_that_is_only_spoken_of_is_not_taken(asked, text):
    assert read(text, asked) == {}


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("Nair*", {"last_name": "Nair"}),
        ("it's Nayyar, I missed a letter", {"last_name": "Nayyar"}),
        ("I write it Nair, not Nayar", {"last_name": "Nair"}),
        ("wait, first name has double a: Aasha", {"first_name": "Aasha"}),
        ("put Chengalpattu in place of Chennai", {"city": "Chengalpattu"}),
        ("Please replace the city with Zirakpur", {"city": "Zirakpur"}),
        ("city badal ke Rohtak kar do", {"city": "Rohtak"}),
        ("I meant Kovo", {"company_name": "Kovo"}),
        ("full name is Acme Retail LLP", {"company_name": "Acme Retail LLP"}),
        ("old@acme.example bounces, go with new@acme.example", {"email_id": "new@acme.example"}),
        ("8123456701 was my old sim. new one is 8123456702", {"phone_number": "+918123456702"}),
    ],
)
def test_a_correction_replaces_the_value_that_it_names_or_resembles(text, details):
    assert read(text, "company_website", KNOWN) == details


@pytest.mark.parametrize(
    "text",
    [
        "Actually add Acme Toys as a product",
        "Actually add Pune as well as Chennai",
        "Change the founder's surname to Menon",
        "Change the company description to mention AI",
    ],
)
def test_a_change_to_the_profile_leaves_confirmed_details_alone(text):
    assert parse_details(text, KNOWN, None, confirmed=True).details == {}


@pytest.mark.parametrize(
    "text",
    ["nope, never needed one", "Our developer is still working on it", "going live next month", "We're offline only"],
)
def test_a_site_that_is_denied_or_still_to_come_is_not_ready(text):
    assert read(text, "company_website") == {"website_not_ready": True}


@pytest.mark.parametrize(
    "text", ["I don't remember it", "no, I'll send it later", "I'm not at my desk", "we are building drones"]
)
def test_other_negatives_do_not_say_that_there_is_no_site(text):
    assert read(text, "company_website") == {}


@pytest.mark.parametrize(
    "name",
    [
        "Velmora Polymers (India) Pvt Ltd",
        "Tinker, Tailor & Co.",
        "Not Just Cakes",
        "Letters from Ladakh",
        "Yes Chef Kitchens",
        "sundaram lathe works",
    ],
)
def test_a_company_keeps_its_whole_name(name):
    assert read(name, "company_name") == {"company_name": name}


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("Ravi Shah of Kola Foods", RAVI | {"company_name": "Kola Foods"}),
        ("Ravi Shah | Owner | Shah Brass | Moradabad", RAVI | {"company_name": "Shah Brass", "city": "Moradabad"}),
        ("Yours faithfully\nFor Kola Foods\nRavi Shah\nAuthorised Signatory", RAVI | {"company_name": "Kola Foods"}),
        ("Best regards / Saluti\nRavi Shah\nHead of Growth, Zuvo", RAVI | {"company_name": "Zuvo"}),
        ("*Name:* Ravi Shah\n*Co:* Zuvo", RAVI | {"company_name": "Zuvo"}),
        ("1. Ravi\n2. Shah\n3. ravi@zuvo.example", RAVI | {"email_id": "ravi@zuvo.example"}),
    ],
)
def test_a_signature_or_list_is_read_by_position(text, details):
    assert read(text, "first_name") == details


@pytest.mark.parametrize(
    ("asked", "text", "details"),
    [
        ("city", "Dibrugarh Assam India", {"city": "Dibrugarh", "country": "IN"}),
        ("city", "Hosur, near Bangalore", {"city": "Hosur"}),
        ("city", "Washington DC", {"city": "Washington DC"}),
        ("city", "Washington, DC, USA", {"city": "Washington DC", "country": "US"}),
        ("city", "Port of Spain", {"city": "Port of Spain"}),
        ("company_website", "blue hyphen okra dot example", {"company_website": "https://blue-okra.example"}),
        ("last_name", "K S", {"last_name": "K S"}),
        ("email_id", "neha two three at example dot com", {"email_id": "neha23@example.com"}),
        ("company_website", "its zuvo labs dot example", {"company_website": "https://zuvolabs.example"}),
    ],
)
def test_a_value_starts_and_ends_in_the_right_place(asked, text, details):
    assert read(text, asked) == details


@pytest.mark.parametrize(
    ("text", "city"),
    [
        ("Goa", "Goa"),
        ("goa, India", "goa"),
        ("Goa India", "Goa"),
        ("we're based in Goa", "Goa"),
        ("my city is Victoria", "Victoria"),
        ("Margao, Goa", "Margao"),
        ("Margao Goa India", "Margao"),
        ("Panaji, Goa, India", "Panaji"),
        ("we are in Mapusa, Goa", "Mapusa"),
        ("Margao in Goa", "Margao"),
        ("Goa, Panaji", "Panaji"),
        ("Tacoma, Washington", "Tacoma"),
        ("Kerala", None),
    ],
)
def test_a_state_that_people_give_as_their_city_is_one_unless_a_town_comes_first(text, city):
    assert read(text, "city").get("city") == city


def test_such_a_state_is_a_city_also_when_none_was_asked_for():
    assert read("I'm Ravi Shah from Goa", None) == RAVI | {"city": "Goa"}
    assert read("Ravi Shah, Kola Foods, Goa, India", None)["city"] == "Goa"
    assert parse_details("change my city to Goa", KNOWN, None, confirmed=True).details == {"city": "Goa"}
    assert read("Victoria", "first_name") == {"first_name": "Victoria"}
    assert read("Goa", "country", KNOWN) == {}


def test_a_certification_in_a_signature_is_not_the_company():
    details = read("Ravi Shah\nShah Polymers\nAn ISO 9001 Certified Company\nravi@shah.example", "first_name")
    assert details == RAVI | {"company_name": "Shah Polymers", "email_id": "ravi@shah.example"}
