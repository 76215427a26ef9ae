"""Events for partners. They carry ids and states, and go only to the partner whose task or check it is."""

from typing import Any
from uuid import UUID

from bgv.models import Check, Partner, Task
from bgv.signals import requester_notified
from bgv.states import State
from chat.models import Transition
from core.webhooks import publish_event


def notify_partner(partner: Partner | None, type: str, data: dict[str, Any], conversation_id: UUID | None) -> None:
    if partner and partner.is_active and partner.endpoint:
        publish_event(type, data, conversation_id=conversation_id, endpoint=partner.endpoint)


def notify_requester(task: Task, type: str, **data: Any) -> None:
    notify_partner(
        task.partner, type, {"task_id": task.pk, "reference": task.partner_reference, **data}, task.conversation_id
    )
    requester_notified.send(Task, task=task, type=type, data=data)


def notify_of_report(task: Task, type: str, **data: Any) -> None:
    """Once consent is withdrawn, what becomes of the report is no longer the requester's to know."""
    if task.requester and task.consent:
        notify_requester(task, type, **data)


def notify_checker(check: Check, type: str) -> None:
    notify_partner(check.partner, type, {"task_id": check.task_id, "check_id": check.pk}, check.task.conversation_id)


def may_know_of(task: Task, transition: Transition) -> bool:
    """After a withdrawal, the requester learns only that it cancelled the task, since they may owe a refund."""
    withdrawn_before = task.consents.filter(withdrawn_at__lte=transition.created_at)
    return transition.target == State.CANCELLED or not withdrawn_before.exists()


def state_for_requester(task: Task) -> str:
    if task.consent_status != Task.ConsentStatus.WITHDRAWN:
        return task.state
    return next(each.target for each in task.conversation.transitions.order_by("-pk") if may_know_of(task, each))


def notify_of_transition(task: Task, transition: Transition, **signal: Any) -> None:
    """Deliveries can overtake each other, so each has a number that only grows."""
    if task.partner_id is None or not may_know_of(task, transition):
        return
    moved = {"state": transition.target, "previous_state": transition.source or None, "sequence": transition.pk}
    notify_requester(task, "task.moved", **moved)
