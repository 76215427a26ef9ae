"""What the chat asks before an agent is chosen."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.replies import Button, Reply, buttons, postback

other_choices: list[Callable[[], Button]] = []  # from apps that have pages, and no agent


def agent_buttons() -> list[Button]:
    return [postback(agent.name, "start", agent=agent.id) for agent in agents.values()]


def reception_prompt() -> Reply:
    return buttons(_("What would you like to do?"), *agent_buttons(), *(choice() for choice in other_choices))
