"""What each button and form does, in which states, and how it is asked for in words."""

from collections.abc import Callable, Collection

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from chat.agents import Action, InWords
from chat.models import Conversation
from chat.turns import Turn
from onboarding import forms
from onboarding.agents.conversation import corrections
from onboarding.agents.conversation.detail_actions import DETAIL_ACTIONS
from onboarding.agents.profile import drafting, review
from onboarding.agents.research import adding, interview, search
from onboarding.agents.research import steps as research
from onboarding.states import CONFIRMED, SHOWING_PROFILE, TAKING_DETAILS, TAKING_SOURCES, State


def button(
    label: StrOrPromise, states: Collection[str], step: Callable[[Turn], None], words: InWords | None = None
) -> Action:
    """An action that carries no data."""
    return Action(label, lambda turn, form: step(turn), states, in_words=words)


def open_words(
    label: StrOrPromise,
    states: Collection[str],
    step: Callable[[Turn, str], None],
    examples: Collection[str],
    ask: StrOrPromise,
) -> Action:
    """An action whose data is the message itself. `ask` is the question for a message that may be something else."""
    words = InWords(examples, asks_for_no_detail, words_field="text", question=lambda conversation: ask)
    return Action(
        label, lambda turn, form: step(turn, form.cleaned_data["text"]), states, forms.WordsForm, False, words
    )


def weighty(question: StrOrPromise, *examples: str) -> InWords:
    return InWords(examples, is_weighty=True, question=lambda conversation: question)


def asks_for_no_detail(conversation: Conversation) -> bool:
    return not conversation.asking


_ANSWERS = ["profile/fact", "detail/person", "detail/company"]  # a leader or a customer may be only a name
_FOR_THE_PROFILE = _("Shall I put that in your profile?")

# The examples of the actions that carry data, or whose words depend on the step, are in `options`.
ACTIONS = {
    **DETAIL_ACTIONS,
    "choose_detail": button(_("Change my details"), CONFIRMED, corrections.offer_details, InWords(["detail/form"])),
    "wrong_company": button(
        _("That's not my company"),
        CONFIRMED,
        corrections.correct_company,
        weighty(_("Have I got the wrong company?"), "profile/wrong_company"),
    ),
    # Of those that a step takes, the first is offered for a message that fits nothing.
    "answer": open_words(
        _("Use it as my answer"), [State.INTERVIEWING], interview.record_answer, _ANSWERS, _FOR_THE_PROFILE
    ),
    "keep_fact": open_words(
        _("Keep it for my profile"),
        [State.RESEARCHING, State.DRAFTING],
        drafting.keep_fact,
        ["profile/fact"],
        _FOR_THE_PROFILE,
    ),
    "change": open_words(
        _("Make that change"),
        CONFIRMED,
        review.change,
        ["profile/change", "profile/reword"],
        _("Is that a change to your profile?"),
    ),
    "add_fact": open_words(
        _("Put it in my profile"), SHOWING_PROFILE, review.add_fact, ["profile/fact"], _FOR_THE_PROFILE
    ),
    "open_source": Action(
        _("Add a PDF, link or text"),
        lambda turn, form: adding.open_source(turn, form.cleaned_data["text"]),
        TAKING_SOURCES,
        forms.OptionalWordsForm,
        in_words=InWords(
            ["profile/source"],
            asks_for_no_detail,
            words_field="text",
            question=lambda conversation: _("Would you like me to read a PDF, a link or your own text?"),
        ),
    ),
    "add_source": Action(_("Here is a source."), adding.add_source, TAKING_SOURCES, forms.SourceForm),
    "leave_source": button(_("Not now"), TAKING_SOURCES, Turn.next_step, InWords(["answer/no"])),
    "research_again": button(
        _("Try again"), [State.RESEARCHING, State.INTERVIEWING, *SHOWING_PROFILE], research.research_again
    ),
    "interview": button(
        _("Answer questions instead"), [State.RESEARCHING], research.skip_research, InWords(["profile/interview"])
    ),
    "use_search": button(
        _("Use the search results"),
        CONFIRMED,
        search.explain_results_are_not_copied,
        InWords(["profile/use_search"], search.has_shown_results),
    ),
    "skip": button(
        _("Skip"),
        [State.INTERVIEWING],
        interview.next_question,
        InWords(["profile/skip", "detail/skip", "answer/no", "answer/dont_know"], asks_for_no_detail),
    ),
    "skip_the_rest": button(
        _("Skip the rest"),
        [State.INTERVIEWING],
        interview.finish_interview,
        weighty(_("Shall I write the profile with what I have?"), "profile/enough", "profile/approve", "command/stop"),
    ),
    "draft_again": button(_("Try again"), [State.DRAFTING], drafting.draft_again),
    "approve": Action(
        _("Approve"),
        review.press_approve,
        [State.REVIEWING],
        forms.VersionForm,
        in_words=weighty(_("Would you like to approve the profile as it is?")),
    ),
    "reject": button(_("It's not right"), SHOWING_PROFILE, review.reject, InWords(["profile/reject", "answer/no"])),
    "open_section": Action(_("Edit a section"), review.open_section, SHOWING_PROFILE, forms.SectionChoiceForm),
    "section": Action(_("I've edited the section."), review.save_section, SHOWING_PROFILE, forms.SectionForm),
    "leave_editor": button(_("Leave it as it is"), CONFIRMED, Turn.next_step),
    "shorten": button(_("Make it brief"), [*TAKING_DETAILS, *CONFIRMED], review.shorten, InWords(["profile/brief"])),
    "lengthen": button(_("Make it more detailed"), CONFIRMED, review.lengthen, InWords(["profile/longer"])),
    "undo": Action(_("Undo"), review.press_undo, SHOWING_PROFILE, forms.VersionForm),
    "own_contact": Action(
        _("My phone and email"),
        review.press_own_contact,
        SHOWING_PROFILE,
        forms.OwnContactForm,
        in_words=InWords(question=lambda conversation: _("Shall I show your own phone and email in the profile?")),
    ),
}
