"""What a typed message may mean at the current step. Only these compete for it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from chat.actions import actions_for, is_available, is_paused
from chat.agents import agents
from chat.base import Turn
from chat.journeys import is_under_way
from chat.models import Conversation
from chat.reception import agent_buttons
from chat.topics import topic_options
from chat.understanding.meanings import Command, Kind, Meaning, Option
from chat.understanding.understand import ANSWERS, LANGUAGES, Step
from core.languages import language_names

YES, NO = ("answer/yes",), ("answer/no", "answer/keep_going", "answer/go_on")
COMMANDS = [Option(Meaning(Kind.COMMAND, command), [f"command/{command}"]) for command in Command]
CONFUSED = Option(Meaning(Kind.COMMAND, Command.HELP), ["small_talk/confused"])
SMALL_TALK = [
    Option(Meaning(Kind.SMALL_TALK, name), [f"small_talk/{name}"])
    for name in ("greeting", "thanks", "goodbye", "wait", "later", "remark", "annoyed")
]
# A yes or no to no question is small talk, unless an action takes it.
LOOSE_ANSWERS = {"answer/yes": "yes", "answer/all_correct": "yes", "answer/go_on": "yes"}
LOOSE_ANSWERS |= {"answer/keep_going": "ruled_out", "answer/no": "no", "answer/dont_know": "no"}


def current_step(turn: Turn) -> Step:
    conversation, options = turn.conversation, partial(current_options, turn)
    if conversation.taken_by_id:
        return Step(options)
    offered = turn.memory.buttons if turn.saw_current_step else {}
    buttons = {label: as_meaning(name, data) for label, (name, data) in offered.items()}
    if agent := agents.get(conversation.agent):
        return Step(
            options, buttons, partial(agent.read_plain, conversation), partial(agent.read_details, conversation)
        )
    return Step(options, buttons)


def as_meaning(action: str, data: dict) -> Meaning:
    """What a button means. Some of the chat's own actions are commands, agents or topics."""
    if action in list(Command):
        return Meaning(Kind.COMMAND, action)
    if action in ("start", "topic"):
        return Meaning(Kind.AGENT, data["agent"]) if action == "start" else Meaning(Kind.TOPIC, data["topic"])
    return Meaning(Kind.ACTION, action, data)


def current_options(turn: Turn) -> list[Option]:
    conversation = turn.conversation
    own = [*answers_to_a_guess(turn), *choices_by_position(turn), *action_options(turn)]
    if conversation.agent and not conversation.taken_by_id:
        own += agents[conversation.agent].options(conversation)
    if turn.memory.asked_aside > conversation.step_seq:  # "ok" may only acknowledge the answer to that
        own = [mere_ok(each) for each in own if each.is_weighty and YES[0] in each.examples] + own
    taken = {label for option in own for label in option.examples}
    general = [*COMMANDS, CONFUSED, *agent_options(conversation), *topic_options(), *language_options(), *SMALL_TALK]
    general += [Option(Meaning(Kind.SMALL_TALK, name), [label]) for label, name in LOOSE_ANSWERS.items()]
    return [*own, *(option for option in general if taken.isdisjoint(option.examples))]


def action_options(turn: Turn) -> Iterator[Option]:
    conversation, offered = turn.conversation, turn.memory.offered
    is_asking = "keep_going" in offered or turn.memory.confirming
    for name, action in actions_for(conversation).items():
        words = action.in_words
        if not (words and is_available(action, conversation) and words.when(conversation)):
            continue
        is_the_question = name in offered and not is_asking
        labels = [label for label in words.examples if is_the_question or not label.startswith(ANSWERS)]
        if (labels or words.words_field) and not is_paused(action, conversation):
            meaning = Meaning(Kind.ACTION, name, offered.get(name, {}))
            yield Option(meaning, labels, words.is_weighty, words.words_field)


def answers_to_a_guess(turn: Turn) -> Iterator[Option]:
    """The chat has asked "is this what you want?", with a button for it and one to keep going."""
    offered, confirming = turn.memory.offered, turn.memory.confirming
    if confirming:  # a job may have offered the step again, and a yes that was meant for cancelling must not take it
        offered = {"confirm": {}, "keep_going": {}}
    if turn.conversation.taken_by_id or offered.pop("keep_going", None) is None:
        return
    yield Option(Meaning(Kind.ACTION, "keep_going"), NO)
    if len(offered) == 1 and turn.saw_reply_after(turn.memory.guessed_after):
        labels = [*YES, f"answer/yes_{confirming['command']}"] if confirming else YES
        agreement = Option(as_meaning(*offered.popitem()), labels, is_weighty=True)
        action = actions_for(turn.conversation).get(agreement.meaning.name)
        if confirming or (action and action.in_words and action.in_words.is_weighty):
            yield mere_ok(agreement)
        yield agreement


def choices_by_position(turn: Turn) -> Iterator[Option]:
    """For "the second one", straight after the chat has offered a choice. An action is then only offered."""
    memory, conversation = turn.memory, turn.conversation
    is_current = memory.choices_after > conversation.step_seq and turn.saw_reply_after(memory.choices_after)
    at_reception = () if conversation.agent else [(each["action"], each["data"]) for each in agent_buttons()]
    for position, (action, data) in enumerate(memory.choices if is_current else at_reception, 1):
        meaning = as_meaning(action, data)
        yield Option(replace(meaning, is_guess=meaning.kind == Kind.ACTION), [f"choice/{position}"])


def mere_ok(option: Option) -> Option:
    """For where "okay, got it" may only say that a warning was read, so the chat asks again."""
    return Option(replace(option.meaning, is_guess=True), ["answer/ok"], is_weighty=True)


def language_options() -> list[Option]:
    return [Option(Meaning(Kind.LANGUAGE, code), [f"{LANGUAGES}{code}"]) for code in language_names()]


def agent_options(conversation: Conversation) -> list[Option]:
    """Leaving a journey half-way for another is weighty."""
    options = [
        Option(Meaning(Kind.AGENT, each), [f"agent/{each}"], is_under_way(conversation) and each != conversation.agent)
        for each in agents
    ]
    any_of_them = Meaning(Kind.UNSURE, candidates=tuple(option.meaning for option in options))
    options.append(Option(any_of_them, ["several_agents"]))
    for agent in () if conversation.agent else agents.values():
        options.append(Option(Meaning(Kind.AGENT, agent.id, is_guess=True), agent.hinted_by))
    return options
