import lxml.html
import pytest
from django.test import Client

from tests.dialogue import Person
from tests.onboarding.founders import ASHA, confirming

pytestmark = pytest.mark.django_db


def all_but(*names):
    details = ASHA | {"company_website": "kaveri.example"}
    return Person("onboarding", {name: value for name, value in details.items() if name not in names})


def test_plain_answers_lead_to_confirmation_with_one_short_reply_each():
    answers = {
        "first_name": "Ada",
        "last_name": "Lovelace",
        "phone_number": "+44 20 7946 0000",
        "email_id": "ada@Example.com",
        "company_name": "Engines Ltd",
        "company_website": "engines.example",
        "city": "London",
        "country": "United Kingdom",
    }
    ada = Person("onboarding")
    for name, answer in answers.items():
        assert ada.asking == name
        ada.says(answer)
        assert [message["role"] for message in ada.latest] == ["user", "assistant"]
        assert len(ada.heard.split()) < 100

    assert ada.state == "CONFIRMING"
    assert ada.details == answers | {
        "phone_number": "+442079460000",
        "email_id": "ada@example.com",
        "company_website": "https://engines.example",
        "country": "GB",
    }


def test_several_details_at_once_are_taken_and_only_the_rest_is_asked_for():
    asha = Person("onboarding").says("I'm Asha Rao from Acme Tools, asha@acme.example")
    asha.hears("Nice to meet you, Asha", "phone number").says("+91 81234 56789")
    assert asha.asking == "company_website"


def test_the_words_that_start_the_agent_are_no_name_but_may_hold_one():
    assert Person().says("set up my company").hears("your name").details == {}
    Person().says("I'm Asha Rao, set up my company").hears("Hello, Asha!", "phone number")


def test_a_correction_is_said_back():
    asha = confirming().says("my city is Pune").hears("I've updated your city to Pune.", "City: Pune")
    assert asha.state == "CONFIRMING"


def test_an_invalid_answer_gets_advice_and_the_question_again():
    asha = all_but("phone_number").says("+91 123").hears("doesn't look right")
    assert asha.asking == "phone_number"


def test_a_national_phone_number_is_kept_until_the_country_is_known():
    asha = all_but("phone_number", "country").says("81234 56789")
    assert (asha.asking, asha.details.get("phone_number")) == ("country", None)
    assert asha.says("India").details["phone_number"] == "+918123456789"


def test_a_national_phone_number_that_does_not_fit_the_country_is_asked_for_again():
    asha = all_but("phone_number", "country").says("81234 56789").says("Iceland").hears("doesn't look right")
    assert asha.asking == "phone_number"


@pytest.mark.parametrize("words", ["skip", "I have only one name"])
def test_a_person_with_one_name_skips_the_surname(words):
    assert all_but("last_name").says(words).state == "CONFIRMING"


def test_no_website_yet_is_an_answer_and_a_later_address_replaces_it():
    asha = all_but("company_website").says("we have no website yet").hears("Website: None yet")
    assert asha.details["website_not_ready"] is True
    assert "website_not_ready" not in asha.says("our website is kaveri.example").details


@pytest.mark.parametrize("name", ["Help Harbour", "Status Labs"])
def test_a_company_named_like_a_command_is_an_answer(name):
    assert all_but("company_name").says(name).details["company_name"] == name


def test_an_aside_is_answered_and_the_question_comes_back():
    asha = all_but("phone_number").says("why do you need that?").hears("reach you", "What's your phone number?")
    asha.says("who can see my data?").hears("Only you and our staff", "What's your phone number?")


def test_a_form_update_is_acknowledged_and_the_chat_asks_for_the_rest():
    asha = Person("onboarding").submits("details", first_name="Dr. Asha", city="Pune")
    asha.hears("updated your first name and city", "last name")
    assert asha.form("details")["first_name"] == "Asha"


def test_a_form_opened_before_a_typed_answer_cannot_undo_it():
    asha = Person("onboarding").presses("Fill in a form instead")
    opened = asha.messages[-1]["seq"]
    asha.says("Asha").sends(action="details", data={"first_name": "", "city": "Pune"}, reply_to=opened)
    assert asha.looks().details == {"first_name": "Asha"}


def test_a_form_names_each_bad_field_and_stores_nothing():
    asha = Person("onboarding")
    response = asha.sends(action="details", data={"first_name": "Asha", "email_id": "x", "phone_number": "8123456789"})
    assert set(response.json()["data"]) == {"email_id", "phone_number"}
    assert asha.looks().details == {}


def test_emptying_a_field_in_the_form_has_it_asked_for_again():
    asha = confirming().says("no").submits("details", city="")
    assert (asha.state, asha.asking) == ("COLLECTING", "city")


@pytest.mark.parametrize("details", [{"email_id": "x"}, {"colour": "red"}, {"first_name": True}, {"city": 7}])
def test_bad_details_at_creation_are_refused(details):
    body = {"agent": "onboarding", "details": details}
    response = Client().post("/api/conversations/", body, content_type="application/json")
    assert (response.status_code, set(response.json()["details"])) == (400, set(details))


def test_a_yes_to_details_that_have_since_changed_confirms_nothing():
    asha = confirming()
    shown = asha.messages[-1]["seq"]
    assert asha.says("my city is Pune").says("yes", reply_to=shown).state == "CONFIRMING"


def test_starting_over_forgets_the_details():
    asha = all_but("last_name").says("skip").says("start over").says("yes").says("Meera")
    assert (asha.details, asha.asking) == ({"first_name": "Meera"}, "last_name")


def test_a_cancelled_onboarding_offers_a_new_one():
    asha = confirming().says("cancel").says("yes").says("hello")
    assert asha.state == "CANCELLED"
    assert asha.presses("Start again").answer["switch_to"]["id"] != asha.id


@pytest.mark.parametrize(
    ("words", "reply"),
    [("yes", "such as +91"), ("one moment", "Take your time."), ("no", "I need your phone number")],
)
def test_words_that_are_no_phone_number_are_not_called_a_wrong_one(words, reply):
    asha = all_but("phone_number").says(words).hears(reply, "What's your phone number?")
    assert "look right" not in asha.heard


def test_every_detail_that_was_taken_is_acknowledged():
    Person("onboarding").says("Asha Rao, acme.example").hears("Nice to meet you, Asha. I've noted your website.")
    Person().says("set up my company, our website is acme.example").hears("I've noted your website.")
    all_but("city", "country").says("Pune, India").hears("Thanks, I have your city and country.")


def test_ok_to_the_form_does_not_confirm_the_details():
    asha = confirming().says("no").says("ok").hears("Is it all correct?")
    assert (asha.state, asha.says("ok").state) == ("CONFIRMING", "RESEARCHING")


def test_why_a_detail_is_needed_is_answered_after_it_was_given():
    confirming().says("why do you need my phone?").hears("reach you", "Is it all correct?")


def test_a_hidden_pan_is_not_taken_for_a_name():
    assert Person("onboarding").says("abcpv 1234 d").hears("hidden", "your name").details == {}


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("change city", "city", "Pune"),
        ("the company name is wrong", "company_name", "Acme Tools"),
        ("typo in my last name", "last_name", "Iyer"),
    ],
)
def test_a_detail_that_is_called_wrong_is_asked_for_again(words, name, value):
    asha = confirming()
    before = asha.details
    assert asha.says(words).asking == name
    assert (asha.says(value).details, asha.asking, asha.state) == (before | {name: value}, None, "CONFIRMING")


def test_a_name_that_is_called_wrong_is_asked_for_again():
    asha = confirming().says("my name is wrong").says("Usha Iyer").hears("first name to Usha", "last name to Iyer")
    assert asha.state == "CONFIRMING"


def test_putting_a_detail_off_keeps_its_question_and_refusing_it_gets_the_reason():
    all_but("company_website").says("later").hears("come back", "website?").button("No website yet")
    all_but("phone_number").says("I don't have a phone").hears("reach you")


def test_emptying_the_phone_in_the_form_forgets_one_that_awaits_its_country():
    asha = all_but("phone_number", "country").says("81234 56789").submits("details", phone_number="")
    assert asha.asking == "phone_number"


def test_a_message_in_lower_case_is_read_whole_and_names_get_their_capitals():
    meera = Person("onboarding").says("meera rao here from kaveri looms, mysuru").hears("Nice to meet you, Meera")
    assert meera.details == {
        "first_name": "Meera",
        "last_name": "Rao",
        "company_name": "kaveri looms",
        "city": "Mysuru",
    }


@pytest.mark.parametrize(
    ("name", "stored"), [("last_name", "D'Souza"), ("last_name", "van der Zwaan"), ("city", "Rio de Janeiro")]
)
def test_capitals_go_where_they_belong_and_the_form_can_undo_them(name, stored):
    asha = all_but(name).says(stored.lower())
    assert asha.details[name] == stored
    assert asha.submits("details", **{name: stored.lower()}).details[name] == stored.lower()


def test_a_corrected_phone_is_said_back_before_the_country_is_known():
    all_but("phone_number", "country").says("98450 1234").says("sorry 9845012345").hears("phone number to 9845012345")


def test_a_wish_for_the_profile_is_put_off_until_there_is_one():
    confirming().says("add that we also sell towels").hears("once you see the profile")


def test_a_worry_about_privacy_is_answered():
    confirming().says("do you sell my number?").hears("Only you and our staff")


def test_saying_that_all_is_correct_confirms_the_details_though_the_form_is_open():
    assert confirming().presses("Change something").says("it's all correct").state == "RESEARCHING"


@pytest.mark.parametrize(("asked", "words"), [("company_website", "sharmatraders"), ("email_id", "rohitsharma")])
def test_half_an_address_does_not_respell_the_name_that_it_was_made_from(asked, words):
    rohit = all_but(asked).submits("details", first_name="Rohit", last_name="Sharma", company_name="sharma traders")
    before = rohit.details
    assert (rohit.says(words).details, rohit.asking) == (before, asked)


@pytest.mark.parametrize("words", ["my name is wrong", "naam galat hai"])
def test_a_name_typed_after_calling_it_wrong_is_not_taken_for_the_city(words):
    rohit = all_but("city").says(words).says("Rohit Verma")
    assert (rohit.asking, rohit.details["last_name"], "city" in rohit.details) == ("city", "Verma", False)


@pytest.mark.parametrize(
    ("asked", "words", "reply"),
    [
        ("city", "mumbai and pune", "just one"),
        ("city", "Nashik or Pune", "just one"),
        ("email_id", "neha@example.com and info@example.org", "just one"),
        ("phone_number", "98220 12345 / 98220 54321", "just one"),
        ("company_website", "instagram.com/greenleaf", "the company's own"),
        ("company_name", "wait let me check", "Take your time"),
        ("last_name", "ek min", "Take your time"),
        ("first_name", "founder", "your name"),
    ],
)
def test_what_is_not_quite_an_answer_sets_nothing_and_hears_why(asked, words, reply):
    neha = all_but(asked).says(words).hears(reply)
    assert (neha.asking, asked in neha.details) == (asked, False)


def test_a_stale_form_changes_only_what_was_edited_in_it():
    asha = Person("onboarding", {"first_name": "Asha", "city": "Pune", "country": "IN"}).says("form")
    inputs = lxml.html.fromstring(asha.opens(f"/c/{asha.id}/").text).xpath("//form[@data-form='details']//input")
    shown = {each.name: each.value or "" for each in inputs}
    asha.submits("details", email_id="asha@mail.example", city="Mysuru", website_not_ready=True)

    asha.submits("details", **shown | {"last_name": "Rao", "country": ""})
    assert asha.details == {
        "first_name": "Asha",
        "last_name": "Rao",
        "email_id": "asha@mail.example",
        "city": "Mysuru",
        "website_not_ready": True,
    }
