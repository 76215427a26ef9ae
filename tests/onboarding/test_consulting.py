"""Gemini's second opinion on a message: the real SDK against the stand-in."""

import json

import pytest

from chat.turns import open_turn
from chat.understanding.examples import shipped_examples
from tests.dialogue import Person
from tests.onboarding.founders import confirming, researched, understood

pytestmark = pytest.mark.django_db

ODD = "how tall is a giraffe?"  # the matcher finds nothing for it


@pytest.fixture(autouse=True)
def no_search(settings, google):
    settings.GEMINI_SEARCH = "off"


def asked(google):
    return json.loads(google.requests[-1].json["input"])


def test_gemini_gets_the_options_and_the_facts_but_no_examples(settings, google):
    settings.OPERATOR_NAME = "Sure Hire"
    google.reply({"meanings": ["topic:price"]})
    asha = confirming().says(ODD).waits().hears("nothing to pay", "Is it all correct?")

    material = asked(google)
    assert understood(asha) == ["topic:price"]
    assert (material["operator"], material["language"][:2]) == ("Sure Hire", "en")
    assert "nothing to pay" in material["options"]["topic:price"]["facts"]
    assert ("action:confirm_details" in material["options"], "action:approve" in material["options"]) == (True, False)
    assert not any(line in str(material) for line in shipped_examples()["topic/price"] if len(line) > 30)


@pytest.mark.parametrize("words", ["is this free?", "thanks", "keep it brief", "yes"])
def test_what_is_understood_here_is_not_sent(google, words):
    assert not confirming().says(words).answer["pending"]


def test_nothing_from_a_verification_is_sent(google):
    Person("bgv").says(ODD).waits()
    assert google.requests == []


def test_a_weighty_action_from_gemini_is_only_offered(google, company_site):
    google.reply({"meanings": ["action:approve"]})
    asha = researched(company_site).says(ODD).waits().hears("Would you like to approve")
    assert (asha.state, understood(asha)) == ("REVIEWING", ["action:approve"])
    assert asha.presses("Approve").state == "COMPLETED"


def test_a_doubtful_answer_is_taken_if_gemini_agrees_and_in_the_persons_own_words(google):
    google.reply({"meanings": ["action:answer"], "reply": "We make rockets.", "city": "wibble"})
    asha = researched().says("blorp wibble").waits().hears("main products")
    assert (asha.conversation.memory["answers"], asha.details["city"]) == ({"1": "blorp wibble"}, "Mysuru")


def test_only_one_thing_is_done(google):
    google.reply({"meanings": ["action:skip", "action:research_again"]})
    assert researched().says(ODD).waits().hears("main products").state == "INTERVIEWING"


@pytest.mark.parametrize(
    "proposal",
    [
        {"meanings": ["action:approve", "topic:weather", 7, {}]},
        {"meanings": "topic:price"},
        {"reply": "word " * 200},
        {"reply": "See elsewhere.example for that."},
        {"reply": "It costs 7319 rupees."},
        {"reply": ["Lima"]},
    ],
)
def test_what_the_step_does_not_take_or_the_facts_do_not_hold_is_dropped(google, proposal):
    google.reply(proposal)
    asha = confirming().says(ODD).waits().hears("don't understand")
    assert (asha.state, understood(asha)) == ("CONFIRMING", ["unknown"])


def test_gemini_words_a_brief_answer_that_no_topic_has(google):
    google.reply({"reply": "A profile is free and needs no documents."})
    asha = confirming().says(ODD).waits().hears("free and needs no documents", "Is it all correct?")
    assert asha.button("Talk to a person")


def test_gemini_corrects_a_split_that_was_a_guess(google):
    google.reply({"first_name": "meera", "last_name": "rao", "company_name": "blue tide", "city": "ooty"})
    meera = Person("onboarding").says("meera rao blue tide ooty").waits()
    assert meera.details == {"first_name": "Meera", "last_name": "Rao", "company_name": "blue tide", "city": "Ooty"}


def test_words_that_are_left_beside_a_detail_are_read_too_but_what_was_sure_stands(google):
    google.reply({"first_name": "zorbex", "company_name": "zorbex", "meanings": ["topic:price"]})
    asha = (
        Person("onboarding").says("my name is Asha Rao, zorbex is what pays my bills").waits().hears("nothing to pay")
    )
    assert asha.details == {"first_name": "Asha", "last_name": "Rao", "company_name": "zorbex"}


def test_details_with_no_word_left_over_are_not_sent(google):
    assert not Person("onboarding").says("my name is Asha Rao and my email is asha@mail.example").answer["pending"]


@pytest.mark.parametrize("name", ["onboarding.interpret_details", "onboarding.word_an_answer"])
def test_a_job_that_an_earlier_version_queued_still_answers_its_message(name):
    asha = confirming().says(ODD)
    with open_turn(asha.id) as turn:
        turn.enqueue(name, seq=turn.conversation.pending_seq)
    assert not asha.waits(only=name).hears("Is it all correct?").answer["pending"]
