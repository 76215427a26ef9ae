"""Makes a step from `bgv.steps.staff` into a button on the page of a task, or of one of its checks or disputes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from bgv.failure import NotNow
from bgv.models import Check, Dispute, SourceRequest, Task
from bgv.states import REPORTED, State
from chat.masking import mask_identifiers, masking_notice
from chat.models import Conversation
from chat.turns import open_turn
from core.admin import ReasonForm, Records, StepForm, staff_action

WORK = "bgv.work_on_task"

CaseRecord = Task | Check | Dispute | SourceRequest


def task_of(record: CaseRecord) -> Task:
    return record if isinstance(record, Task) else record.task


@admin.display(description=_("person"))
def person(record: CaseRecord) -> str:
    return task_of(record).name


class CaseRecords(Records):
    def lock(self, record: CaseRecord) -> None:
        Conversation.objects.lock(task_of(record).conversation_id)


class RoutineForm(StepForm):
    """It asks for no reason. The steps mask identity numbers in what staff write."""

    def warning(self) -> str:
        texts = [value for value in self.cleaned_data.values() if isinstance(value, str)]
        return masking_notice("\n".join(texts), "\n".join(map(mask_identifiers, texts)))


class CaseForm(RoutineForm, ReasonForm):
    pass


def case_action(
    step: Callable[..., str | None],
    title: StrOrPromise,
    permission: str = WORK,
    form_class: type[StepForm] = CaseForm,
    **options: Any,
) -> Any:
    """For a task, calls `step(turn, **form)`. For a check or a dispute, `step(turn, record, **form)`."""

    @wraps(step)
    def in_a_turn(record: CaseRecord, *, actor: str, **values: Any) -> str | None:
        about = [] if isinstance(record, Task) else [record]
        try:
            with open_turn(task_of(record).conversation_id, actor) as turn:
                return step(turn, *about, **values)
        except NotNow as refusal:
            raise ValidationError(str(refusal)) from None

    return staff_action(in_a_turn, title, permission, form_class, **options)


def is_under_way(check: Check) -> bool:
    """Only decides what is offered. Each step decides for itself, under the lock."""
    state = check.task.resume_state if check.task.state == State.ERROR else check.task.state
    return state in {State.VERIFICATION_IN_PROGRESS, *REPORTED}


def is_open_to_work(check: Check) -> bool:
    """Staff must press Begin only while the person could still cancel for a refund."""
    return check.begun_at is not None or (is_under_way(check) and not check.task.is_refundable)
