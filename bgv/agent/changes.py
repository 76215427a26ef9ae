"""Going back to a detail or a claim that was given earlier."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from bgv.models import Task
from bgv.models.slots import Slot
from bgv.states import REPORTED, State
from bgv.steps import details
from chat.forms import ChatForm
from chat.replies import buttons, person_button, postback, quick_replies
from chat.turns import Turn

CHANGEABLE = (State.PAN_UPLOADED, State.AWAITING_PAYMENT)


def given_details(task: Task) -> dict[str, str]:
    """The details that can be changed, as the label of a button for each step."""
    if not task.has_identity:
        return {}
    identity = _("Change name, PAN or email") if task.pan else _("Change name or email")
    # Of the slots that were left empty, only the first can be filled in next.
    slots = [
        slot
        for slot in task.slots
        if slot.key in task.claims and (slot.number == 1 or task.claims.get(Slot(slot.kind, slot.number - 1).key))
    ]
    return {details.IDENTITY: identity} | {slot.key: _("Change %s") % task.slot_label(slot).lower() for slot in slots}


def change_examples(step: str) -> list[str]:
    return ["change/identity"] if step == details.IDENTITY else list(Slot.from_key(step).type.change_examples)


def may_change(task: Task) -> bool:
    return task.state in CHANGEABLE and not task.is_frozen


class ChangeForm(ChatForm):
    """With no `detail`, every form is shown again."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        given = given_details(self.conversation.task)
        self.fields["detail"] = forms.ChoiceField(label=_("Detail"), choices=list(given.items()), required=False)


def choose_detail(turn: Turn) -> None:
    task = turn.conversation.task
    if not may_change(task):
        explain_why_not(turn)
    elif choices := [postback(label, "change_details", detail=step) for step, label in given_details(task).items()]:
        turn.offer(quick_replies(_("What would you like to change?"), *choices, postback(_("Nothing"), "keep_going")))
    else:
        turn.acknowledge(_("You can change any field in this form."))


def change_details(turn: Turn, form: ChangeForm) -> None:
    """The payment link stays good: the price has not changed, and a payment made meanwhile counts."""
    if not may_change(turn.conversation.task):
        explain_why_not(turn)
    elif step := form.cleaned_data["detail"]:
        details.go_back_to(turn, step)
    else:
        details.begin_details(turn, "chose to change details")


def explain_why_not(turn: Turn) -> None:
    task = turn.conversation.task
    if task.state in REPORTED:
        turn.acknowledge(_("Your checks are finished, so their details cannot be changed."))
    elif task.is_frozen:
        turn.say(buttons(str(details.FROZEN), person_button()))
    else:
        text = _("To change a detail now, you would need to start over.")
        paid = " " + _("There would be nothing more to pay.") if task.is_paid else ""
        turn.say(buttons(text + paid, postback(_("Start over"), "restart")))
