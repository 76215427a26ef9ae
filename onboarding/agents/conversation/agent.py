"""Onboarding's interface to the chat: what each state takes, and its prompt."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from chat.agents import Agent
from chat.journeys import switch_conversation
from chat.models import Conversation
from chat.offers import Offer
from chat.replies import Fact, Reply, buttons, postback
from chat.turns import Turn
from chat.understanding.meanings import Meaning, Option
from onboarding.agents import input_parser
from onboarding.agents.conversation import collecting, consulting, corrections
from onboarding.agents.conversation.actions import ACTIONS
from onboarding.agents.conversation.options import later_options
from onboarding.agents.profile import drafting, review, versions
from onboarding.agents.research import adding
from onboarding.agents.research import steps as research
from onboarding.agents.research.interview import ask_next_question
from onboarding.forms import DetailsForm
from onboarding.memory import OnboardingMemory
from onboarding.parsing.lexicon import load_chat_words, load_lexicon
from onboarding.states import CONFIRMED, MACHINE, STEPS, TAKING_DETAILS, State
from onboarding.website import load_matchers

PROMPTS = {
    State.COLLECTING: collecting.ask_for_next_detail,
    State.CONFIRMING: collecting.ask_to_confirm_details,
    State.RESEARCHING: research.report_progress,
    State.INTERVIEWING: ask_next_question,
    State.DRAFTING: drafting.report_progress,
    State.REVIEWING: review.ask_for_verdict,
    State.COMPLETED: review.offer_approved_profile,
}
STATUS = {
    State.COLLECTING: gettext_lazy("I'm collecting your details."),
    State.CONFIRMING: gettext_lazy("I have your details. Once you confirm them, the rest takes a minute or two."),
    State.RESEARCHING: gettext_lazy("Your details are confirmed, and we're at the research."),
    State.INTERVIEWING: gettext_lazy("I'm asking a few questions about your company."),
    State.DRAFTING: gettext_lazy("The research is done, and your profile comes next."),
    State.REVIEWING: gettext_lazy("Your profile is waiting for your review."),
    State.COMPLETED: gettext_lazy("Your profile is approved."),
    State.CANCELLED: gettext_lazy("This onboarding was cancelled."),
}
_WAIT = gettext_lazy("You can press Stop, or close this page and come back: the work carries on.")
_CHANGE = gettext_lazy("Tell me what to change, such as “remove the awards”, or edit a section. Type undo to go back.")
HELP = {
    State.COLLECTING: gettext_lazy("Give your details one at a time or all at once. Type form to use a form."),
    State.CONFIRMING: gettext_lazy("Say yes if the details are right, or correct one, such as “my city is Pune”."),
    State.RESEARCHING: _WAIT,
    State.INTERVIEWING: gettext_lazy("Answer in your own words, as you'd like the profile to read, or type skip."),
    State.DRAFTING: _WAIT,
    State.REVIEWING: _CHANGE,
    State.COMPLETED: _CHANGE,
    State.CANCELLED: gettext_lazy("Type start over to set up a company in a new conversation."),
}


class ConversationAgent(Agent):
    id = "onboarding"
    name = gettext_lazy("Set up my company")
    description = gettext_lazy("Give a few details and get a company profile, with a source for every claim.")
    capabilities = [
        gettext_lazy("Reads your website for you"),
        gettext_lazy("Writes a nine-section profile"),
        gettext_lazy("Downloads as PDF, Markdown or JSON"),
    ]
    machine = MACHINE
    steps = STEPS
    actions = ACTIONS
    hinted_by = ("detail/sentence",)  # "I'm Meera Rao from Kaveri Traders"
    streams = ("research", "profile")
    asks_for_phone = True
    icon = "building"
    stylesheet = "onboarding/profile.css"

    def prepare(self) -> None:
        load_lexicon()
        load_chat_words()
        load_matchers()

    def offer(self) -> Offer:
        return Offer([(_("Price"), _("Free")), (_("Ready in"), _("A few minutes"))])

    def start(self, turn: Turn) -> None:
        collecting.greet(turn)

    def options(self, conversation: Conversation) -> Sequence[Option]:
        if conversation.state in TAKING_DETAILS:
            return collecting.detail_options(conversation)
        return list(later_options(conversation)) if conversation.state in CONFIRMED else []

    def read_plain(self, conversation: Conversation, text: str) -> list[Meaning]:
        if conversation.state in TAKING_DETAILS:
            return input_parser.read_plain(conversation, text)
        if conversation.state not in CONFIRMED:
            return []
        return adding.read_plain(conversation, text) or corrections.read_plain(conversation, text)

    def read_details(self, conversation: Conversation, text: str, answer: str | None) -> list[Meaning]:
        if conversation.state in TAKING_DETAILS:
            return input_parser.read_details(conversation, text, answer)
        return corrections.read_correction(conversation, text, answer) if conversation.state in CONFIRMED else []

    def take_details(self, turn: Turn, details: Sequence[Meaning]) -> None:
        take = collecting.take_details if turn.conversation.state in TAKING_DETAILS else corrections.take_correction
        take(turn, details)

    def consult(self, turn: Turn, meanings: Sequence[Meaning]) -> bool:
        return consulting.consult(turn, meanings)

    def hint(self, conversation: Conversation) -> str:
        if conversation.state == State.INTERVIEWING:
            return _("Tell me in your own words, or skip this one.")
        return collecting.hint(conversation) if conversation.state in TAKING_DETAILS else ""

    def prompt(self, turn: Turn) -> Reply:
        if turn.conversation.state in CONFIRMED:
            turn.conversation.asking = ""  # the step's own question replaces one about a detail
        if reading := adding.report_reading(turn):
            return reading
        if prompt := PROMPTS.get(State(turn.conversation.state)):
            return prompt(turn)
        return buttons(_("You can start again whenever you like."), postback(_("Start again"), "restart"))

    def status(self, conversation: Conversation) -> str:
        return str(STATUS[State(conversation.state)])

    def help(self, conversation: Conversation) -> str:
        return str(HELP[State(conversation.state)])

    def stop(self, turn: Turn) -> None:
        turn.say(_("Stopped."))
        drafting.return_to_review_if_revising(turn)

    def cancel(self, turn: Turn) -> None:
        turn.move(State.CANCELLED, "cancelled")
        if versions.approved_version(turn.conversation):
            versions.return_to_approved(turn)
        else:
            turn.acknowledge(_("I've cancelled this onboarding."))

    def cancel_warning(self, conversation: Conversation) -> str:
        if versions.approved_version(conversation):
            return _("The profile that you approved will stay as it is.")
        if conversation.state == State.REVIEWING:
            return _("That would end the onboarding with no profile. To take back only a change, type undo.")
        return ""

    def restart(self, turn: Turn) -> None:
        conversation = turn.conversation
        if versions.approved_version(conversation):
            self.cancel(turn)
            switch_conversation(turn, self)
            return
        conversation.details.clear()
        OnboardingMemory(conversation).clear()
        versions.clear_current_version(conversation)
        turn.begin(State.COLLECTING, "started over")
        turn.acknowledge(_("Let's start again."))

    def clean_details(self, details: dict[str, Any]) -> dict[str, Any]:
        form = DetailsForm(Conversation(), details)
        unknown = {name: [ValidationError(_("There is no such detail."))] for name in details.keys() - form.fields}
        if errors := form.errors.as_data() | unknown:
            raise ValidationError(errors)
        return form.given

    def facts(self, conversation: Conversation) -> Sequence[Fact]:
        return collecting.known_facts(conversation)

    def title(self, conversation: Conversation) -> StrOrPromise:
        return conversation.details.get("company_name") or self.name
