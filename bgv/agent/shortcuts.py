"""The buttons that answer a claim's question in place of its form."""

from django.utils.translation import gettext as _

from bgv.models import Task
from bgv.models.slots import Slot
from bgv.steps.details import asked_slot
from chat.replies import Button, postback


def shortcut_buttons(task: Task, slot: Slot) -> list[Button]:
    if slot.number > 1:
        return [postback(slot.type.no_more, "no_more")]
    # With no Pay Now ahead, a slip of the finger could start the checks.
    return [
        postback(each.label, each.action, confirm=each.question if task.is_paid else "") for each in slot.type.shortcuts
    ]


def name_shortcuts(task: Task) -> str:
    """On a phone, the form pushes them out of sight."""
    slot = asked_slot(task)
    buttons = shortcut_buttons(task, slot) if slot else []
    return "".join(" " + _("Or press “%s”, below the form.") % button["label"] for button in buttons)
