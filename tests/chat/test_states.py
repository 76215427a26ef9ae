import pytest

from chat.agents import agents
from chat.models import Conversation, IllegalTransition, Transition
from chat.turns import open_turn
from tests.dialogue import Person

pytestmark = pytest.mark.django_db


def through_a_turn(conversation):
    with open_turn(conversation.pk) as turn:
        turn.move("COMPLETED", "shortcut")


def through_a_stale_copy(conversation):
    conversation.state = "REPORT_READY"
    agents["bgv"].machine.move(conversation, "COMPLETED", cause="shortcut", actor="test")


def through_a_turns_attribute(conversation):
    with open_turn(conversation.pk) as turn:
        turn.conversation.state = "COMPLETED"


def through_save(conversation):
    conversation.state = "COMPLETED"
    conversation.save()


def through_update(conversation):
    Conversation.objects.update(state="COMPLETED")


def through_create(conversation):
    Conversation.objects.create(visitor=conversation.visitor, agent="bgv", state="COMPLETED")


@pytest.mark.parametrize(
    "attempt",
    [through_a_turn, through_a_stale_copy, through_a_turns_attribute, through_save, through_update, through_create],
)
def test_an_illegal_transition_is_refused_whichever_way_it_is_attempted(attempt):
    asha = Person("bgv")
    with pytest.raises(IllegalTransition):
        attempt(asha.conversation)
    assert asha.looks().state == "PAN_UPLOAD_REQUESTED"
    assert not Transition.objects.filter(target="COMPLETED").exists()


def test_the_admin_cannot_set_a_state(admin_client):
    asha = Person("bgv")
    assert admin_client.post(f"/admin/chat/conversation/{asha.id}/change/", {"state": "COMPLETED"}).status_code == 403


def test_each_transition_is_written_down():
    asha = Person("onboarding").says("cancel").says("yes")
    rows = asha.conversation.transitions.order_by("pk").values_list("source", "target", "actor")
    assert list(rows) == [("", "COLLECTING", "person"), ("COLLECTING", "CANCELLED", "person")]


@pytest.mark.parametrize("agent", agents.values(), ids=agents)
def test_every_state_can_be_reached_and_leads_to_an_end(agent):
    machine = agent.machine

    def reachable_from(state):
        found = {state}
        for _ in machine.states:
            found |= {target for source in found for target in machine.transitions[source]}
        return found

    assert reachable_from(machine.initial) == set(machine.states)
    assert all(reachable_from(state) & set(machine.final) for state in machine.states)
