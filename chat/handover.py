"""A member of staff steps in. Meanwhile the agent says nothing: see `Turn.say`."""

from django.utils.translation import gettext as _

from chat.masking import mask_identifiers
from chat.models import Role
from chat.turns import Turn
from chat.waiting import stop_waiting
from core.models import User


class NotYours(Exception):
    """Someone else has the conversation, or had it a moment ago."""


def take_over(turn: Turn, staff: User, *, taking_from: int | None = None) -> None:
    """`taking_from` is who the member of staff believes has it, so nobody displaces a colleague unawares."""
    conversation = turn.conversation
    if conversation.taken_by_id == staff.pk:
        return
    if conversation.taken_by_id != taking_from:
        raise NotYours
    if conversation.pending:
        stop_waiting(turn)
    conversation.taken_by, conversation.waiting_since = staff, None
    turn.memory.confirming = None
    turn.next_step()
    reply_as_staff(turn, staff, _("A member of our team has joined, and can read this conversation."))


def reply_as_staff(turn: Turn, staff: User, text: str) -> None:
    require_taken_by(turn, staff)
    turn.conversation.waiting_since = None
    turn.add_message(role=Role.STAFF, text=mask_identifiers(text))


def hand_back(turn: Turn, staff: User) -> None:
    """The agent says what happened meanwhile, and offers its step again."""
    reply_as_staff(turn, staff, _("I'm handing you back to the assistant."))
    turn.conversation.taken_by = None
    turn.send_held_replies()
    turn.next_step()


def resume_without_staff(turn: Turn) -> None:
    turn.conversation.taken_by = None
    turn.say(_("Our team has stepped away, so I'm back to help."))
    turn.send_held_replies()
    turn.next_step()


def require_taken_by(turn: Turn, staff: User) -> None:
    if turn.conversation.taken_by_id != staff.pk:
        raise NotYours
