"""The understanding step, as a person meets it. Each agent's own wordings are tested with that agent."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chat.models import Conversation
from chat.options import COMMANDS
from chat.understanding.encoder import Encoder
from chat.understanding.examples import shipped_examples
from chat.understanding.meanings import Kind, Meaning, Option
from chat.understanding.text import words_of
from chat.understanding.understand import Step, understand
from tests.dialogue import Person
from tests.onboarding.founders import confirming

pytestmark = pytest.mark.django_db
seeded = settings(derandomize=True, max_examples=60, deadline=None)
anywhere = pytest.mark.parametrize("agent", [None, "onboarding", "bgv"])

APPROVE = Option(Meaning(Kind.ACTION, "approve"), ["answer/yes"], is_weighty=True)
DECLINE = Option(Meaning(Kind.ACTION, "decline"), ["answer/no"])
KEEP_GOING = Option(Meaning(Kind.SMALL_TALK, "ruled_out"), ["answer/keep_going"])  # as at every step
CLOSED_QUESTION = Step(lambda: [APPROVE, DECLINE, KEEP_GOING, *COMMANDS])


def understood(person):
    return person.latest[0]["understood"]


def done(text):
    return [each.name for each in understand(text, CLOSED_QUESTION) if not each.is_guess]


@anywhere
@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("help", "help"),
        ("what's my status?", "status"),
        ("hi, status", "status"),
        ("cancle", "cancel"),
        ("Cancel It", "cancel"),
        ("रद्द करो", "cancel"),
        ("can we start over", "restart"),
        ("please restart the bot", "restart"),
        ("STOP", "stop"),
        ("Talk To Someone", "human"),
        ("thats not helping, can i talk to human?", "human"),
        ("I'd like somebody from your staff to ring me", "human"),
    ],
)
def test_a_command_counts_at_any_step(agent, text, command):
    asha = Person(agent).says(text)
    assert (understood(asha), asha.details) == ([f"command:{command}"], {})


@pytest.mark.parametrize(
    "text",
    [
        "cancel nahi karna",
        "I don't want it to stop",
        "what happens if I cancel?",
        "cancel that upload",
        "I hit cancel by mistake",
        "forget it, I found the button",
        "stop, that was the wrong file",
        "I quit my last job in March",
        "cancel my dentist appointment",
        "changed my mind, let's do the check",
    ],
)
def test_speaking_of_ending_does_not_end_the_journey(text):
    asha = Person("bgv")
    state = asha.state
    assert asha.says(text).state == state
    assert "Are you sure" not in asha.heard


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("I own a nursery and want it on your platform", "onboarding"),
        ("my new employer wants me vetted", "bgv"),
        ("mujhe bgv karwana hai", "bgv"),
        ("bckgrnd chk", "bgv"),
    ],
)
def test_an_opening_message_need_not_name_its_agent(text, agent):
    assert Person().says(text).answer["agent"] == agent


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("I want to verify my maid", "topic:verify_others"),
        ("how much is a background check?", "topic:price"),
        ("status of my verification?", "command:status"),
        ("can you check the football score", "unknown"),
    ],
)
def test_a_question_starts_no_journey(text, meaning):
    asha = Person().says(text)
    assert (understood(asha), asha.state) == ([meaning], None)


def test_a_question_about_status_leads_to_the_journey_that_it_may_be_about():
    assert Person().says("status of my verification?").link("Sign in")
    asha = Person("onboarding")
    verification = asha.says("I need a background check").answer["switch_to"]["id"]
    assert verification in asha.says("status of my verification?").hears("another chat").link("Background")
    assert Conversation.objects.count() == 3


@pytest.mark.parametrize("text", ["both please", "I need a background check. Also set up my company."])
def test_asking_for_both_agents_starts_neither(text):
    assert Person().says(text).hears("Which would you like first?").state is None


def test_a_message_can_ask_two_things():
    asha = Person("bgv").says("How much does it cost? And how long will it take?")
    assert understood(asha) == ["topic:price", "topic:turnaround"]


@anywhere
def test_when_nothing_fits_the_chat_says_so_and_offers_a_person(agent):
    asha = Person(agent).says("who won the cricket match yesterday?").hears("can't answer")
    assert (understood(asha), asha.details) == (["unknown"], {})
    assert asha.presses("Talk to a person").conversation.waiting_since


def test_a_plain_answer_never_reaches_the_encoder(monkeypatch):
    asha = Person("onboarding")
    monkeypatch.setattr(Encoder, "encode", lambda *arguments: pytest.fail("The encoder ran."))
    assert asha.says("Asha Rao").says("9876543210").says("asha@example.com").details["email_id"] == "asha@example.com"


@pytest.mark.parametrize("text", ["yes", "yesss", "haan ji", "that's right", "yes it is", "👍"])
def test_a_plain_yes_needs_no_second_button(text):
    assert done(text) == ["approve"]


@pytest.mark.parametrize("text", ["no", "nahi", "not correct", "absolutely not", "no thanks", "nahi ye galat hai"])
def test_a_plain_no_is_one(text):
    assert done(text) == ["decline"]


@pytest.mark.parametrize(
    "text",
    ["", "yes but fix the phone", "yes?", "yes no", "not sure", "ok wait", "Pune", "Yes please. Talk to a human."],
)
def test_a_doubtful_yes_does_nothing_weighty(text):
    assert "approve" not in done(text)


def test_no_wording_is_an_example_of_both_a_label_and_its_opposite():
    worded = {label: {tuple(words_of(text)) for text in texts} for label, texts in shipped_examples().items()}
    assert {label: both for label, texts in worded.items() if (both := texts & worded.get(f"not {label}", set()))} == {}


@seeded
@given(
    st.sampled_from(["don't", "do not", "please dont", "never", "I don't want to", "no need to", "I won't"]),
    st.sampled_from(["cancel", "stop", "quit", "abort", "start over", "approve", "accept", "confirm"]),
    st.sampled_from(["", "it", "this please", "my verification", "the whole thing"]),
)
def test_a_negated_order_is_not_carried_out(negation, verb, thing):
    denied = {"approve"} if verb in ("approve", "accept", "confirm") else {"approve", "cancel", "stop", "restart"}
    assert denied.isdisjoint(done(f"{negation} {verb} {thing}"))


@seeded
@given(
    st.sampled_from(["yes please go ahead", "no not this one", "get me a real person", "i want to cancel this thing"]),
    st.sampled_from([str.upper, str.title]),
    st.sampled_from([" ", "  ", "\t"]),
)
def test_case_and_spacing_change_nothing(text, recase, space):
    assert done(space + recase(text).replace(" ", space)) == done(text)


@seeded
@given(st.text())
def test_any_text_gets_a_meaning_that_the_step_accepts(text):
    accepted = {"unknown", "unsure", "small_talk", *(str(option.meaning) for option in CLOSED_QUESTION.options())}
    meanings = {str(each) for each in understand(text, CLOSED_QUESTION)}
    assert meanings
    assert meanings <= accepted


@pytest.mark.parametrize("words", ["ok", "okay got it", "theek hai"])
def test_an_acknowledgement_confirms_no_cancellation(words):
    asha = Person("onboarding").says("cancel").says(words).hears("Are you sure")
    assert (asha.state, asha.says("yes").state) == ("COLLECTING", "CANCELLED")


def test_an_ok_to_the_answer_to_a_question_is_no_yes_to_the_step():
    asha = confirming().says("is this free?").says("ok").hears("Are the details all correct")
    assert (asha.state, asha.says("ok").hears("say yes or no").says("yes").state) == ("CONFIRMING", "RESEARCHING")
    assert confirming().says("ok").state == "RESEARCHING"


def test_an_introduction_as_the_first_message_is_offered_a_journey():
    meera = Person().says("I'm Meera Rao from Kaveri Traders")
    assert (meera.state, meera.presses("Set up my company").state) == (None, "COLLECTING")


def test_a_double_charge_is_answered_with_what_reached_us():
    assert Person("bgv").says("money deducted two times").hears("no payment", "second payment").button("Talk to")
