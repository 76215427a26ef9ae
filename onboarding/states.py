"""The onboarding journey's states, and the transitions between them."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from chat.agents import Step
from chat.machine import StateMachine


class State(TextChoices):
    COLLECTING = "COLLECTING", _("Your details")
    CONFIRMING = "CONFIRMING", _("Confirm your details")
    RESEARCHING = "RESEARCHING", _("Researching")
    INTERVIEWING = "INTERVIEWING", _("A few questions")
    DRAFTING = "DRAFTING", _("Writing the profile")
    REVIEWING = "REVIEWING", _("Ready to review")
    COMPLETED = "COMPLETED", _("Profile approved")
    CANCELLED = "CANCELLED", _("Cancelled")


# Starting over, correcting which company this is, and cancelling.
_RESTART_OR_CANCEL = {State.COLLECTING, State.CONFIRMING, State.CANCELLED}

MACHINE = StateMachine(
    states=State,
    initial=State.COLLECTING,
    transitions={
        State.COLLECTING: {State.CONFIRMING, State.CANCELLED},
        State.CONFIRMING: {State.RESEARCHING, State.COLLECTING, State.CANCELLED},
        State.RESEARCHING: {State.DRAFTING, State.INTERVIEWING, *_RESTART_OR_CANCEL},
        State.INTERVIEWING: {State.DRAFTING, State.RESEARCHING, *_RESTART_OR_CANCEL},
        State.DRAFTING: {State.REVIEWING, *_RESTART_OR_CANCEL},
        State.REVIEWING: {State.COMPLETED, State.DRAFTING, State.RESEARCHING, *_RESTART_OR_CANCEL},
        State.COMPLETED: {State.REVIEWING, State.DRAFTING, State.RESEARCHING, State.CONFIRMING},
        State.CANCELLED: {State.COMPLETED},  # what was cancelled was a change to an approved profile
    },
    final={State.COMPLETED, State.CANCELLED},
)

TAKING_DETAILS = (State.COLLECTING, State.CONFIRMING)
SHOWING_PROFILE = (State.REVIEWING, State.COMPLETED)
TAKING_SOURCES = (State.INTERVIEWING, *SHOWING_PROFILE)
CONFIRMED = (State.RESEARCHING, State.INTERVIEWING, State.DRAFTING, *SHOWING_PROFILE)

STEPS = [
    Step(_("Your details"), TAKING_DETAILS),
    Step(_("Research"), [State.RESEARCHING, State.INTERVIEWING]),
    Step(_("Your profile"), [State.DRAFTING]),
    Step(_("Review and approve"), SHOWING_PROFILE),
]
