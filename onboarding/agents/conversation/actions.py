"""What each button and form does, and in which states."""

from django.utils.translation import gettext_lazy as _

from chat.agents import Action
from onboarding import forms
from onboarding.agents.conversation import collecting, corrections, interview
from onboarding.agents.profile import drafting, editor, review
from onboarding.agents.research import steps as research
from onboarding.parsing import Reading
from onboarding.states import SHOWING_PROFILE, TAKING_DETAILS, State

ACTIONS = {
    "details": Action(_("I've filled in the form."), collecting.take_form, TAKING_DETAILS, forms.DetailsForm),
    "open_details": Action(
        _("Show me the form"), lambda turn, form: collecting.offer_details_form(turn), TAKING_DETAILS
    ),
    "no_last_name": Action(
        _("I have only one name"),
        lambda turn, form: collecting.take_reading(turn, Reading(no_last_name=True)),
        [State.COLLECTING],
    ),
    "no_website": Action(
        _("No website yet"),
        lambda turn, form: collecting.take_reading(turn, Reading({"website_not_ready": True})),
        [State.COLLECTING],
    ),
    "confirm_details": Action(
        _("Yes, that's right"),
        lambda turn, form: research.start_research(turn, "details confirmed"),
        [State.CONFIRMING],
    ),
    "research_again": Action(
        _("Try again"),
        lambda turn, form: research.start_research(turn, "research retried"),
        [State.RESEARCHING, State.INTERVIEWING, State.REVIEWING],
    ),
    "interview": Action(
        _("Answer questions instead"), lambda turn, form: research.skip_research(turn), [State.RESEARCHING]
    ),
    "skip": Action(_("Skip"), lambda turn, form: interview.next_question(turn), [State.INTERVIEWING]),
    "skip_the_rest": Action(
        _("Skip the rest"), lambda turn, form: interview.finish_interview(turn), [State.INTERVIEWING]
    ),
    "draft_again": Action(
        _("Try again"),
        lambda turn, form: drafting.start_drafting(turn, "writing retried"),
        [State.DRAFTING],
    ),
    "approve": Action(_("Approve"), review.press_approve, [State.REVIEWING], forms.VersionForm),
    "reject": Action(_("It's not right"), lambda turn, form: review.reject(turn), [State.REVIEWING]),
    "wrong_company": Action(
        _("That's not my company"), lambda turn, form: corrections.correct_company(turn), [State.REVIEWING]
    ),
    "open_section": Action(
        _("Edit a section"),
        lambda turn, form: editor.offer_editor(turn, form.cleaned_data["section"]),
        SHOWING_PROFILE,
        forms.SectionChoiceForm,
    ),
    "section": Action(_("I've edited the section."), review.save_section, SHOWING_PROFILE, forms.SectionForm),
    "leave_editor": Action(_("Leave it as it is"), lambda turn, form: turn.next_step(), SHOWING_PROFILE),
    "shorten": Action(_("Make it brief"), lambda turn, form: review.change(turn, "make it brief"), [State.REVIEWING]),
    "undo": Action(_("Undo"), review.press_undo, [State.REVIEWING], forms.VersionForm),
    "own_contact": Action(_("My phone and email"), review.press_own_contact, [State.REVIEWING], forms.OwnContactForm),
}
