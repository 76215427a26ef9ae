"""A third agent, as small as one can be. docs/agents.md walks through it."""

from django import forms
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from chat.agents import Action, Agent, InWords, Step
from chat.forms import ChatForm
from chat.machine import StateMachine
from chat.models import Conversation
from chat.replies import Reply, buttons, postback
from chat.turns import Turn


class State(models.TextChoices):
    LISTENING = "LISTENING", gettext_lazy("Listening")
    CONFIRMING = "CONFIRMING", gettext_lazy("Ready to send")
    SENT = "SENT", gettext_lazy("Sent")
    CANCELLED = "CANCELLED", gettext_lazy("Cancelled")


class FeedbackForm(ChatForm):
    feedback = forms.CharField()


def write_feedback(turn: Turn, form: FeedbackForm) -> None:
    turn.conversation.details["feedback"] = form.cleaned_data["feedback"]
    turn.move(State.CONFIRMING, "feedback given")


def send_feedback(turn: Turn, form: ChatForm) -> None:
    turn.move(State.SENT, "confirmed")


class FeedbackAgent(Agent):
    id = "feedback"
    name = gettext_lazy("Give feedback")
    description = gettext_lazy("Tell us what we could do better.")
    capabilities = [gettext_lazy("Takes a minute")]
    machine = StateMachine(
        State,
        initial=State.LISTENING,
        transitions={
            State.LISTENING: {State.CONFIRMING, State.CANCELLED},
            State.CONFIRMING: {State.LISTENING, State.SENT, State.CANCELLED},
            State.SENT: set(),
            State.CANCELLED: set(),
        },
        final={State.SENT, State.CANCELLED},
    )
    steps = [Step(gettext_lazy("Write"), {State.LISTENING}), Step(gettext_lazy("Send"), {State.CONFIRMING, State.SENT})]
    actions = {
        "write": Action(
            gettext_lazy("This is my feedback"),
            write_feedback,
            {State.LISTENING},
            FeedbackForm,
            in_words=InWords(words_field="feedback"),
        ),
        "send": Action(
            gettext_lazy("Send it"),
            send_feedback,
            {State.CONFIRMING},
            in_words=InWords(["answer/yes"], is_weighty=True),
        ),
    }

    def start(self, turn: Turn) -> None:
        turn.acknowledge(_("We read every word."))

    def prompt(self, turn: Turn) -> Reply:
        match turn.conversation.state:
            case State.LISTENING:
                return Reply(_("What could we do better?"))
            case State.CONFIRMING:
                return buttons(
                    _("Shall I send that?"), postback(_("Send it"), "send"), postback(_("Rewrite"), "restart")
                )
            case State.SENT:
                return Reply(_("Thank you. Our staff can now read it."))
            case _:
                return Reply(_("Cancelled."))

    def status(self, conversation: Conversation) -> str:
        return _("Your feedback: %s.") % self.stage(conversation)

    def help(self, conversation: Conversation) -> str:
        return _("Write your feedback in one message, then press Send it.")

    def cancel(self, turn: Turn) -> None:
        turn.move(State.CANCELLED, "cancelled")

    def restart(self, turn: Turn) -> None:
        turn.conversation.details.clear()
        if turn.conversation.state == State.CONFIRMING:
            turn.move(State.LISTENING, "started over")
