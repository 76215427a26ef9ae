"""What people type when they are asked for their details, and what comes of it."""

import pytest

from chat.understanding.matcher import Matcher
from onboarding.details import DETAILS
from tests.dialogue import Person
from tests.onboarding.founders import confirming, researched
from tests.onboarding.test_collecting import all_but

pytestmark = pytest.mark.django_db


def understood(person):
    return person.latest[0]["understood"]


def test_a_plain_answer_never_reaches_the_matcher(monkeypatch):
    ada = Person("onboarding")
    monkeypatch.delattr(Matcher, "margins")
    answers = ["Ada", "Lovelace", "+44 20 7946 0000", "ada@example.com", "Engines Ltd", "engines.example", "London"]
    for name, answer in zip(DETAILS, [*answers, "United Kingdom"], strict=True):
        assert understood(ada.says(answer)) == [f"detail:{name}"]
    assert ada.says("my city is Pune").details["city"] == "Pune"


@pytest.mark.parametrize("words", ["Pune. Why do you need my phone?", "Pune, why do you need my phone?"])
def test_an_answer_and_a_question_in_one_message_are_both_dealt_with(words):
    asha = all_but("city").says(words).hears("reach you")
    assert (understood(asha), asha.details["city"]) == (["detail:city", "topic:why_detail"], "Pune")


def test_the_details_in_an_opening_message_are_listed_as_understood():
    asha = Person().says("I'm Asha Rao, set up my company")
    assert understood(asha) == ["agent:onboarding", "detail:first_name", "detail:last_name"]


@pytest.mark.parametrize("asked", DETAILS)
@pytest.mark.parametrize("words", ["Lol thats funny", "Battery dying", "just exploring", "Do you work with Acme Ltd?"])
def test_a_remark_is_not_stored(words, asked):
    asha = all_but(asked)
    before = asha.details
    assert asha.says(words).details == before


@pytest.mark.parametrize(
    ("words", "first", "last", "greeting"),
    [
        ("Arun Kumar S/o Mohan Lal", "Arun", "Kumar", "Arun."),
        ("K. S. Ramesh", "K. S.", "Ramesh", "K. S. Ramesh."),
        ("Sudha K.V.", "Sudha", "K.V.", "Sudha."),
        ("T.Kavya", "T.", "Kavya", "T. Kavya."),
        ("myself dilip barman", "Dilip", "Barman", "Dilip."),
        ("Just Murali, I only have one name", "Murali", None, "Murali."),
        ("मेरा नाम सीमा रावत है", "सीमा", "रावत", "सीमा."),
    ],
)
def test_a_name_is_read_as_it_is_written_and_greeted_sensibly(words, first, last, greeting):
    person = Person("onboarding").says(words).hears(f"Nice to meet you, {greeting}")
    assert (person.details["first_name"], person.details.get("last_name"), person.asking) == (
        first,
        last,
        "phone_number",
    )


def test_a_company_is_read_from_a_hindi_sentence():
    assert all_but("company_name").says("मेरी कंपनी का नाम यादव ट्रेडर्स है").details["company_name"] == "यादव ट्रेडर्स"


def test_a_hurried_message_is_split_at_its_small_words():
    assert Person("onboarding").says("im meera rao frm kaveri cold chain pvt ltd, mysuru").details == {
        "first_name": "Meera",
        "last_name": "Rao",
        "company_name": "kaveri cold chain pvt ltd",
        "city": "Mysuru",
    }


def with_a_guessed_split():
    meera = Person("onboarding").says("meera rao kaveri traders mysuru")
    assert meera.hears("Is this what you meant?", "Last name: Rao", "Company name: kaveri traders").details == {}
    return meera


def test_a_guessed_split_is_stored_once_the_person_agrees():
    for meera in (with_a_guessed_split().presses("Yes, save that"), with_a_guessed_split().says("yes")):
        assert (meera.details["company_name"], meera.asking) == ("kaveri traders", "phone_number")


def test_a_guessed_split_is_asked_again_after_a_question_on_the_side():
    meera = with_a_guessed_split().says("why do you need my name?").hears("Is this what you meant?").says("yes")
    assert meera.details["company_name"] == "kaveri traders"


@pytest.mark.parametrize("asked", ["first_name", "city"])
@pytest.mark.parametrize("words", ["Utter Madness", "Super! I like Rivo", "Nopes"])
def test_a_remark_with_capitals_is_not_stored_as_a_name(asked, words):
    assert asked not in all_but(asked).says(words).details


def test_a_guessed_split_that_is_denied_is_forgotten():
    assert with_a_guessed_split().says("no").hears("What's your name?").details == {}


@pytest.mark.parametrize(("button", "kept"), [("Yes, use that", "gmail.com"), ("No, keep mine", "gmial.com")])
def test_a_mistyped_mail_provider_gets_a_suggestion(button, kept):
    asha = all_but("email_id").says("asha@gmial.com").hears("Did you mean asha@gmail.com?").presses(button)
    assert asha.hears("Is it all correct?").details["email_id"] == f"asha@{kept}"


def test_the_next_answer_is_taken_though_the_suggestion_is_ignored():
    assert all_but("email_id", "city").says("asha@gmial.com").says("Hosur").details["city"] == "Hosur"


@pytest.mark.parametrize("name", DETAILS)
def test_each_detail_can_be_called_wrong(name):
    asha = confirming().says(f"hey, the {DETAILS[name].label.lower()} is wrong")
    assert (understood(asha), asha.asking) == (["action:change_detail"], name)


def test_a_change_can_be_left():
    asha = confirming().says("change my city").presses("Leave it as it is").hears("Is it all correct?")
    assert asha.asking is None


def test_a_detail_can_be_changed_after_the_details_are_confirmed():
    asha = researched().submits("change_detail", detail="phone_number").says("98450 12345")
    assert (asha.state, asha.details["phone_number"]) == ("INTERVIEWING", "+919845012345")


@pytest.mark.parametrize("words", ["yes", "yep", "haan", "all correct", "yes pls continue"])
def test_a_plain_yes_confirms_the_details(words):
    assert confirming().says(words).state == "RESEARCHING"


@pytest.mark.parametrize(
    "words", ["no", "not correct", "nahi", "yes but the phone is wrong", "yes, but my city is Pune"]
)
def test_nothing_else_confirms_them(words):
    assert confirming().says(words).state == "CONFIRMING"


@pytest.mark.parametrize(
    "words", ["no", "nope, never needed one", "Our developer is still working on it", "going live next month", "N/A"]
)
def test_a_site_that_is_denied_or_still_to_come_is_not_ready(words):
    assert all_but("company_website").says(words).details.get("website_not_ready") is True


@pytest.mark.parametrize("words", ["I don't remember it", "no, I'll send it later", "we are building drones"])
def test_other_negatives_do_not_say_that_there_is_no_site(words):
    assert all_but("company_website").says(words).asking == "company_website"


@pytest.mark.parametrize("words", ["none", "N/A", "I only have one name", "I don't have a surname"])
def test_the_surname_can_be_left_out(words):
    asha = all_but("last_name").says(words)
    assert (asha.state, "last_name" in asha.details) == ("CONFIRMING", False)
