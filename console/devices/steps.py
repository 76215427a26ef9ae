"""A conversation reaches another device by joining the account of an email address, which can then sign in."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from bgv.agent.actions import awaits_code
from bgv.steps.details import EMAIL, collected
from chat.access import lock_out_other_browser
from chat.email_codes import enter_code, shown_code
from chat.models import Conversation
from chat.turns import PERSON, Turn, open_turn
from core.audit import audit
from core.models import User
from core.signin import count_email_to, email_with_link
from employers.models import Member


def uses_recovery_code(conversation: Conversation) -> bool:
    task = getattr(conversation, "task", None)
    return bool(task and task.requester_held_link and not (conversation.user_id or task.email_is_confirmed))


def settled_address(conversation: Conversation) -> str:
    """The only address whose account it may join, if the sandbox has taken one on a code that it showed."""
    if hasattr(conversation, "task"):
        return conversation.task.email if conversation.task.email_is_confirmed else ""
    founder = Member.objects.filter(organisation__conversation=conversation).order_by("pk").first()
    return founder.email if founder else ""


def typed_address(conversation: Conversation) -> str:
    return conversation.task.email if hasattr(conversation, "task") else conversation.details.get("email_id", "")


def join_account(turn: Turn, code: str) -> bool:
    """False for a wrong code. The browser that has the conversation keeps it."""
    conversation = turn.conversation
    confirmed = None if shown_code(conversation) else enter_code(turn, code)  # a code that was shown proves nothing
    if not (confirmed and confirmed.user and settled_address(conversation) in ("", confirmed.email)):
        return False
    conversation.user = confirmed.user
    audit(turn.actor, "conversation.joined_account", conversation, conversation_id=conversation.pk)
    if hasattr(conversation, "task"):
        confirm_for_task(turn, confirmed.email)
    return True


def confirm_for_task(turn: Turn, email: str) -> None:
    """So that the verification does not ask for a second code."""
    conversation, task = turn.conversation, turn.conversation.task
    if not task.email:
        task.email, task.email_is_confirmed = email, True
        task.save()
    elif task.email == email and awaits_code(conversation) and not conversation.taken_by_id:
        task.email_is_confirmed = True
        collected(turn, EMAIL)


def send_link(conversation: Conversation) -> None:
    """Raises RateLimited."""
    assert conversation.user
    count_email_to(conversation.user.email)
    path, template = conversation.get_absolute_url(), "console/devices/email.txt"
    email_with_link(conversation.user, path, template, {}, conversation_id=conversation.pk)


def unconfirmed_chats(email: str) -> QuerySet[Conversation]:
    """A founder types an address, and confirms it only when they set up an organisation."""
    return Conversation.objects.filter(
        agent="onboarding", user=None, organisations=None, details__email_id__iexact=email
    )


def paths_of_unconfirmed_chats(email: str) -> list[str]:
    return [conversation.get_absolute_url() for conversation in unconfirmed_chats(email)]


def claim_unconfirmed_chat(request: HttpRequest, user: User, destination: str, **signal: Any) -> None:
    """For someone who has both the chat's address and the mailbox that was typed in it.

    Anyone can type another's email, so the browser that did must not go on reading what its owner says from now on.
    """
    is_own_machine = settings.SANDBOX and settings.IS_LOCAL  # every browser is the same person's
    for found in unconfirmed_chats(user.email):
        if not destination.startswith(found.get_absolute_url()):
            continue
        with open_turn(found.pk, PERSON) as turn:
            if not unconfirmed_chats(user.email).filter(pk=found.pk).exists():  # again, now that we have the lock
                return
            turn.conversation.user = user
            audit(PERSON, "conversation.joined_account", found, conversation_id=found.pk)
            if not is_own_machine:
                lock_out_other_browser(turn.conversation, request)
