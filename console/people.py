"""How staff see who a conversation is with."""

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.models import Conversation


def name_of(conversation: Conversation) -> str:
    if task := getattr(conversation, "task", None):
        name = task.name or task.invited_name or task.reading.get("name")
    else:
        name = " ".join(filter(None, map(conversation.details.get, ["first_name", "last_name"])))
    return name or (_("Erased") if hasattr(conversation, "erasure") else _("Visitor"))


def tone_of(state: str) -> str:
    return {"COMPLETED": "good", "ERROR": "bad", "CANCELLED": ""}.get(state, "info")


def state_label(conversation: Conversation, state: str) -> str:
    """The agent may have been uninstalled since."""
    agent = agents.get(conversation.agent)
    return str(dict(agent.machine.states.choices).get(state, state)) if agent else state
