"""What employers need to hear from the apps below."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from bgv.models import Receipt, Refund, Task
from bgv.signals import payment_received, refund_changed, task_moved, task_refunded
from chat.access import Caller
from chat.turns import Turn
from core.models import User
from employers import batches, credit, identity, invitations


@receiver(task_moved)
def on_task_moved(turn: Turn, task: Task, **_: Any) -> None:
    invitations.follow_task(turn, task)


@receiver(task_refunded)
def on_task_refunded(task: Task, **_: Any) -> None:
    if invitation := invitations.lock_invitation_of(task):
        credit.return_price(invitation)


@receiver(payment_received)
def on_payment_received(receipt: Receipt, **_: Any) -> None:
    batches.take_payment(receipt)


@receiver(refund_changed)
def on_refund_changed(refund: Refund, **_: Any) -> None:
    credit.follow_refund(refund)


@receiver(user_logged_in)
def on_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    if user.email and not user.is_staff:
        request.user = user  # a bare request, as in `force_login`, has none yet
        identity.take_up_claims(user, Caller.of(request).visitor)
