"""Cancel and Start over say what is in their way, instead of asking first."""

import pytest

from chat.agents import agents
from chat.turns import open_turn
from examples.feedback.agent import FeedbackAgent
from tests.dialogue import Person

pytestmark = pytest.mark.django_db


class LockableAgent(FeedbackAgent):
    def cancel_obstacle(self, conversation):
        return "Too late to cancel." if conversation.memory.get("locked") else ""

    def cancel_warning(self, conversation):
        return conversation.memory.get("terms", "")

    def restart_obstacle(self, conversation):
        return "Too late to start over." if conversation.memory.get("locked") else ""


@pytest.fixture
def asha(monkeypatch):
    monkeypatch.setitem(agents, "feedback", LockableAgent())
    return Person("feedback").says("Fewer colours")


def lock(person):
    with open_turn(person.id) as turn:
        turn.conversation.memory["locked"] = True
        turn.acknowledge("Staff have begun to read it.")
    return person.looks()


@pytest.mark.parametrize(("words", "action"), [("cancel", "cancel"), ("start over", "restart")])
def test_an_obstacle_is_said_without_asking(asha, words, action):
    lock(asha)
    assert asha.says(words).heard == asha.submits(action).heard == f"Too late to {words}. Shall I send that?"
    assert asha.submits("confirm").state == "CONFIRMING"


@pytest.mark.parametrize("words", ["cancel", "start over"])
def test_an_obstacle_that_arises_after_the_question_is_the_answer_to_a_yes(asha, words):
    assert lock(asha.says(words)).heard == "Staff have begun to read it. Shall I send that?"
    assert asha.says("yes").hears(f"Too late to {words}").state == "CONFIRMING"


def test_a_yes_to_terms_that_have_changed_without_a_word_is_asked_again(asha):
    asha.says("cancel")
    with open_turn(asha.id) as turn:
        turn.conversation.memory["terms"] = "There is no refund."
    assert asha.says("yes").hears("terms are different", "no refund", "Are you sure").state == "CONFIRMING"
    assert asha.says("yes").state == "CANCELLED"
