"""Onboarding's interface to the chat: each state's handler for typed text, and its prompt."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from chat.agents import Agent
from chat.journeys import switch_conversation
from chat.masking import MASKED
from chat.models import Conversation
from chat.replies import Fact, Reply, buttons, postback
from chat.turns import Turn
from onboarding.agents.conversation import collecting, corrections, faq, interview
from onboarding.agents.conversation.actions import ACTIONS
from onboarding.agents.profile import drafting, edit_commands, review, versions
from onboarding.agents.research import steps as research
from onboarding.agents.research.interview import ask_next_question
from onboarding.forms import DetailsForm
from onboarding.memory import OnboardingMemory
from onboarding.states import MACHINE, SHOWING_PROFILE, STEPS, State
from onboarding.triggers import TRIGGERS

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
    triggers = TRIGGERS
    machine = MACHINE
    steps = STEPS
    actions = ACTIONS
    streams = ("research", "profile")
    asks_for_phone = True
    icon = "building"
    stylesheet = "onboarding/profile.css"

    def start(self, turn: Turn) -> None:
        collecting.greet(turn)

    def intercept(self, turn: Turn, text: str) -> bool:
        """ "Why do you need my phone?" reads like a call for help, but has an answer of its own."""
        conversation = turn.conversation
        if self.expects_free_text(conversation) or conversation.taken_by_id or not faq.asks_why_needed(text):
            return False
        faq.answer_question(turn, text)
        return True

    def hear(self, turn: Turn, text: str) -> None:
        state = turn.conversation.state
        if state == State.CANCELLED or MASKED.fullmatch(text):  # a masked PAN must not be taken for a name
            return
        if state not in SHOWING_PROFILE and (rest := edit_commands.without_brevity_request(text)) != text:
            OnboardingMemory(turn.conversation).brief = True
            turn.acknowledge(_("I'll keep the profile brief."))
            if not (text := rest):
                return
        if state == State.COLLECTING:
            collecting.handle_details(turn, text)
        elif state == State.CONFIRMING:
            collecting.handle_confirmation(turn, text)
        elif corrections.handle_correction(turn, text):
            return
        elif state == State.INTERVIEWING:
            interview.handle_answer(turn, text)
        elif state == State.REVIEWING and edit_commands.wants_new_research(text):
            research.start_research(turn, "research retried")
        elif state in SHOWING_PROFILE:
            if not review.handle_review(turn, text):
                faq.answer_question(turn, text)
        elif not turn.conversation.work_id and edit_commands.wants_retry(text):
            retry = research.start_research if state == State.RESEARCHING else drafting.start_drafting
            retry(turn, "retried")
        elif faq.is_question(text):
            turn.acknowledge(faq.standard_answer(turn.conversation, text))

    def prompt(self, turn: Turn) -> Reply:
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

    def expects_free_text(self, conversation: Conversation) -> bool:
        return conversation.state in (State.COLLECTING, State.INTERVIEWING, *SHOWING_PROFILE)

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
