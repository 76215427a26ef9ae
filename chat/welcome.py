"""Starts a conversation from the welcome page, once however often its form is sent."""

from uuid import UUID, uuid4, uuid5

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from chat.access import Caller
from chat.agents import agent_of, agents
from chat.incoming import Incoming, receive_text
from chat.journeys import start_conversation, unfinished_journey
from chat.languages import change_language
from chat.memory import Memory
from chat.models import Conversation, Role
from chat.turns import PERSON, open_turn
from core.languages import active_language


class WelcomeMemory(Memory):
    reopened_by: str = ""  # the tap that last reopened it


def start_from_welcome(visitor: UUID, user_id: int | None, client_id: str, agent: str, text: str) -> Conversation:
    """The conversation's id follows from what was sent, so a second tap finds the conversation of the first."""
    pk = uuid5(visitor, repr([client_id or uuid4(), agent, text]))
    chosen = agents.get(agent)
    try:
        if text:
            return start_with_words(pk, visitor, user_id, text)
        unfinished = unfinished_journey(chosen, visitor, user_id) if chosen else None
        if unfinished and unfinished.pk != pk:
            say_why_reopened(unfinished, pk)
        return unfinished or start_conversation(visitor, chosen, user_id=user_id, pk=pk)
    except IntegrityError:
        return Conversation.objects.get(pk=pk)


def say_why_reopened(conversation: Conversation, tap: UUID) -> None:
    """It goes on in the language of the page that was tapped."""
    language = active_language()
    with open_turn(conversation.pk, PERSON) as turn:
        memory = WelcomeMemory(turn.conversation)
        if memory.reopened_by == str(tap):
            return
        memory.reopened_by = str(tap)
        if language != turn.conversation.language:
            change_language(turn, language)
        text = _("You had not finished this conversation, so I've reopened it instead of starting another.")
        if not agent_of(turn.conversation).restart_obstacle(turn.conversation):
            text += " " + _("To begin afresh, type “start over”.")
        if turn.conversation.taken_by_id or turn.conversation.pending:  # then no prompt follows to carry it
            turn.add_message(role=Role.ASSISTANT, text=text)
        else:
            turn.acknowledge(text)


@transaction.atomic
def start_with_words(pk: UUID, visitor: UUID, user_id: int | None, text: str) -> Conversation:
    """The welcome page has greeted them, so the conversation opens with what they typed there."""
    Conversation.objects.create(pk=pk, visitor=visitor, user_id=user_id)
    return receive_text(pk, Caller(visitor=visitor), Incoming("opening", text)).conversation
