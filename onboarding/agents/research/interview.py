"""The person is asked about each important section that research has left empty."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.replies import Reply, postback, quick_replies
from chat.turns import Turn
from chat.understanding.text import words_of
from onboarding import limits
from onboarding.agents.profile import merging
from onboarding.agents.profile.drafting import start_drafting
from onboarding.memory import OnboardingMemory
from onboarding.questions import QUESTIONS
from onboarding.sections import Draft, Section
from onboarding.states import State


def is_too_little(draft: Draft) -> bool:
    return not draft[Section.OVERVIEW] or sum(bool(draft[section]) for section in QUESTIONS) < 2


def start_interview(turn: Turn, found: Draft) -> None:
    """With nothing to ask, the profile is written. A question comes twice only if there is too little without it."""
    memory, is_thin = OnboardingMemory(turn.conversation), is_too_little(found)
    done = {*map(int, memory.answers), *(() if is_thin else memory.asked)}
    memory.questions = [each.value for each in QUESTIONS if not found.get(each) and each not in done]
    if not memory.questions:
        start_drafting(turn, "nothing to ask")
        return
    turn.move(State.INTERVIEWING, "too little found" if is_thin else "sections still empty")
    if is_thin:
        turn.acknowledge(_("Let me ask you a few questions instead. You can skip any of them, or add a brochure."))
    else:
        lead = ngettext(
            "Before I write your profile, I have %d question on what I couldn't find. You can skip it.",
            "Before I write your profile, I have %d questions on what I couldn't find. You can skip any of them.",
            len(memory.questions),
        )
        turn.acknowledge(lead % len(memory.questions))


def ask_next_question(turn: Turn) -> Reply:
    memory = OnboardingMemory(turn.conversation)
    choices = [postback(_("Skip"), "skip")]
    if len(memory.questions) > 1:
        choices.append(postback(_("Skip the rest"), "skip_the_rest"))
    choices.append(postback(_("Add a PDF, link or text"), "open_source"))
    if memory.research_fell_short and not memory.answers:
        choices.append(postback(_("Try the research again"), "research_again"))
    if statement := _statement_taken_for_a_question(turn):
        choices.insert(0, postback(_("Use my last message as the answer"), "answer", text=statement))
    return quick_replies(str(QUESTIONS[Section(memory.questions[0])]), *choices)


def _statement_taken_for_a_question(turn: Turn) -> str:
    """A firm that handles refunds must be able to say so."""
    if not turn.message or "?" in turn.message.text:
        return ""
    understood = turn.message.payload.get("understood", ())
    return turn.message.text if understood and all(each.startswith("topic:") for each in understood) else ""


def record_answer(turn: Turn, text: str) -> None:
    memory = OnboardingMemory(turn.conversation)
    if words_of(text) in map(words_of, memory.answers.values()):  # sent twice, as on a slow connection
        turn.refuse(_("I have that answer already."))
        return
    try:
        limits.check_lines([claim.text for claim in merging.claims_in(text)])
    except limits.SectionTooLarge as error:
        turn.acknowledge(_("That is too much for the profile, so I haven't used it. %s") % error.message)
        return
    memory.answers = {**memory.answers, str(memory.questions[0]): text}
    turn.acknowledge(_("Thanks."))
    next_question(turn)


def next_question(turn: Turn) -> None:
    memory = OnboardingMemory(turn.conversation)
    memory.asked = sorted({*memory.asked, memory.questions[0]})
    ask_only(turn, memory.questions[1:])


def ask_only(turn: Turn, questions: Sequence[int]) -> None:
    OnboardingMemory(turn.conversation).questions = questions
    if questions:
        turn.next_step()
    else:
        finish_interview(turn)


def finish_interview(turn: Turn) -> None:
    memory = OnboardingMemory(turn.conversation)
    memory.asked = sorted({*memory.asked, *memory.questions})
    start_drafting(turn, "interview finished")
