"""Declaring an answer about a task, and what several answers ask of it."""

from collections.abc import Callable
from functools import wraps

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from bgv.agent.prompts import pay_now_button
from bgv.models import Task
from bgv.registry import check_types
from bgv.states import REPORTED, State
from bgv.steps.opening import task_on_offer
from bgv.steps.payment import current_payment
from chat.models import Conversation
from chat.replies import Button, Reply
from chat.topics import topic

TaskAnswer = Callable[[Task], Reply | str]


def task_topic(key: str, title: StrOrPromise) -> Callable[[TaskAnswer], TaskAnswer]:
    """Outside a verification, the answer gets an unsaved task with today's terms."""

    def register(answer: TaskAnswer) -> TaskAnswer:
        @topic(key, title)
        @wraps(answer)
        def about_task(conversation: Conversation) -> Reply | str:
            task = getattr(conversation, "task", None) or task_on_offer()
            return answer(task) if task else _("Background verification is not set up here yet.")

        return answer

    return register


def is_own(task: Task) -> bool:
    return task.conversation_id is not None


def is_at(task: Task, *states: str) -> bool:
    return is_own(task) and task.state in states


def pay_now(task: Task) -> list[Button]:
    payment = current_payment(task) if is_at(task, State.AWAITING_PAYMENT) else None
    return [pay_now_button(payment)] if payment and payment.is_payable else []


def without_check(task: Task, kind: str) -> str:
    """Why nobody will be contacted for this kind of check, if so."""
    if kind not in task.kinds:
        return _("%s is not checked in this verification.") % check_types[kind].label
    if is_at(task, State.CANCELLED):
        return _("This verification is cancelled, so we are making no more checks.")
    if is_at(task, *REPORTED):
        return _("Your checks are finished, and your report says what was found and by whom.")
    return ""
