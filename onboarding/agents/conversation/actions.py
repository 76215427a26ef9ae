"""What each button and form does, and in which states."""

from collections.abc import Callable, Collection

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from chat.agents import Action
from chat.turns import Turn
from onboarding import forms
from onboarding.agents.conversation import corrections
from onboarding.agents.conversation.detail_actions import DETAIL_ACTIONS
from onboarding.agents.profile import drafting, review
from onboarding.agents.research import interview
from onboarding.agents.research import steps as research
from onboarding.states import SHOWING_PROFILE, State


def button(label: StrOrPromise, states: Collection[str], step: Callable[..., None], *arguments: object) -> Action:
    """An action that carries no data."""
    return Action(label, lambda turn, form: step(turn, *arguments), states)


_MAY_RESEARCH = (State.RESEARCHING, State.INTERVIEWING, State.REVIEWING)

ACTIONS = {
    **DETAIL_ACTIONS,
    "research_again": button(_("Try again"), _MAY_RESEARCH, research.start_research, "research retried"),
    "interview": button(_("Answer questions instead"), [State.RESEARCHING], research.skip_research),
    "skip": button(_("Skip"), [State.INTERVIEWING], interview.next_question),
    "skip_the_rest": button(_("Skip the rest"), [State.INTERVIEWING], interview.finish_interview),
    "draft_again": button(_("Try again"), [State.DRAFTING], drafting.start_drafting, "writing retried"),
    "approve": Action(_("Approve"), review.press_approve, [State.REVIEWING], forms.VersionForm),
    "reject": button(_("It's not right"), [State.REVIEWING], review.reject),
    "wrong_company": button(_("That's not my company"), [State.REVIEWING], corrections.correct_company),
    "open_section": Action(_("Edit a section"), review.open_section, SHOWING_PROFILE, forms.SectionChoiceForm),
    "section": Action(_("I've edited the section."), review.save_section, SHOWING_PROFILE, forms.SectionForm),
    "leave_editor": button(_("Leave it as it is"), SHOWING_PROFILE, Turn.next_step),
    "shorten": button(_("Make it brief"), [State.REVIEWING], review.change, "make it brief"),
    "undo": Action(_("Undo"), review.press_undo, [State.REVIEWING], forms.VersionForm),
    "own_contact": Action(_("My phone and email"), review.press_own_contact, [State.REVIEWING], forms.OwnContactForm),
}
