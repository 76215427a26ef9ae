"""`chat.handover`'s steps, each with an entry in the audit log."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from chat import handover
from chat.masking import mask_identifiers
from chat.models import Conversation, Message, Role
from chat.turns import Turn, open_turn
from core.audit import audit
from core.models import User

FORGOTTEN_AFTER = timedelta(minutes=30)


def log(turn: Turn, action: str, reason: str = "") -> None:
    conversation = turn.conversation
    audit(turn.actor, action, conversation, conversation_id=conversation.pk, reason=mask_identifiers(reason))


def refuse_if_erased(turn: Turn) -> None:
    if hasattr(turn.conversation, "erasure"):
        raise ValidationError(_("This conversation has been erased."))


def take_over(turn: Turn, staff: User, *, taking_from: int | None, reason: str) -> None:
    refuse_if_erased(turn)
    if turn.conversation.taken_by_id != staff.pk:
        handover.take_over(turn, staff, taking_from=taking_from)
        log(turn, "conversation.taken_over", reason)


def reply(turn: Turn, staff: User, *, text: str) -> None:
    refuse_if_erased(turn)
    handover.reply_as_staff(turn, staff, text)
    log(turn, "conversation.replied")


def leave_note(turn: Turn, staff: User, *, text: str) -> None:
    refuse_if_erased(turn)
    turn.conversation.notes.create(author=staff.get_username(), text=mask_identifiers(text))
    log(turn, "conversation.noted")


def hand_back(turn: Turn, staff: User, *, reason: str) -> None:
    refuse_if_erased(turn)
    handover.hand_back(turn, staff)
    log(turn, "conversation.handed_back", reason)


def end_idle_takeovers() -> None:
    """Otherwise the agent would stay silent for ever. Someone who is waiting for a reply keeps their place."""
    recent_reply = Message.objects.filter(
        conversation=OuterRef("pk"), role=Role.STAFF, created_at__gt=timezone.now() - FORGOTTEN_AFTER
    )
    forgotten = Conversation.objects.filter(~Exists(recent_reply), taken_by__gt=0)
    for conversation_id in forgotten.values_list("pk", flat=True):
        with open_turn(conversation_id) as turn:
            if forgotten.filter(pk=conversation_id).exists():
                handover.resume_without_staff(turn)
                log(turn, "conversation.handed_back", "No reply from staff for half an hour")
