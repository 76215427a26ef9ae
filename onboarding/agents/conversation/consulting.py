"""Gemini's second opinion on a message that was not wholly understood. It proposes meanings, and code checks them."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError

from chat import taught
from chat.actions import actions_for
from chat.agents import agent_of, agents
from chat.models import Conversation, Role
from chat.options import current_options, current_step
from chat.replies import buttons, person_button
from chat.router import act_on
from chat.topics import built_in, built_in_answer, topic_title
from chat.turns import SYSTEM, AgentTurn, Turn
from chat.understanding.meanings import Kind, Meaning, Option
from chat.understanding.text import words_of
from chat.understanding.understand import NOT_UNDERSTOOD, SAYS_LITTLE, meaning_of, understand
from chat.waiting import answer_pending, wait_for
from core.languages import in_english
from core.models import Job
from core.operator import get_operator
from onboarding import drafts
from onboarding.agents import input_parser
from onboarding.agents.profile.versions import current_version
from onboarding.details import DETAILS, clean_detail, display_detail
from onboarding.gemini import calls
from onboarding.parsing import Reading
from onboarding.parsing.spelling import respell
from onboarding.parsing.values import is_unknown
from onboarding.states import SHOWING_PROFILE, TAKING_DETAILS

Json = dict[str, Any]

PLAIN_WORDS = 3  # so few are all one answer, however it is stored
MOST_MEANINGS = 3
MOST_WORDS = 70  # with the question that follows, a reply stays under a hundred

_ADDRESS = re.compile(r"://|@|\w\.[a-z]{2}")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def consult(turn: Turn, meanings: Sequence[Meaning]) -> bool:
    if not (calls.is_configured() and (any(map(_is_in_doubt, meanings)) or _has_words_left(turn, meanings))):
        return False
    wait_for(turn, "onboarding.consult_gemini")
    return True


def _is_in_doubt(meaning: Meaning) -> bool:
    """A guess at a weighty action is not, since Gemini's would only be offered too."""
    is_open = meaning.kind == Kind.DETAIL or "text" in meaning.data
    return meaning.kind in (Kind.UNSURE, Kind.UNKNOWN) or (meaning.is_guess and is_open)


def _has_words_left(turn: Turn, meanings: Sequence[Meaning]) -> bool:
    """Whether a message that gave only details also holds a question, or an unusual word that is in none of them."""
    assert turn.message
    words = words_of(turn.message.text)
    if len(words) <= PLAIN_WORDS or any(meaning.kind != Kind.DETAIL for meaning in meanings):
        return False
    details = input_parser.reading_of(meanings).details
    used = {word for name, value in details.items() for word in words_of(display_detail(name, str(value)))}
    left = [word for word in words if word not in used]
    return _takes_details(turn.conversation) and any(word == "?" or is_unknown(word) for word in left)


def consult_gemini(job: Job, seq: int) -> None:
    conversation = Conversation.objects.get(pk=str(job.conversation_id))
    if conversation.pending_seq != seq:
        return
    turn = AgentTurn(conversation, SYSTEM)  # only read, so that no lock is held during the call
    turn.message = conversation.messages.get(seq=seq)
    options = _options_by_name(turn)
    material, schema = _material(turn, options), _schema(conversation, options)
    try:
        result = calls.ask(job, calls.Purpose.PARSE, material, lambda gemini, prompt: gemini.structured(prompt, schema))
    except calls.NoAnswer:
        answer_pending(job, seq)
    else:
        answer_pending(job, seq, partial(_answer, result.data if isinstance(result.data, dict) else {}, material))


def _options_by_name(turn: Turn) -> dict[str, Option]:
    """Options that share an action differ in their labels, which Gemini is given in English."""
    with in_english():
        names = [_name_of(option.meaning) for option in current_options(turn)]
    named = zip(names, current_options(turn), strict=True)
    return {name: option for name, option in named if option.meaning.kind != Kind.DETAIL}


def _name_of(meaning: Meaning) -> str:
    return ":".join(filter(None, [meaning.kind, meaning.name, str(meaning.label)]))


def _takes_details(conversation: Conversation) -> bool:
    return conversation.state in TAKING_DETAILS or bool(conversation.asking)


def _material(turn: Turn, options: dict[str, Option]) -> Json:
    assert turn.message
    conversation = turn.conversation
    prompts = conversation.messages.filter(role=Role.ASSISTANT, seq__lt=turn.message.seq, owner_only=False)
    material = {
        "message": turn.message.text,
        "operator": get_operator().name,
        "language": conversation.language,
        "step": agent_of(conversation).status(conversation),
        "last_said": prompts.exclude(type="document").order_by("seq").values_list("text", flat=True).last(),
        "options": {name: _describe(conversation, option.meaning) for name, option in options.items()},
    }
    if _takes_details(conversation):
        material |= {"asked_for": conversation.asking, "known": conversation.details}
    if conversation.state in SHOWING_PROFILE:
        material["profile"] = drafts.as_text(current_version(conversation).sections)
    return material


def _describe(conversation: Conversation, meaning: Meaning) -> Json | str:
    match meaning.kind:
        case Kind.TOPIC:
            answer = built_in_answer(conversation, meaning.name) if meaning.name in built_in else None
            return {"question": topic_title(meaning.name), "facts": taught.answer(meaning.name, answer).text}
        case Kind.ACTION | Kind.COMMAND:
            return str(meaning.label or actions_for(conversation)[meaning.name].label)
        case Kind.AGENT:
            return str(agents[meaning.name].name)
    return meaning.name


def _schema(conversation: Conversation, options: dict[str, Option]) -> Json:
    texts = ["reply", *(DETAILS if _takes_details(conversation) else ())]
    meanings = {"type": "array", "items": {"type": "string", "enum": list(options)}}
    properties = {"meanings": meanings} | {name: {"type": "string"} for name in texts}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _answer(proposed: Json, material: Json, turn: Turn, text: str) -> None:
    """The step may have changed during the call, so the proposal is checked against the present one."""
    local = understand(text, current_step(turn))
    if turn.conversation.taken_by_id:
        act_on(turn, local)
        return
    meanings = _checked_meanings(proposed.get("meanings"), _options_by_name(turn), text)
    if details := _checked_details(proposed, turn.conversation, text, local):
        others = [each for each in meanings or local if each.kind not in (Kind.DETAIL, Kind.ACTION, *SAYS_LITTLE)]
        act_on(turn, [*details, *others])
    elif not meanings and (reply := _checked_reply(proposed.get("reply"), material)):
        turn.record_meanings([NOT_UNDERSTOOD])  # no topic has this answer, so staff may want to add one
        turn.say(buttons(reply, person_button()))
    else:
        act_on(turn, meanings or local)


def _checked_meanings(names: object, options: dict[str, Option], text: str) -> list[Meaning]:
    """At most one thing is done. Words enter the profile unasked only if they are nothing else."""
    named = dict.fromkeys(map(str, names)) if isinstance(names, list) else {}
    chosen = [options[name] for name in named if name in options][:MOST_MEANINGS]
    acts = [each for each in chosen if each.meaning.kind in (Kind.ACTION, Kind.COMMAND, Kind.AGENT)]
    return [
        meaning_of(each, text, is_guess=each.is_weighty or bool(each.words_field and len(chosen) > 1))
        for each in chosen
        if each not in acts[1:]
    ]


def _checked_details(proposed: Json, conversation: Conversation, text: str, local: list[Meaning]) -> list[Meaning]:
    """What the parser was sure of stands. Gemini may add to that, and its values replace the guesses."""
    found = [meaning for meaning in local if meaning.kind == Kind.DETAIL]
    reading = input_parser.reading_of(found)
    sure = reading.details
    added: dict[str, str | bool] = {}
    for name in reversed(DETAILS) if _takes_details(conversation) else ():  # a phone number may need the country
        value = proposed.get(name)
        if name not in sure and isinstance(value, str) and is_written_in(text, name, value):
            with suppress(ValidationError):
                added[name] = clean_detail(name, value, str((conversation.details | sure | added).get("country", "")))
    if not added:
        return [] if all(meaning.is_guess for meaning in found) else found
    problems = {name: advice for name, advice in reading.problems.items() if name not in added}
    return input_parser.as_meanings(Reading(sure | added, problems, reading.national_phone, reading.no_last_name))


def is_written_in(text: str, name: str, value: str) -> bool:
    """Whether the value stands in the text as whole words, typed or dictated, and not inside an email address."""
    typed = respell(text).casefold().split()
    if name != "email_id":
        typed = [word for word in typed if "@" not in word.lstrip("@")]
    wanted = " ".join(value.casefold().split())
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", " ".join(typed)))


def _checked_reply(reply: object, material: Json) -> str:
    """Brief, with no address, and with no figure but those that we gave."""
    words = reply.split() if isinstance(reply, str) else []
    text, facts = " ".join(words), json.dumps([material["options"], material.get("profile")], ensure_ascii=False)
    is_grounded = set(_FIGURE.findall(text)) <= set(_FIGURE.findall(facts)) and not _ADDRESS.search(text)
    return text if is_grounded and len(words) <= MOST_WORDS else ""
