"""The buttons and forms that give, change and confirm the details."""

from django import forms
from django.utils.translation import gettext_lazy as _

from chat.agents import Action, InWords
from chat.forms import ChatForm
from onboarding.agents.conversation import collecting
from onboarding.agents.research.steps import start_research
from onboarding.details import DETAILS
from onboarding.forms import DetailsForm
from onboarding.parsing import Reading
from onboarding.states import TAKING_DETAILS, State


class DetailChoiceForm(ChatForm):
    detail = forms.ChoiceField(choices=[(name, detail.label) for name, detail in DETAILS.items()])


DETAIL_ACTIONS = {
    "details": Action(_("I've filled in the form."), collecting.save_form, TAKING_DETAILS, DetailsForm),
    "open_details": Action(
        _("Show me the form"),
        lambda turn, form: collecting.offer_details_form(turn),
        TAKING_DETAILS,
        in_words=InWords(["detail/form", "profile/undo"]),
    ),
    "change_detail": Action(
        _("Change a detail"),
        lambda turn, form: collecting.change_detail(turn, form.cleaned_data["detail"]),
        set(State) - {State.CANCELLED},
        DetailChoiceForm,
    ),
    "no_last_name": Action(
        _("I have only one name"),
        lambda turn, form: collecting.save_reading(turn, Reading(no_last_name=True)),
        TAKING_DETAILS,
        in_words=InWords(["detail/no_last_name"]),
    ),
    "no_website": Action(
        _("No website yet"),
        lambda turn, form: collecting.save_reading(turn, Reading({"website_not_ready": True})),
        TAKING_DETAILS,
        in_words=InWords(["detail/no_website"]),
    ),
    "confirm_details": Action(
        _("Yes, that's right"),
        lambda turn, form: start_research(turn, "details confirmed"),
        [State.CONFIRMING],
        in_words=InWords(
            ["answer/yes", "answer/all_correct", "answer/go_on"],
            is_weighty=True,
            question=lambda conversation: _("Are the details all correct, so that I can start the research?"),
        ),
    ),
}
