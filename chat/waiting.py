"""While a job interprets one message, later ones are stored and wait their turn."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from chat.models import Role
from chat.router import route_text
from chat.turns import Turn, job_turn
from core.jobs import JobKind
from core.models import Job

LONGEST_WAIT = timedelta(seconds=14)  # leaves the sweeper a second of the promised fifteen

Answer = Callable[[Turn, str], None]


def wait_for(turn: Turn, interpret: JobKind | str, **arguments: Any) -> None:
    """Leaves the current message to a job, which gets its `seq` and ends in `answer_pending`. Check `turn.may_wait`."""
    assert turn.message
    seq = turn.conversation.pending_seq = turn.message.seq
    turn.enqueue(interpret, seq=seq, **arguments)
    turn.enqueue("chat.end_wait", seq=seq, delay=LONGEST_WAIT)


def answer_pending(job: Job, seq: int, answer: Answer = route_text) -> None:
    """Calls `answer(turn, text)` for the pending message, unless the wait is over, then answers those behind it."""
    with job_turn(job) as turn:
        if turn.conversation.pending_seq == seq:
            answer_in_order(turn, answer, others_may_wait=True)


def stop_waiting(turn: Turn) -> None:
    """Answers all that is waiting with no job's help, so that a button, Stop or cancel is neither late nor early."""
    answer_in_order(turn, route_text, others_may_wait=False)


def answer_in_order(turn: Turn, answer: Answer, *, others_may_wait: bool) -> None:
    conversation = turn.conversation
    waiting = list(conversation.messages.filter(seq__gte=conversation.pending_seq, role=Role.USER).order_by("seq"))
    conversation.pending_seq, turn.may_wait = None, False
    for message in waiting:
        with turn.answering(message):
            answer(turn, message.text)
        if conversation.pending:
            break
        answer, turn.may_wait = route_text, others_may_wait
