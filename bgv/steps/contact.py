"""A source such as a current employer is contacted only when the candidate allows it."""

from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from bgv.checks.routing import is_made_outside
from bgv.models import Task
from bgv.models.slots import Slot
from bgv.outgoing_webhooks import notify_checker
from bgv.reports.content import show_day
from bgv.sources.requests import contact_sources
from bgv.states import State
from chat.turns import Turn
from core.audit import audit


def slots_needing_permission(task: Task) -> list[Slot]:
    """Those whose check is still to be decided, whether or not permission has been given."""
    slots = [slot for slot in task.slots if slot.type.needs_permission(task.claims.get(slot.key, {}))]
    decided = {check.slot for check in task.checks if check.is_decided} if slots else set()
    return [slot for slot in slots if slot not in decided and not is_made_outside(task, slot.kind)]


def source_name(task: Task, slot: Slot) -> str:
    """For the chat, whose messages are not encrypted and so never hold what was claimed."""
    name = str(slot.type.guarded_source)
    return name if task.counts[slot.kind] == 1 else f"{name} ({task.slot_label(slot)})"


def describe_permission(task: Task, slot: Slot) -> str:
    name, day = source_name(task, slot), task.contact_day(slot)
    if day is None:
        return _("We won't contact %s until you allow it, so that check and your report may have to wait.") % name
    if day > timezone.localdate():
        return _("We won't contact %(name)s before %(day)s.") % {"name": name, "day": show_day(day)}
    return _("You have allowed us to contact %s.") % name


def set_contact_day(turn: Turn, slot: Slot, day: date | None) -> None:
    """With no day, the permission is taken back."""
    task = turn.conversation.task
    before = task.contact_day(slot)
    if day != before:
        claim = {field: value for field, value in task.claims[slot.key].items() if field != "contact_from"}
        task.claims[slot.key] = claim | ({"contact_from": day.isoformat()} if day else {})
        task.save()
        audit(turn.actor, "contact.allowed" if day else "contact.stopped", task, conversation_id=task.conversation_id)
        tell_checker(turn, slot)
    today = timezone.localdate()
    if task.is_frozen and before and before <= today and not (day and day <= today):
        turn.say(_("We can't take back anything that has already been sent to them."))
    if task.state != State.VERIFICATION_IN_PROGRESS:  # there the prompt says it
        turn.acknowledge(describe_permission(task, slot))
    turn.next_step()


def tell_checker(turn: Turn, slot: Slot) -> None:
    task = turn.conversation.task
    if State.VERIFICATION_IN_PROGRESS in (task.state, task.resume_state):
        notify_checker(task.checks.get(kind=slot.kind, number=slot.number), "check.contact_changed")
        contact_sources(turn)
