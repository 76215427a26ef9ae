"""Asking whether, and from when, a source such as a current employer may be contacted."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bgv.forms.claims import PermissionForm
from bgv.models import Task
from bgv.models.slots import Slot
from bgv.reports.content import show_day
from bgv.steps.contact import describe_permission, set_contact_day, slots_needing_permission, source_name
from chat.replies import Button, form, postback, quick_replies
from chat.turns import Turn

NOT_NEEDED = gettext_lazy("That check is not waiting for your permission, so nothing has changed.")


class ContactForm(PermissionForm):
    claim = forms.CharField(label=gettext_lazy("Whom this is about"), required=False, widget=forms.HiddenInput)

    def clean_claim(self) -> Slot | None:
        return self.find_slot(self.cleaned_data["claim"])

    def current_values(self) -> dict[str, Any]:
        slot = self.find_slot(self.initial.get("claim", ""))
        return self.values_for(self.conversation.task.contact_day(slot)) if slot else {}

    def find_slot(self, key: str) -> Slot | None:
        """The key may be left out if only one claim needs permission."""
        slots = [slot for slot in slots_needing_permission(self.conversation.task) if key in ("", slot.key)]
        return slots[0] if len(slots) == 1 else None


class AllowContactForm(ContactForm):
    submit_label = gettext_lazy("Save")

    def notice(self) -> str:
        task, slot = self.conversation.task, self.find_slot(self.initial.get("claim", ""))
        return f"{task.slot_label(slot)}: {task.claims[slot.key][slot.type.title_field]}" if slot else ""

    def describe(self) -> str:
        day = self.contact_day
        return _("Allowed contact from %s") % show_day(day) if day else _("Did not allow contact")


def contact_buttons(task: Task) -> list[Button]:
    label = _("Choose when to contact %s")
    return [
        postback(label % source_name(task, slot), "choose_contact", claim=slot.key)
        for slot in slots_needing_permission(task)
    ]


def describe_permissions(task: Task) -> str:
    return " ".join(describe_permission(task, slot) for slot in slots_needing_permission(task))


def choose_contact(turn: Turn, chosen: ContactForm) -> None:
    if slot := chosen.cleaned_data["claim"]:
        text = _("When may we contact %s? Leave both empty, and we won't.") % source_name(turn.conversation.task, slot)
        turn.offer(form(text, "allow_contact", postback(_("Never mind"), "keep_going"), claim=slot.key))
    elif not chosen.data.get("claim") and (choices := contact_buttons(turn.conversation.task)):
        turn.offer(quick_replies(_("Which one is this about?"), *choices, postback(_("Never mind"), "keep_going")))
    else:
        turn.refuse(str(NOT_NEEDED))


def allow_contact(turn: Turn, chosen: ContactForm) -> None:
    slot = chosen.cleaned_data["claim"]
    if slot in slots_needing_permission(turn.conversation.task):  # again, now that we have the lock
        set_contact_day(turn, slot, chosen.contact_day)
    else:
        turn.refuse(str(NOT_NEEDED))
