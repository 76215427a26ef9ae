"""The recovery code, with which a candidate who has no email comes back on another device."""

import re
from textwrap import wrap
from uuid import UUID

from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from bgv.models import Task
from chat.access import move_to_browser, revoke_tokens
from chat.models import Conversation
from chat.replies import Button, link
from chat.turns import PERSON, Turn, open_turn
from core.audit import audit
from core.models.links import digest_of

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without those that are mistaken for each other on paper
LENGTH = 16  # 79 bits, too many to find from the digest


def issue_recovery_code(turn: Turn) -> str:
    """Ends any earlier one. Only its digest is stored, so show it at once, and never in a message."""
    task, code = turn.conversation.task, get_random_string(LENGTH, ALPHABET)
    task.recovery_digest = digest_of(code)
    task.save()
    audit(turn.actor, "recovery_code.issued", task, conversation_id=task.conversation_id)
    return "-".join(wrap(code, 4))


def recovery_button(conversation: Conversation) -> Button:
    return link(_("My recovery code"), reverse("bgv:recovery-code", args=[conversation.pk]), lasting=True)


def task_with_code(typed: str) -> Task | None:
    return Task.objects.filter(recovery_digest=digest_of(re.sub(r"[\W_]", "", typed).upper())).first()


def recover(task: Task, visitor: UUID) -> bool:
    """Gives the conversation to this browser. The one that had it, perhaps on a lost phone, no longer does."""
    with open_turn(task.conversation_id, PERSON) as turn:
        if turn.conversation.task.recovery_digest != task.recovery_digest:  # replaced or erased meanwhile
            return False
        move_to_browser(turn.conversation, visitor)
        revoke_tokens(turn.conversation)
        audit(PERSON, "recovery_code.used", task, conversation_id=task.conversation_id)
        return True


def identity_of(task: Task) -> str:
    """Stands in for an email address where `core.visitors` tells apart the people who share a browser."""
    return task.conversation.user.email if task.conversation.user else str(task.pk)
