import logging
from collections.abc import Callable
from typing import Any

from bgv.states import State
from chat.turns import Turn, open_turn
from core.models import Job

logger = logging.getLogger(__name__)


class NotNow(Exception):
    """The task is not at a point where this step makes sense. A message for staff or a partner is not translated."""


def fail_task(turn: Turn, cause: str, error: str) -> None:
    """Holds the task until someone retries. `error` is for staff, and holds nothing personal."""
    task = turn.conversation.task
    task.error = error[:300]
    if turn.conversation.state != State.ERROR:
        task.resume_state = turn.conversation.state
        turn.move(State.ERROR, cause)
    task.save()
    logger.error("Verification %s is held up (%s): %s", task, cause, error)


def if_still_awaited(step: Callable[..., None]) -> Callable[..., None]:
    """Makes `step(turn, job, **arguments)` a job's `on_failure`. It does nothing if the task has moved on."""

    def on_failure(job: Job, **arguments: Any) -> None:
        assert job.conversation_id
        with open_turn(job.conversation_id) as turn:
            if turn.conversation.work_id == job.pk:
                turn.conversation.work_id = None
                step(turn, job, **arguments)

    return on_failure


def current_step(turn: Turn) -> str:
    """The state, or in ERROR the state that failed."""
    conversation = turn.conversation
    return conversation.task.resume_state if conversation.state == State.ERROR else conversation.state
