"""Events for partners. They carry ids and states, and go only to the partner whose task or check it is."""

from typing import Any
from uuid import UUID

from bgv.models import Check, Partner, Task
from chat.models import Transition
from core.webhooks import publish_event


def tell(partner: Partner | None, type: str, data: dict[str, Any], conversation_id: UUID | None) -> None:
    if partner and partner.is_active and partner.endpoint:
        publish_event(type, data, conversation_id=conversation_id, endpoint=partner.endpoint)


def tell_requester(task: Task, type: str, **data: Any) -> None:
    tell(task.partner, type, {"task_id": task.pk, "reference": task.partner_reference, **data}, task.conversation_id)


def tell_of_report(task: Task, type: str, **data: Any) -> None:
    """Once consent is withdrawn, what becomes of the report is no longer the requester's to know."""
    if task.partner_id and task.consent:
        tell_requester(task, type, **data)


def tell_checker(check: Check, type: str) -> None:
    tell(check.partner, type, {"task_id": check.task_id, "check_id": check.pk}, check.task.conversation_id)


def call_off_checks(task: Task) -> None:
    """Tells the checkers who were given work to stop."""
    task.orders.recall()
    for check in task.checks.filter(outcome="", partner__isnull=False, provider__in=task.orders.values("provider")):
        tell_checker(check, "check.withdrawn")


def tell_of_move(task: Task, transition: Transition, **signal: Any) -> None:
    """Deliveries can overtake each other, so each has a number that only grows."""
    moved = {"state": transition.target, "previous_state": transition.source or None, "sequence": transition.pk}
    tell_requester(task, "task.moved", **moved)
