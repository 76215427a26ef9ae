"""Understands a typed message, and hands each of its meanings to a handler."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from chat import commands
from chat.actions import actions_for, is_available, run_action
from chat.agents import agent_of, agents
from chat.base import Turn
from chat.confirmations import ask_to_confirm
from chat.journeys import go_to_agent
from chat.languages import change_language, offer_language
from chat.models import MessageType, Role
from chat.options import COMMANDS, current_step
from chat.replies import Button, Reply, buttons, person_button, postback, quick_replies
from chat.small_talk import answer_small_talk, apologise
from chat.topics import answer_topic, topic_title
from chat.understanding.meanings import Command, Kind, Meaning
from chat.understanding.understand import match, understand


def route_text(turn: Turn, text: str) -> None:
    assert turn.message
    agent = agents.get(turn.conversation.agent)
    for each in [agent] if agent else agents.values():  # a first message may be meant for any of them
        each.mask(turn)
    meanings = understand(turn.message.text, current_step(turn))
    if not any(each.kind == Kind.LANGUAGE for each in meanings):
        offer_language(turn, text)
    if not (agent and turn.may_wait and not turn.conversation.taken_by_id and agent.consult(turn, meanings)):
        act_on(turn, meanings)


def is_urgent(text: str) -> bool:
    """Stop and cancel do not wait behind a message that a job is interpreting."""
    return match(text, COMMANDS).name in (Command.STOP, Command.CANCEL)


def act_on(turn: Turn, meanings: Sequence[Meaning]) -> None:
    turn.record_meanings(meanings)
    if language := next((each.name for each in meanings if each.kind == Kind.LANGUAGE), None):
        change_language(turn, language)  # first, so that the rest is answered in it
    if turn.conversation.taken_by_id:  # only the person's rights were among the actions
        meanings = [each for each in meanings if each.kind == Kind.ACTION and not each.is_guess]
        if not meanings:
            commands.wait_for_staff(turn)
    if not any(each.kind == Kind.ACTION for each in meanings):
        turn.memory.confirming = None
    assert turn.message
    turn.memory.asked_aside = turn.message.seq if any(each.kind == Kind.TOPIC for each in meanings) else 0
    turn.memory.choices, turn.memory.choices_after = (), 0
    if details := [each for each in meanings if each.kind == Kind.DETAIL]:
        agent_of(turn.conversation).take_details(turn, details)
    for meaning in sorted(meanings, key=lambda each: each.is_guess):  # an offer must be the last thing said
        (offer_guess if meaning.is_guess else handle)(turn, meaning)
    if meanings and all(each.kind == Kind.TOPIC for each in meanings):
        repeat_guess(turn)


def handle(turn: Turn, meaning: Meaning) -> None:
    match meaning.kind:
        case Kind.ACTION:
            take_action(turn, meaning)
        case Kind.COMMAND:
            commands.COMMANDS[Command(meaning.name)](turn)
        case Kind.AGENT:
            go_to_agent(turn, agents[meaning.name])
        case Kind.TOPIC:
            answer_topic(turn, meaning.name)
        case Kind.SMALL_TALK:
            answer_small_talk(turn, meaning.name)
        case Kind.UNSURE:
            offer_choices(turn, meaning.candidates)
        case Kind.UNKNOWN:
            turn.say(buttons(apologise(turn), person_button()))


def offer_choices(turn: Turn, candidates: Sequence[Meaning]) -> None:
    choices = [button_for(turn, each, asks_first=True) for each in candidates]
    turn.memory.choices = [[button["action"], button["data"]] for button in choices]
    turn.memory.choices_after = turn.conversation.last_seq
    if all(each.kind == Kind.AGENT for each in candidates):
        turn.offer(buttons(_("Which would you like first?"), *choices))
    else:
        turn.say(buttons(_("I'm not sure what you mean. Is it one of these?"), *choices, person_button()))


def repeat_guess(turn: Turn) -> None:
    """A question on the side does not answer "is this what you meant?", so that is asked again."""
    if turn.memory.confirming or "keep_going" not in turn.memory.offered or not turn.saw_current_step:
        return
    asked = turn.conversation.messages.filter(role=Role.ASSISTANT).latest("seq")
    if any(button.get("action") == "keep_going" for button in asked.payload.get("buttons", ())):
        turn.offer(Reply(asked.text, MessageType(asked.type), asked.payload))


def take_action(turn: Turn, meaning: Meaning) -> None:
    conversation = turn.conversation
    action = actions_for(conversation)[meaning.name]
    form, words = action.form(conversation, meaning.data), action.in_words
    if not is_available(action, conversation):
        commands.refuse_stale_button(turn)
    elif words and (words.is_weighty or words.words_field) and not (turn.saw_current_step or action.is_a_right):
        turn.acknowledge(_("That arrived before you could see this step, so I haven't acted on it."))
    elif form.is_valid():
        run_action(turn, action, form)
    else:
        turn.acknowledge(" ".join(str(error) for errors in form.errors.values() for error in errors))


def offer_guess(turn: Turn, meaning: Meaning) -> None:
    if meaning.kind == Kind.DETAIL:  # the agent shows those
        return
    if meaning.name == "confirm" and (asked := turn.memory.confirming):
        turn.acknowledge(_("I want to be sure what you mean."))
        ask_to_confirm(turn, Command(asked["command"]))
        return
    action = actions_for(turn.conversation).get(meaning.name) if meaning.kind == Kind.ACTION else None
    question = action.in_words.question(turn.conversation) if action and action.in_words else ""
    if [meaning.name, meaning.data] in turn.memory.buttons.values() and "keep_going" in turn.memory.offered:
        turn.acknowledge(_("I want to be sure what you mean, so please say yes or no."))
    turn.memory.confirming, turn.memory.guessed_after = None, turn.conversation.last_seq
    choices = button_for(turn, meaning), postback(_("No, keep going"), "keep_going")
    turn.offer(quick_replies(str(question or _("Is this what you would like?")), *choices))


def button_for(turn: Turn, meaning: Meaning, *, asks_first: bool = False) -> Button:
    """A weighty button that stands without its question shows the question when it is pressed."""
    if meaning.kind == Kind.AGENT:
        return postback(agents[meaning.name].name, "start", agent=meaning.name)
    if meaning.kind == Kind.TOPIC:
        return postback(topic_title(meaning.name), "topic", topic=meaning.name)
    action = actions_for(turn.conversation)[meaning.name]  # each command has an action of its name
    words = action.in_words
    label = meaning.label or (words and words.button) or action.label
    question = words.question(turn.conversation) if asks_first and words and words.is_weighty else ""
    return postback(label, meaning.name, confirm=question, **meaning.data)
