"""Makes a step from `bgv.checks.staff` into a button on a task's or a check's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import ValidationError
from django_stubs_ext import StrOrPromise

from bgv.models import Check, Task
from bgv.steps.failure import NotNow
from chat.turns import open_turn
from core.admin import staff_action

WORK = "bgv.work_on_task"


def case_action(step: Callable[..., str | None], title: StrOrPromise, permission: str = WORK, **options: Any) -> Any:
    """For a task, calls `step(turn, **form)`. For a check, `step(turn, check, **form)`."""

    @wraps(step)
    def in_a_turn(record: Task | Check, *, actor: str, **values: Any) -> str | None:
        task, about = (record.task, [record]) if isinstance(record, Check) else (record, [])
        try:
            with open_turn(task.conversation_id, actor) as turn:
                return step(turn, *about, **values)
        except NotNow as refusal:
            raise ValidationError(str(refusal)) from None

    return staff_action(in_a_turn, title, permission, **options)
