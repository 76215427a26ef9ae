"""A task that someone else asked for: an employer or a partner. Only the candidate can enter it and consent."""

from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from bgv.models import Package, Task
from bgv.steps.ending import cancel_task
from bgv.steps.opening import new_task
from chat.access import move_to_browser
from chat.agents import agents
from chat.journeys import start_agent
from chat.models import Conversation
from chat.turns import Turn, open_turn
from core.audit import audit
from core.models import User

CONSENT_REFUSED = "consent refused"


@transaction.atomic
def request_task(
    package: Package,
    *,
    simulated: bool,
    requester: str,
    name: str,
    email: str,
    actor: str,
    language: str = settings.LANGUAGE_CODE,
    **terms: Any,
) -> Task:
    """Its conversation has no owner until `admit_candidate`. `terms` are more fields of the task: `is_prepaid`, say."""
    with open_turn(Conversation.objects.create(visitor=uuid4(), language=language).pk, actor) as turn:
        invited = {"invited_name": name, "invited_email": email.lower()}
        task = new_task(
            package, conversation=turn.conversation, simulated=simulated, requester=requester, **invited, **terms
        )
        task.save(force_insert=True)
        start_agent(turn, agents["bgv"])
    return task


def candidates_address(task: Task) -> str:
    """Once they have confirmed another address, the invited one no longer lets anyone in."""
    if task.email_is_confirmed:
        return task.email
    account = task.conversation.user  # while a new address awaits its code, this holds the last one confirmed
    return account.email if account else task.invited_email


def admit_candidate(turn: Turn, account: User, visitor: UUID) -> None:
    """Call this once the browser `visitor` has proved that it reads the account's email."""
    task = turn.conversation.task
    move_to_browser(turn.conversation, visitor)
    turn.conversation.user = account
    if not task.email:
        task.email, task.email_is_confirmed = account.email, True
        task.save()
    audit(turn.actor, "candidate.admitted", task, conversation_id=task.conversation_id)


def may_refuse(task: Task) -> bool:
    return bool(task.requester) and not task.consents.exists()


def refuse_consent(turn: Turn) -> None:
    task = turn.conversation.task
    if not may_refuse(task):
        stop = pgettext("to type", "withdraw my consent") if task.consent else pgettext("to type", "cancel")
        turn.acknowledge(_('That is your choice. To stop this verification, type "%s".') % stop)
        return
    turn.say(_("That is your choice, and nothing will be checked. %s will see that you declined.") % task.requester)
    cancel_task(turn, CONSENT_REFUSED)
