import pytest

from chat.models import Message
from chat.understanding.meanings import Kind, Meaning
from tests.chat.test_masking import MOBILE_THAT_PASSES_THE_CHECKSUM
from tests.dialogue import Person

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("words", "agent"),
    [
        ("I want BGV", "bgv"),
        ("background check", "bgv"),
        ("verify", "bgv"),
        ("Verification", "bgv"),
        ("I need a background check", "bgv"),
        ("can you help me get verified", "bgv"),
        ("set up my company", "onboarding"),
        ("our background is in logistics", None),
        ("hello", None),
    ],
)
def test_words_start_an_agent_in_the_same_conversation(words, agent):
    asha = Person()
    assert (asha.answer["agent"], asha.state) == (None, None)
    assert asha.says(words).answer["agent"] == agent
    assert asha.details == {}


def test_a_button_starts_an_agent_and_so_does_its_label():
    pressed = Person()
    label = pressed.messages[-1]["buttons"][0]["label"]
    assert pressed.presses(label).state == Person().says(label.upper()).state == "COLLECTING"
    assert pressed.latest[0]["text"] == label


def test_the_transcript_holds_the_words_that_were_pressed():
    asha = Person("onboarding")
    assert asha.presses("Fill in a form").latest[0]["text"] == "Fill in a form instead"
    assert asha.says("cancel").presses("Yes, cancel").latest[0]["text"] == "Yes, cancel"


def test_the_router_asks_when_both_are_asked_for():
    asha = Person().says("I want to onboard my company and get a background check").hears("Which would you like first?")
    assert asha.state is None
    assert len(asha.latest[-1]["buttons"]) == 2


@pytest.mark.parametrize("agent", [None, "onboarding", "bgv"])
def test_help_and_status_work_anywhere_and_offer_the_step_again(agent, settings):
    settings.SUPPORT_EMAIL = "desk@example.com"
    asha = Person(agent)
    step = asha.state, asha.asking
    for command, answer in [("help", "desk@example.com"), ("status", asha.answer["reference"])]:
        asha.says(command).hears(answer)
        assert (asha.state, asha.asking) == step
        assert len(asha.latest) == 3


@pytest.mark.parametrize("agent", ["onboarding", "bgv"])
def test_cancelling_is_confirmed_first(agent):
    asha = Person(agent)
    state = asha.state
    assert asha.says("cancel").hears("Are you sure").says("no").state == state
    assert asha.says("cancel").says("status").says("yes").state == state
    assert asha.says("cancel").says("all good").state == state
    assert asha.says("cancel").says("yes please cancel it").state == "CANCELLED"
    asha.says("cancel").hears("nothing to cancel")


def test_starting_over_forgets_the_details_once_confirmed():
    asha = Person("onboarding").says("Asha Rao").says("start over")
    assert asha.details
    asha.presses("Yes, start over")
    assert (asha.state, asha.asking, asha.details) == ("COLLECTING", "first_name", {})


def test_starting_over_after_the_end_opens_a_new_conversation():
    asha = Person("onboarding").says("cancel").says("yes").says("start over")
    assert asha.state == "CANCELLED"
    assert asha.join(**asha.answer["switch_to"]).state == "COLLECTING"


def test_a_person_leaves_one_journey_for_the_other_and_comes_back():
    asha = Person("onboarding").says("Asha Rao")
    onboarding = {"id": asha.id, "token": asha.token}
    verification = asha.says("I need a background check").answer["switch_to"]
    assert asha.join(**verification).answer["agent"] == "bgv"

    back = asha.says("set up my company").answer["switch_to"]
    assert back["id"] == onboarding["id"]
    assert "token" not in back
    assert asha.join(**onboarding).details == {"first_name": "Asha", "last_name": "Rao"}
    assert asha.says("BGV").answer["switch_to"]["id"] == verification["id"]


def test_a_button_from_an_earlier_step_changes_nothing():
    asha = Person()
    other = asha.messages[-1]["buttons"][1]["label"]
    asha.says("set up my company").presses(other).hears("nothing has changed", "name")
    assert (asha.state, asha.answer.get("switch_to")) == ("COLLECTING", None)


@pytest.mark.parametrize("number", ["ABCPV1234D", "abcpv 1234 d", "2341 2341 2346"])
def test_an_identity_number_is_masked_before_it_is_stored(number):
    asha = Person("bgv").says(f"my number is {number}").hears("hidden")
    assert not asha.conversation.messages.filter(text__icontains=number).exists()


def test_a_yes_typed_in_a_tab_that_never_showed_the_question_cancels_nothing():
    asha = Person("onboarding")
    shown = asha.messages[-1]["seq"]
    assert asha.says("cancel").says("yes", reply_to=shown).hears("Are you sure").state == "COLLECTING"
    assert asha.says("yes").state == "CANCELLED"


def test_the_button_that_confirms_starting_over_cannot_confirm_cancelling():
    assert Person("onboarding").says("start over").says("cancel").presses("Yes, start over").state == "COLLECTING"


def test_no_cancel_it_is_asked_about_again():
    Person("onboarding").says("cancel").says("no, cancel it").hears("Are you sure")


def test_twelve_digits_that_would_ring_are_a_phone_number_only_where_one_is_asked_for():
    number = MOBILE_THAT_PASSES_THE_CHECKSUM
    assert Person("bgv").says(number).latest[0]["text"] == f"XXXX XXXX {number[8:]}"
    assert number in Person("bgv").says(f"call me on {number}").latest[0]["text"]
    assert Person("onboarding").says(number).latest[0]["text"] == number


def test_typing_on_the_welcome_page_gets_one_greeting(client):
    client.post("/start/", {"text": "set up my company"})
    assert list(Message.objects.order_by("seq").values_list("role", flat=True)) == ["user", "assistant"]


@pytest.mark.parametrize("words", ["yes cancel", "yes, cancel it", "ok cancel", "haan"])
def test_cancelling_is_confirmed_in_words(words):
    assert Person("onboarding").says("cancel").says(words).state == "CANCELLED"


@pytest.mark.parametrize("words", ["don't cancel", "no, don't", "keep going", "ok carry on", "never mind"])
def test_cancelling_is_called_off_in_words(words):
    Person("onboarding").says("cancel").says(words).hears("let's carry on", "your name")


@pytest.mark.parametrize("words", ["the second one", "2", "dusra wala"])
def test_an_agent_can_be_chosen_by_its_place_in_the_list(words):
    person = Person().says("hello")
    second = person.latest[-1]["buttons"][1]["data"]["agent"]
    assert person.says(words).answer["agent"] == second


def test_a_likely_meaning_can_be_chosen_by_its_place_only_straight_away(monkeypatch):
    candidates = (Meaning(Kind.TOPIC, "is_bot"), Meaning(Kind.TOPIC, "price"))
    person = Person("onboarding")
    with monkeypatch.context() as patch:  # which words leave the matcher unsure changes with its examples
        patch.setattr("chat.router.understand", lambda *_: [Meaning(Kind.UNSURE, candidates=candidates)])
        person.says("hmm what about that").hears("Is it one of these?")
    assert person.says("the second one").latest[0]["understood"] == ["topic:price"]
    assert person.says("the first one").latest[0]["understood"] != ["topic:is_bot"]
