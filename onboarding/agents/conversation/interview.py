"""Reads a message typed during the interview: an answer, a skip or a question."""

import re

from django.utils.translation import gettext as _

from chat.intents import read_yes_no
from chat.turns import Turn
from onboarding.agents.conversation import faq
from onboarding.agents.profile.edit_commands import wants_undo
from onboarding.agents.research.interview import finish_interview, next_question, record_answer

_SKIP = re.compile(
    r"(?:please )?(?:skip(?: (?:it|this|that)(?: one| question)?)?|pass|next|n/?a|(?:none|nothing|not)(?: yet)?"
    r"|not sure|(?:i )?(?:don['’]?t|do not) know|idk|no idea|pata nahi)(?: please)?[.!]*",
    re.I,
)
_SKIP_THE_REST = re.compile(
    r"(?:(?:ok|okay|no|bas)\W+)?(?:skip (?:all|them all|everything|the rest)|that(?:['’]?s| is) (?:all|it|enough)"
    r"|enough|(?:i['’]?m |i am |all )?done|finish(?:ed)?|approved?|no more(?: questions)?|bas|ho gaya|itna hi)[.!]*",
    re.I,
)


def handle_answer(turn: Turn, text: str) -> None:
    agreed = read_yes_no(text)
    if faq.is_question(text):
        faq.answer_question(turn, text)
    elif not turn.saw_current_step:
        turn.acknowledge(_("That arrived before this question, so I haven't used it."))
    elif _SKIP_THE_REST.fullmatch(text):
        finish_interview(turn)
    elif agreed is False or _SKIP.fullmatch(text):
        next_question(turn)
    elif wants_undo(text):
        turn.acknowledge(_("You can change any answer once you see the profile."))
    elif agreed or faq.is_small_talk(text) or not any(map(str.isalpha, text)):
        turn.acknowledge(_("Tell me in your own words, or skip this one."))
    else:
        record_answer(turn, text)
