"""When research finds too little, the person is asked."""

from django.utils.translation import gettext as _

from chat.replies import Reply, postback, quick_replies
from chat.turns import Turn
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
    memory = OnboardingMemory(turn.conversation)
    memory.questions = [each.value for each in QUESTIONS if not found.get(each) and str(each) not in memory.answers]
    if not memory.questions:
        start_drafting(turn, "already interviewed")
        return
    turn.move(State.INTERVIEWING, "too little found")
    turn.acknowledge(_("Let me ask you a few questions instead. You can skip any of them."))


def ask_next_question(turn: Turn) -> Reply:
    memory = OnboardingMemory(turn.conversation)
    choices = [postback(_("Skip"), "skip")]
    if len(memory.questions) > 1:
        choices.append(postback(_("Skip the rest"), "skip_the_rest"))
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
    memory.questions = memory.questions[1:]
    if memory.questions:
        turn.next_step()
    else:
        finish_interview(turn)


def finish_interview(turn: Turn) -> None:
    start_drafting(turn, "interview finished")
