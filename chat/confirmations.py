"""Asking "are you sure?" before cancelling or starting over."""

from django.utils.translation import gettext as _

from chat.agents import agent_of
from chat.base import Turn
from chat.memory import Confirming
from chat.replies import Reply, postback, quick_replies
from chat.understanding.meanings import Command


def obstacle_to(turn: Turn, command: Command) -> str:
    agent = agent_of(turn.conversation)
    find = agent.cancel_obstacle if command == Command.CANCEL else agent.restart_obstacle
    return find(turn.conversation)


def ask_to_confirm(turn: Turn, command: Command) -> None:
    if obstacle := obstacle_to(turn, command):
        turn.memory.confirming = None
        turn.acknowledge(obstacle)
        return
    question, conversation = _confirmation(turn, command), turn.conversation
    turn.memory.confirming = {"command": command, "after_seq": conversation.last_seq, "text": question.text}
    turn.offer(question)


def _confirmation(turn: Turn, command: Command) -> Reply:
    if command == Command.CANCEL:
        question = " ".join(
            [agent_of(turn.conversation).cancel_warning(turn.conversation), _("Are you sure you want to cancel?")]
        )
        yes = _("Yes, cancel")
    else:
        question, yes = _("Start over from the beginning? You would enter your details again."), _("Yes, start over")
    return quick_replies(question.strip(), postback(yes, "confirm"), postback(_("No, keep going"), "keep_going"))


def terms_have_changed(turn: Turn, asked: Confirming) -> bool:
    """A yes to the old terms must not count, as when a refund is no longer due."""
    return _confirmation(turn, Command(asked["command"])).text != asked.get("text")


def repeat_confirmation(turn: Turn) -> None:
    """After any other reply the question is asked again, so that a "yes" cannot be taken for something else."""
    asked = turn.memory.confirming
    if not asked:
        return
    command = Command(asked["command"])
    if turn.conversation.state in agent_of(turn.conversation).machine.final:
        turn.memory.confirming = None
    elif obstacle_to(turn, command):
        return  # it is not asked again, and a late yes is told why
    elif terms_have_changed(turn, asked):
        ask_to_confirm(turn, command)
    else:
        turn.offer(_confirmation(turn, command))
