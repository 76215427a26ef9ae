"""Starting a journey. A conversation holds one, so asking for another leads to another conversation."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from chat.access import owned_by
from chat.agents import Agent, agents
from chat.models import Conversation
from chat.replies import Button, buttons, link
from chat.turns import PERSON, Turn, open_turn
from core.languages import active_language
from core.models.brand import get_brand


@transaction.atomic
def start_conversation(
    visitor: UUID,
    agent: Agent | None = None,
    *,
    details: dict[str, Any] | None = None,
    user_id: int | None = None,
    pk: UUID | None = None,
    language: str = "",
) -> Conversation:
    conversation = Conversation.objects.create(
        pk=pk or uuid4(),
        visitor=visitor,
        user_id=user_id,
        details=details or {},
        language=language or active_language(),
    )
    with open_turn(conversation.pk, PERSON) as turn:
        if agent:
            start_agent(turn, agent)
        else:
            turn.acknowledge(get_brand().welcome or _("Hello, and welcome!"))
    return turn.conversation


def start_agent(turn: Turn, agent: Agent) -> None:
    turn.conversation.agent = agent.id
    turn.move(agent.machine.initial, "started")
    agent.start(turn)


def is_under_way(conversation: Conversation) -> bool:
    return bool(conversation.agent) and conversation.state not in agents[conversation.agent].machine.final


def unfinished_journey(agent: Agent, visitor: UUID | None, user_id: int | None) -> Conversation | None:
    return journeys_with(agent, visitor, user_id).exclude(state__in=agent.machine.final).last()


def journeys_with(agent: Agent, visitor: UUID | None, user_id: int | None) -> QuerySet[Conversation]:
    journeys = owned_by(visitor, user_id).filter(agent=agent.id).order_by("created_at")
    # Someone else may have used this browser.
    return journeys.filter(Q(user=None) | Q(user=user_id)) if user_id else journeys


def links_to_other_journeys(here: Conversation) -> list[Button]:
    """The person's latest with each of the other agents."""
    others = [agent for agent in agents.values() if agent.id != here.agent]
    latest = {agent.name: journeys_with(agent, here.visitor, here.user_id).last() for agent in others}
    return [link(name, there.get_absolute_url(), lasting=True) for name, there in latest.items() if there]


def go_to_agent(turn: Turn, agent: Agent) -> None:
    here = turn.conversation
    if not here.agent:
        start_agent(turn, agent)
    elif here.agent == agent.id and is_under_way(here):
        turn.acknowledge(_("You're in the right place."))
    else:
        switch_conversation(turn, agent)


def switch_conversation(turn: Turn, agent: Agent) -> None:
    here = turn.conversation
    if there := unfinished_journey(agent, here.visitor, here.user_id):
        text = _("You have already started that, so let's pick it up where you left off.")
    else:
        there = start_conversation(here.visitor, agent, user_id=here.user_id)
        text = _("I've opened a new conversation for that. This one stays as it is, so you can come back.")
        turn.memory.opened = [*turn.memory.opened, str(there.pk)]
    reply = buttons(text, link(agent.name, there.get_absolute_url(), lasting=True))
    turn.say(reply.with_payload(switch_to=str(there.pk)))
