"""Signal handlers."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from bgv.models import Task
from bgv.signals import task_moved, task_refunded
from chat.access import Caller
from chat.turns import Turn
from core.models import User
from employers import credit, identity, invitations, refusal
from employers.models import Organisation
from employers.organisations import organisation_refused


@receiver(task_moved)
def on_task_moved(turn: Turn, task: Task, **_: Any) -> None:
    invitations.follow_task(turn, task)


@receiver(task_refunded)
def on_task_refunded(task: Task, **_: Any) -> None:
    if invitation := invitations.lock_invitation_of(task):
        credit.return_price(invitation)


@receiver(organisation_refused)
def on_organisation_refused(organisation: Organisation, **_: Any) -> None:
    refusal.stop_organisation(organisation)


@receiver(user_logged_in)
def on_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    if user.email and not user.is_staff:
        request.user = user  # a bare request, as in `force_login`, has none yet
        identity.claim_sandbox_records(user, Caller.of(request).visitor)
