"""What a person can ask for at any step, in words or with a button."""

from collections.abc import Callable

from django import forms
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from chat.agents import Action, agent_of, agents
from chat.confirmations import ask_to_confirm, obstacle_to, terms_have_changed
from chat.forms import ChatForm
from chat.journeys import go_to_agent, is_under_way, links_to_other_journeys, switch_conversation
from chat.languages import LanguageForm, change_language
from chat.replies import buttons, link
from chat.topics import TopicForm, answer_topic
from chat.turns import Turn
from chat.understanding.meanings import Command
from core.operator import get_operator


def give_help(turn: Turn) -> None:
    if turn.conversation.agent:
        guidance = agent_of(turn.conversation).help(turn.conversation)
    else:
        guidance = "\n".join(f"{agent.name}: {agent.description}" for agent in agents.values())
    turn.say(
        "\n\n".join(
            [
                guidance,
                _("At any step you can type status, cancel, start over, or talk to someone."),
                support_contact(turn),
            ]
        )
    )


def ask_for_staff(turn: Turn) -> None:
    wait_for_staff(turn)
    promise = _(
        "I'm an automated assistant, so I've asked our team to join. I can't say how soon they will. "
        "Their reply will appear here, even if you close this page, and we can carry on meanwhile."
    )
    turn.say(promise + " " + support_contact(turn) if get_operator().support_email else promise)


def wait_for_staff(turn: Turn) -> None:
    turn.conversation.waiting_since = turn.conversation.waiting_since or timezone.now()


def support_contact(turn: Turn) -> str:
    operator = get_operator()
    if operator.support_email:
        sentence = _("You can also write to %(email)s and quote %(reference)s.")
    else:
        sentence = _("Your reference is %(reference)s.")
    return sentence % {"email": operator.support_email, "reference": turn.conversation.reference}


def give_status(turn: Turn) -> None:
    here = turn.conversation
    said = [agent_of(here).status(here) if here.agent else _("Nothing has been started in this chat.")]
    said.append(_("Your reference is %(reference)s.") % {"reference": here.reference})
    if links := links_to_other_journeys(here):
        said.append(_("You have another chat with us: open it to see where that stands."))
    elif not here.agent:
        said.append(_("If you began a verification on another device, sign in to see where it stands."))
        links = [link(_("Sign in"), reverse("core:sign-in"), lasting=True)]
    turn.say(buttons(" ".join(said), *links) if links else " ".join(said))


def ask_to_cancel(turn: Turn) -> None:
    if is_under_way(turn.conversation):
        ask_to_confirm(turn, Command.CANCEL)
    else:
        turn.acknowledge(_("There is nothing to cancel."))


def ask_to_restart(turn: Turn) -> None:
    if is_under_way(turn.conversation):
        ask_to_confirm(turn, Command.RESTART)
    elif turn.conversation.agent:
        switch_conversation(turn, agent_of(turn.conversation))


def stop(turn: Turn) -> None:
    if turn.conversation.live_kind:
        turn.stop_work()
        agent_of(turn.conversation).stop(turn)
    else:
        turn.acknowledge(_("There is nothing to stop just now."))


def stop_or_ask_to_cancel(turn: Turn) -> None:
    (stop if turn.conversation.live_kind else ask_to_cancel)(turn)


def confirm(turn: Turn) -> None:
    """A yes counts only for a question that had been shown. In another tab, it may be about something else."""
    asked, agent = turn.memory.confirming, agents.get(turn.conversation.agent)
    if not (agent and asked and turn.saw_reply_after(asked["after_seq"])):
        refuse_stale_button(turn)
        return
    command = Command(asked["command"])
    if obstacle_to(turn, command):
        ask_to_confirm(turn, command)  # which says the obstacle instead
    elif terms_have_changed(turn, asked):
        turn.refuse(_("The terms are different from when I asked, so nothing has changed yet."))
        ask_to_confirm(turn, command)
    else:
        turn.memory.confirming = None
        (agent.cancel if command == Command.CANCEL else agent.restart)(turn)


def keep_going(turn: Turn) -> None:
    turn.memory.confirming = None
    turn.acknowledge(_("All right, let's carry on."))


def refuse_stale_button(turn: Turn) -> None:
    turn.refuse(_("That belongs to another step, so nothing has changed."))


COMMANDS: dict[Command, Callable[[Turn], None]] = {
    Command.HELP: give_help,
    Command.HUMAN: ask_for_staff,
    Command.STATUS: give_status,
    Command.CANCEL: ask_to_cancel,
    Command.RESTART: ask_to_restart,
    Command.STOP: stop_or_ask_to_cancel,
}


class StartForm(ChatForm):
    agent = forms.ChoiceField(choices=lambda: [(agent.id, agent.name) for agent in agents.values()])

    def describe(self) -> StrOrPromise:
        return agents[self.cleaned_data["agent"]].name


ACTIONS = {
    "start": Action(
        gettext_lazy("Start"), lambda turn, form: go_to_agent(turn, agents[form.cleaned_data["agent"]]), form=StartForm
    ),
    "help": Action(gettext_lazy("Help"), lambda turn, form: give_help(turn)),
    "status": Action(gettext_lazy("Status"), lambda turn, form: give_status(turn)),
    "human": Action(gettext_lazy("Talk to a person"), lambda turn, form: ask_for_staff(turn)),
    "topic": Action(
        gettext_lazy("A question"), lambda turn, form: answer_topic(turn, form.cleaned_data["topic"]), form=TopicForm
    ),
    "language": Action(
        gettext_lazy("Language"),
        lambda turn, form: change_language(turn, form.cleaned_data["language"]),
        form=LanguageForm,
        is_a_right=True,
        is_lasting=True,
    ),
    "cancel": Action(gettext_lazy("Cancel"), lambda turn, form: ask_to_cancel(turn)),
    "restart": Action(gettext_lazy("Start over"), lambda turn, form: ask_to_restart(turn)),
    "stop": Action(gettext_lazy("Stop"), lambda turn, form: stop(turn), is_a_right=True),
    "confirm": Action(gettext_lazy("Yes"), lambda turn, form: confirm(turn)),
    "keep_going": Action(gettext_lazy("No, keep going"), lambda turn, form: keep_going(turn)),
}
