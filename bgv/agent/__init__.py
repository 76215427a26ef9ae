"""The verification agent: what it says, and which step each button, form or typed message leads to."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from bgv.agent import prompts, summaries, words
from bgv.agent.actions import ACTIONS, awaits_consent, claim_actions
from bgv.agent.masking import hide_birth_date
from bgv.models import Task
from bgv.signals import task_moved
from bgv.states import MACHINE, REPORTED, State
from bgv.steps.details import FROZEN
from bgv.steps.ending import cancel_task, restart_task
from bgv.steps.offer import describe_offer
from bgv.steps.opening import open_task, welcome_candidate
from chat.agents import Agent, Step
from chat.models import Conversation, IllegalTransition, Transition
from chat.offers import Offer
from chat.replies import Fact, Reply
from chat.turns import Turn
from chat.understanding.meanings import Meaning, Option


class VerificationAgent(Agent):
    id = "bgv"
    name = gettext_lazy("Background verification")
    description = gettext_lazy("Have your identity and background checked, and get a report.")
    capabilities = (
        gettext_lazy("Reads your PAN card from a photo"),
        gettext_lazy("Takes payment online"),
        gettext_lazy("Gives you a report to share"),
    )
    icon = "shield"
    stylesheet = "bgv/verification.css"
    scripts = ["bgv/pin-code.js", "bgv/source-picker.js"]
    machine = MACHINE
    steps = (
        Step(gettext_lazy("Identity document"), [State.INIT, State.PAN_UPLOAD_REQUESTED]),
        Step(gettext_lazy("Your details"), [State.PAN_UPLOADED]),
        Step(gettext_lazy("Payment"), [State.AWAITING_PAYMENT]),
        Step(gettext_lazy("Checks"), [State.PAYMENT_COMPLETED, State.VERIFICATION_IN_PROGRESS]),
        Step(gettext_lazy("Report"), REPORTED),
    )

    def __init__(self) -> None:
        self.actions = ACTIONS | claim_actions()

    def offer(self) -> Offer:
        return describe_offer()

    def start(self, turn: Turn) -> None:
        self.mask(turn)
        open_task(turn)

    def mask(self, turn: Turn) -> None:
        hide_birth_date(turn)

    def options(self, conversation: Conversation) -> Sequence[Option]:
        return list(words.options(conversation))

    def read_plain(self, conversation: Conversation, text: str) -> list[Meaning]:
        return words.read_code(conversation, text, alone=True)

    def read_details(self, conversation: Conversation, text: str, answer: str | None) -> list[Meaning]:
        return words.read_code(conversation, text, alone=False)

    def prompt(self, turn: Turn) -> Reply:
        if turn.conversation.state == State.INIT:  # verification may have been set up since
            open_task(turn)
        return prompts.prompt(turn.conversation, words.possible_answer(turn))

    def hint(self, conversation: Conversation) -> str:
        return summaries.hint(conversation)

    def status(self, conversation: Conversation) -> str:
        return summaries.status(conversation)

    def help(self, conversation: Conversation) -> str:
        return summaries.guidance(conversation)

    def stage(self, conversation: Conversation) -> StrOrPromise:
        return _("Document needed") if summaries.awaits_any_id(conversation) else super().stage(conversation)

    def facts(self, conversation: Conversation) -> Sequence[Fact]:
        return summaries.known_facts(conversation.task) if hasattr(conversation, "task") else []

    def cancel_warning(self, conversation: Conversation) -> str:
        return summaries.cancel_warning(conversation.task) if hasattr(conversation, "task") else ""

    def cancel_obstacle(self, conversation: Conversation) -> str:
        is_reported = conversation.state in REPORTED
        return _("The checks are finished, so there is nothing left to cancel.") if is_reported else ""

    def restart_obstacle(self, conversation: Conversation) -> str:
        return str(FROZEN) if conversation.state != State.INIT and conversation.task.is_frozen else ""

    def cancel(self, turn: Turn) -> None:
        cancel_task(turn, "cancelled by the person")

    def restart(self, turn: Turn) -> None:
        if turn.conversation.state == State.INIT:
            open_task(turn)
        else:
            restart_task(turn, "started over")
            turn.acknowledge(_("Your payment still counts.") if turn.conversation.task.is_paid else _("All right."))

    def language_changed(self, turn: Turn) -> None:
        if awaits_consent(turn.conversation):
            welcome_candidate(turn)

    def moved(self, turn: Turn, transition: Transition) -> None:
        """Whatever asked for the move, no check begins without consent and payment."""
        if transition.target == State.PAYMENT_COMPLETED:
            task = turn.conversation.task
            if not (task.is_paid and task.consent and task.is_email_settled) or task.to_collect:
                raise IllegalTransition("Checks need consent, confirmed details and payment.")
        if transition.source == State.ERROR:
            task = turn.conversation.task
            if transition.target == State.VERIFICATION_IN_PROGRESS and task.resume_state != transition.target:
                raise IllegalTransition("The checks have not been ordered.")
            task.resume_state = task.error = ""
            task.save()
        if hasattr(turn.conversation, "task"):
            task_moved.send(Task, turn=turn, task=turn.conversation.task, transition=transition)
