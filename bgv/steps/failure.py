import logging

from bgv.states import State
from chat.turns import Turn

logger = logging.getLogger(__name__)


class NotNow(Exception):
    """The task is not at a point where this step makes sense. The message is for staff or a partner."""


def fail_task(turn: Turn, cause: str, error: str) -> None:
    """Holds the task until someone retries. `error` is for staff, and holds nothing personal."""
    task = turn.conversation.task
    task.error = error[:300]
    if turn.conversation.state != State.ERROR:
        task.resume_state = turn.conversation.state
        turn.move(State.ERROR, cause)
    task.save()
    logger.error("Verification %s is held up (%s): %s", task, cause, error)


def current_step(turn: Turn) -> str:
    """The state, or in ERROR the state that failed."""
    conversation = turn.conversation
    return conversation.task.resume_state if conversation.state == State.ERROR else conversation.state
