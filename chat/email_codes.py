"""Confirming an email address in a conversation. A code that the sandbox showed on the screen proves nothing."""

from dataclasses import dataclass

from chat.memory import Memory
from chat.models import Conversation
from chat.turns import Turn
from core.models import User
from core.signin import confirm_code, send_code


class CodeMemory(Memory):
    sandbox_code: str = ""


@dataclass(frozen=True)
class ConfirmedEmail:
    email: str
    user: User | None  # None if the code was shown: then sign nobody in, and give the account nothing


def send_email_code(turn: Turn, email: str, *, show: bool) -> str:
    """Returns the code if it is to be shown."""
    code = send_code(email, turn.conversation.pk, turn.address)
    CodeMemory(turn.conversation).sandbox_code = code if show else ""
    return shown_code(turn.conversation)


def shown_code(conversation: Conversation) -> str:
    return CodeMemory(conversation).sandbox_code


def enter_code(turn: Turn, code: str) -> ConfirmedEmail | None:
    """None for a wrong, used or expired code. Let the turn commit, so that a wrong guess is counted."""
    account = confirm_code(code, turn.conversation.pk)
    if account is None:
        return None
    confirmed = ConfirmedEmail(account.email, None if shown_code(turn.conversation) else account)
    CodeMemory(turn.conversation).clear()
    return confirmed
