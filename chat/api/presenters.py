from collections.abc import Iterable
from typing import Any

from django.forms import BoundField, ChoiceField

from chat.access import issue_token
from chat.forms import ChatForm
from chat.incoming import Exchange
from chat.memory import ChatMemory
from chat.models import Conversation, Message


def present_conversation(conversation: Conversation, messages: Iterable[Message]) -> dict[str, Any]:
    return {
        "id": str(conversation.pk),
        "reference": conversation.reference,
        "language": conversation.language,
        "agent": conversation.agent or None,
        "state": conversation.state or None,
        "details": conversation.details,
        "asking": conversation.asking or None,
        "pending": conversation.pending,
        "messages": [message.as_json() for message in messages],
    }


def present_exchange(exchange: Exchange) -> dict[str, Any]:
    answer = present_conversation(exchange.conversation, exchange.messages)
    for message in exchange.messages:
        if other_id := message.payload.get("switch_to"):
            other = Conversation.objects.get(pk=other_id)
            answer["switch_to"] = {"id": other_id, "url": other.get_absolute_url()}
            # One token must not unlock a conversation that began elsewhere, or whose tokens were revoked.
            if other_id in ChatMemory(exchange.conversation).opened and other.token_epoch == 0:
                answer["switch_to"]["token"] = issue_token(other)
    return answer


def present_form(form: ChatForm) -> dict[str, Any]:
    return {"title": str(form.title), "text": form.notice(), "fields": [present_field(field) for field in form]}


def present_field(field: BoundField) -> dict[str, Any]:
    described = {
        "name": field.name,
        "label": str(field.label),
        "type": field.widget_type,
        "required": field.field.required,
        "help_text": str(field.help_text),
        "value": field.value(),
    }
    if isinstance(field.field, ChoiceField):
        described["choices"] = [{"value": value, "label": str(label)} for value, label in field.field.widget.choices]
    return described
