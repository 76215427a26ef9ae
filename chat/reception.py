"""What the chat asks before an agent is chosen."""

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.replies import Reply, buttons, postback


def reception_prompt() -> Reply:
    choices = (postback(agent.name, "start", agent=agent.id) for agent in agents.values())
    return buttons(_("What would you like to do?"), *choices)
