"""When research finds too little, the person is asked. `memory` holds the open questions and the answers."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.intents import read_yes_no
from chat.replies import Reply, postback, quick_replies
from chat.turns import Turn
from onboarding import limits
from onboarding.agents.conversation import asides
from onboarding.agents.profile import merging
from onboarding.agents.profile.drafting import start_drafting
from onboarding.agents.profile.wishes import wants_undo
from onboarding.sections import Draft, Section
from onboarding.states import State

QUESTIONS = {
    Section.OVERVIEW: gettext_lazy("In a sentence or two, what does your company do?"),
    Section.PRODUCTS: gettext_lazy("What are your main products or services?"),
    Section.POSITIONING: gettext_lazy("Who is it for, and what sets you apart?"),
    Section.LEADERSHIP: gettext_lazy("Who leads the company? Give their names and roles."),
    Section.CUSTOMERS: gettext_lazy("Which customers or partners would you like to name?"),
}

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


def is_too_little(draft: Draft) -> bool:
    return not draft[Section.OVERVIEW] or sum(bool(draft[section]) for section in QUESTIONS) < 2


def start_interview(turn: Turn, found: Draft) -> None:
    memory = turn.conversation.memory
    answered = memory.setdefault("answers", {})
    memory["questions"] = [each.value for each in QUESTIONS if not found.get(each) and str(each.value) not in answered]
    if not memory["questions"]:
        start_drafting(turn, "already interviewed")
        return
    turn.move(State.INTERVIEWING, "too little found")
    turn.acknowledge(_("Let me ask you a few questions instead. You can skip any of them."))


def ask_next_question(turn: Turn) -> Reply:
    memory = turn.conversation.memory
    choices = [postback(_("Skip"), "skip")]
    if len(memory["questions"]) > 1:
        choices.append(postback(_("Skip the rest"), "skip_the_rest"))
    if memory.get("research_fell_short") and not memory["answers"]:
        choices.append(postback(_("Try the research again"), "research_again"))
    return quick_replies(str(QUESTIONS[memory["questions"][0]]), *choices)


def hear_answer(turn: Turn, text: str) -> None:
    agreed = read_yes_no(text)
    if asides.is_question(text):
        asides.answer_aside(turn, text)
    elif not turn.saw_current_step:
        turn.acknowledge(_("That arrived before this question, so I haven't used it."))
    elif _SKIP_THE_REST.fullmatch(text):
        finish_interview(turn)
    elif agreed is False or _SKIP.fullmatch(text):
        next_question(turn)
    elif wants_undo(text):
        turn.acknowledge(_("You can change any answer once you see the profile."))
    elif agreed or asides.is_small_talk(text) or not any(map(str.isalpha, text)):
        turn.acknowledge(_("Tell me in your own words, or skip this one."))
    else:
        record_answer(turn, text)


def record_answer(turn: Turn, text: str) -> None:
    memory = turn.conversation.memory
    answer = {str(memory["questions"][0]): text}
    try:
        limits.check_change({}, merging.from_answers(answer))
    except limits.SectionTooLarge as error:
        turn.acknowledge(_("That is too much for the profile, so I haven't used it. %s") % error.message)
        return
    memory["answers"] |= answer
    turn.acknowledge(_("Thanks."))
    next_question(turn)


def next_question(turn: Turn) -> None:
    questions = turn.conversation.memory["questions"]
    del questions[0]
    if questions:
        turn.next_step()
    else:
        finish_interview(turn)


def finish_interview(turn: Turn) -> None:
    start_drafting(turn, "interview finished")
