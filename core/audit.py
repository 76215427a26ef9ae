from uuid import UUID

from django.db.models import Model
from django.http import HttpRequest

from core.languages import in_english
from core.models import AuditEntry


def audit(
    actor: str,
    action: str,
    target: Model,
    *,
    conversation_id: UUID | None = None,
    outcome: object = "",
    reason: str = "",
) -> None:
    """`action` is a dotted name in the past tense, such as `report.opened`. A lazy `outcome` is stored in English."""
    with in_english():
        outcome = str(outcome)
    AuditEntry.objects.create(
        actor=actor,
        action=action,
        target=f"{target._meta.label_lower}:{target.pk}",
        conversation_id=conversation_id,
        outcome=outcome,
        reason=reason,
    )


def staff_actor(request: HttpRequest) -> str:
    return f"staff:{request.user.get_username()}"


def username_of(actor: str) -> str:
    return actor.removeprefix("staff:")
