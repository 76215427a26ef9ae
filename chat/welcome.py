"""Starts a conversation from the welcome page, once however often its form is sent."""

from uuid import UUID, uuid4, uuid5

from django.db import IntegrityError, transaction

from chat.access import Caller
from chat.agents import agents
from chat.incoming import Incoming, receive_text
from chat.journeys import start_conversation, unfinished_journey
from chat.models import Conversation


def start_from_welcome(visitor: UUID, user_id: int | None, client_id: str, agent: str, text: str) -> Conversation:
    """The conversation's id follows from what was sent, so a second tap finds the conversation of the first."""
    pk = uuid5(visitor, repr([client_id or uuid4(), agent, text]))
    chosen = agents.get(agent)
    try:
        if text:
            return start_with_words(pk, visitor, user_id, text)
        unfinished = unfinished_journey(chosen, visitor, user_id) if chosen else None
        return unfinished or start_conversation(visitor, chosen, user_id=user_id, pk=pk)
    except IntegrityError:
        return Conversation.objects.get(pk=pk)


@transaction.atomic
def start_with_words(pk: UUID, visitor: UUID, user_id: int | None, text: str) -> Conversation:
    """The welcome page has greeted them, so the conversation opens with what they typed there."""
    Conversation.objects.create(pk=pk, visitor=visitor, user_id=user_id)
    return receive_text(pk, Caller(visitor=visitor), Incoming("opening", text)).conversation
