"""Decides who answers a message: the chat itself, another agent, or the agent in charge."""

import re
from typing import Any

from django.utils.translation import gettext as _

from chat import commands
from chat.agents import Action, agent_of, agents
from chat.confirmations import ask_to_confirm
from chat.forms import ChatForm
from chat.intents import Command, read_command, read_confirmation, read_yes_no, requested_agents
from chat.journeys import go_to_agent, is_under_way
from chat.models import Conversation
from chat.reception import choice_of_agents
from chat.turns import Turn

KEEP_GOING = re.compile(
    r"(?:(?:no|ok|okay|sorry|please|let['’]?s)\b\W*)*"
    r"(?:(?:don['’]?t|do not)(?: cancel| start over)?(?: it)?|keep going|carry on|continue|go on|never ?mind)\W*",
    re.I,
)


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


def route_text(turn: Turn, text: str) -> None:
    conversation = turn.conversation
    if conversation.agent and agent_of(turn.conversation).intercept(turn, text):
        turn.memory.confirming = None
        return
    if conversation.taken_by_id:
        commands.wait_for_staff(turn)
        return
    if press_typed_button(turn, text) or answer_confirmation(turn, text):
        return
    turn.memory.confirming = None

    match read_request(conversation, text):
        case Command() as command:
            commands.COMMANDS[command](turn)
        case [agent_id]:
            go_to_agent(turn, agents[agent_id])
        case [] if conversation.agent:
            agent_of(turn.conversation).hear(turn, text)
        case []:
            turn.acknowledge(_("Here is what I can help with."))
        case agent_ids:
            turn.offer(choice_of_agents(_("I can do either. Which would you like first?"), agent_ids))


def read_request(conversation: Conversation, text: str) -> Command | list[str]:
    """The command that the text gives, or the agents that it turns to. With none, it is for the agent in charge."""
    under_way = is_under_way(conversation)
    answering = bool(conversation.agent) and agents[conversation.agent].expects_free_text(conversation)
    triggers = {agent.id: agent.triggers for agent in agents.values()}
    requested = requested_agents(text, triggers, answering=under_way or answering)
    command = read_command(text, answering=answering)
    if command and (conversation.agent or not requested):  # "help me get verified" is a request, at the start
        return command
    return [] if under_way and requested == [conversation.agent] else requested


def route_action(turn: Turn, action: Action, form: ChatForm) -> None:
    if action not in (commands.ACTIONS["confirm"], commands.ACTIONS["keep_going"]):
        turn.memory.confirming = None
    action.handle(turn, form)


def answer_confirmation(turn: Turn, text: str) -> bool:
    asked = turn.memory.confirming
    if not asked:
        return False
    command = Command(asked["command"])
    agreed = read_confirmation(text)
    first_word, _space, rest = text.replace(",", " ").partition(" ")
    if KEEP_GOING.fullmatch(text):
        agreed = False
    elif command in (read_command(text, answering=False), read_command(rest, answering=False)):
        agreed = read_confirmation(first_word) or None  # "yes, cancel it" agrees; "no, cancel it" is unclear
    if agreed is not None:
        (commands.confirm if agreed else commands.keep_going)(turn)
    elif read_yes_no(text):  # "yes, all good" could be about either question, so it answers neither
        turn.acknowledge(_("I want to be sure what you mean."))
        ask_to_confirm(turn, command)
    else:
        return False
    return True


def press_typed_button(turn: Turn, text: str) -> bool:
    conversation = turn.conversation
    button = turn.memory.buttons.get(text.casefold().rstrip(".!"))
    if button is None or not turn.saw_current_step:
        return False
    name, data = button
    action = actions_for(conversation)[name]
    form = action.form(conversation, data)
    if not (is_available(action, conversation) and form.is_valid()):
        return False
    route_action(turn, action, form)
    return True
