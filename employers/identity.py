"""Who founds an organisation, and whose it is.

What was made with a code that the sandbox showed belongs to that browser alone. When the address's owner signs in with
an emailed link it becomes theirs, and any other browser loses it, unless the sandbox runs on one machine.
"""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from bgv.models import Task
from bgv.steps.recovery import identity_of
from chat.access import Caller, lock_out_other_browser
from chat.email_codes import enter_code, send_email_code
from chat.models import Conversation
from chat.turns import PERSON, open_turn
from core.models import User
from core.visitors import visitor_of
from employers import integrations
from employers.models import Member
from employers.organisations import found_organisation, is_sandbox, organisation_of


def memberships(caller: Caller) -> QuerySet[Member]:
    is_callers = Q(pk=None)
    if caller.user_id:
        is_callers |= Q(user=caller.user_id)
    if caller.visitors:
        is_callers |= Q(visitor__in=caller.visitors)
    return Member.objects.filter(is_callers).exclude(joined_at=None).select_related("organisation")


def send_founders_code(conversation_id: UUID, email: str, client_address: str) -> None:
    with open_turn(conversation_id, PERSON) as turn:
        turn.address = client_address
        send_email_code(turn, email, show=is_sandbox())


def found_with_code(conversation_id: UUID, code: str) -> Member | None:
    """The founder, who has a `user` only if the code proved the address. None for a wrong code."""
    with open_turn(conversation_id, PERSON) as turn:
        conversation = turn.conversation
        confirmed = None if organisation_of(conversation) else enter_code(turn, code)
        if confirmed and confirmed.user:
            conversation.user = confirmed.user
            return found_organisation(conversation, confirmed.email, user=confirmed.user).members.get()
        if confirmed and is_sandbox():  # it may have been switched off since the code was shown
            return found_organisation(conversation, confirmed.email, visitor=conversation.visitor).members.get()
        return None


def found_as(user: User, conversation_id: UUID) -> None:
    """Someone who is signed in has proved their address already."""
    with open_turn(conversation_id, PERSON) as turn:
        if organisation_of(turn.conversation) is None:
            turn.conversation.user = user
            found_organisation(turn.conversation, user.email, user=user)


def claim_sandbox_records(request: HttpRequest, user: User, **signal: Any) -> None:
    """The user has just signed in, which proves their address."""
    if user.is_staff or not user.email:
        return
    is_own_machine = settings.SANDBOX and settings.IS_LOCAL  # every browser is the same person's
    unproven = Member.objects.filter(email=user.email, user=None)
    unowned = Conversation.objects.filter(user=None).values_list("pk", flat=True)
    claimed = {
        *unowned.filter(organisations__members__in=unproven),
        *unowned.filter(task__email=user.email, task__email_is_confirmed=True),
    }
    for conversation_id in claimed:
        with open_turn(conversation_id, PERSON) as turn:
            turn.conversation.user = user
            if not is_own_machine:
                lock_out_other_browser(turn.conversation, request)
    if not is_own_machine:
        integrations.delete_made_by(unproven.exclude(visitor=visitor_of(request)))
    unproven.update(user=user, visitor=F("visitor") if is_own_machine else None)


def addresses_open_to(visitor: UUID) -> set[str]:
    """Of the accounts that its conversations joined, and of the verifications confirmed with a code that was shown.

    A candidate with no email counts too, so that two who share a phone cannot read each other's chats.
    """
    conversations = Conversation.objects.filter(visitor=visitor)
    claimed = conversations.filter(user=None, task__email_is_confirmed=True)
    without_email = Task.objects.filter(conversation__in=conversations.filter(user=None), requester_held_link=True)
    return {
        *map(identity_of, without_email.filter(email_is_confirmed=False)),
        *conversations.exclude(user=None).values_list("user__email", flat=True),
        *claimed.values_list("task__email", flat=True),
    }
