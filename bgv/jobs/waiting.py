"""What falls due while a check waits for the candidate."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from uuid import UUID

from bgv.checks import answers, replies
from chat.turns import Turn, open_turn
from core.jobs import periodic
from core.models import Job


def in_each(conversation_ids: Iterable[UUID], step: Callable[[Turn], None]) -> None:
    for conversation_id in set(conversation_ids):
        with open_turn(conversation_id) as turn:
            step(turn)


@periodic("bgv.remind_candidates", every=timedelta(hours=1))
def remind_candidates(job: Job) -> None:
    in_each(answers.due_for_a_reminder().values_list("about__task__conversation", flat=True), answers.remind_candidate)


@periodic("bgv.follow_up_replies", every=timedelta(minutes=5))
def follow_up_replies(job: Job) -> None:
    in_each(replies.due_for_follow_up().values_list("task__conversation", flat=True), replies.follow_up)
