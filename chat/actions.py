"""The actions that a conversation takes: its agent's, and the chat's own."""

from typing import Any

from chat import commands
from chat.agents import Action, agents
from chat.base import Turn
from chat.forms import ChatForm
from chat.models import Conversation


def actions_for(conversation: Conversation) -> dict[str, Action]:
    own = agents[conversation.agent].actions if conversation.agent else {}
    return {**own, **commands.ACTIONS}


def is_available(action: Action, conversation: Conversation) -> bool:
    return action.states is None or conversation.state in action.states


def current_form(conversation: Conversation, form_id: str, initial: dict[str, Any]) -> ChatForm | None:
    """The form as it should be shown now, or None if this state does not take it."""
    action = actions_for(conversation).get(form_id)
    if action is None or not is_available(action, conversation):
        return None
    form = action.form(conversation, initial=initial)
    form.initial = {**form.current_values(), **initial}
    return form


def is_paused(action: Action, conversation: Conversation) -> bool:
    return conversation.taken_by_id is not None and not action.is_a_right


def run_action(turn: Turn, action: Action, form: ChatForm) -> None:
    if action not in (commands.ACTIONS["confirm"], commands.ACTIONS["keep_going"]):
        turn.memory.confirming = None
    action.handle(turn, form)
