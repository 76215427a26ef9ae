"""The questions that the chat asks itself, whichever agent is in charge."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from chat.agents import agents
from chat.intents import Command
from chat.replies import Reply, buttons, postback, quick_replies

if TYPE_CHECKING:
    from chat.turns import Turn


def reception_prompt() -> Reply:
    return choice_of_agents(_("What would you like to do?"), agents)


def choice_of_agents(question: str, agent_ids: Iterable[str]) -> Reply:
    return buttons(question, *(postback(agents[agent_id].name, "start", agent=agent_id) for agent_id in agent_ids))


def obstacle_to(turn: Turn, command: Command) -> str:
    find = turn.agent.cancel_obstacle if command == Command.CANCEL else turn.agent.restart_obstacle
    return find(turn.conversation)


def ask_to_confirm(turn: Turn, command: Command) -> None:
    if obstacle := obstacle_to(turn, command):
        turn.conversation.memory.pop("confirming", None)
        turn.acknowledge(obstacle)
        return
    question, conversation = _confirmation(turn, command), turn.conversation
    conversation.memory["confirming"] = {"command": command, "after_seq": conversation.last_seq, "text": question.text}
    turn.offer(question)


def _confirmation(turn: Turn, command: Command) -> Reply:
    if command == Command.CANCEL:
        question = " ".join([turn.agent.cancel_warning(turn.conversation), _("Are you sure you want to cancel?")])
        yes = _("Yes, cancel")
    else:
        question, yes = _("Start over from the beginning? You would enter your details again."), _("Yes, start over")
    return quick_replies(question.strip(), postback(yes, "confirm"), postback(_("No, keep going"), "keep_going"))


def terms_have_changed(turn: Turn) -> bool:
    """As when a refund is no longer due. A yes to the old terms must not count."""
    asked = turn.conversation.memory["confirming"]
    return _confirmation(turn, Command(asked["command"])).text != asked.get("text")


def repeat_confirmation(turn: Turn) -> None:
    """We have spoken while waiting for a yes or no. Asking again keeps that "yes" from approving something else."""
    asked = turn.conversation.memory.get("confirming")
    if not asked:
        return
    command = Command(asked["command"])
    if turn.conversation.state in turn.agent.machine.final:
        del turn.conversation.memory["confirming"]
    elif obstacle_to(turn, command):
        return  # it is not asked again, and a late yes is told why
    elif terms_have_changed(turn):
        ask_to_confirm(turn, command)
    else:
        turn.offer(_confirmation(turn, command))
