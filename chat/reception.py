"""What the chat asks before an agent is chosen."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.replies import Reply, buttons, postback


def reception_prompt() -> Reply:
    return choice_of_agents(_("What would you like to do?"), agents)


def choice_of_agents(question: str, agent_ids: Iterable[str]) -> Reply:
    return buttons(question, *(postback(agents[agent_id].name, "start", agent=agent_id) for agent_id in agent_ids))
