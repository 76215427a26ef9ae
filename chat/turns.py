"""A turn is one transaction on one locked conversation. Messages, jobs, webhooks and staff all write through one."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import translation

from chat.agents import agent_of
from chat.base import Turn
from chat.confirmations import repeat_confirmation
from chat.models import Conversation
from chat.reception import reception_prompt
from core.jobs import finish
from core.models import Job

PERSON, SYSTEM = "person", "system"


class AgentTurn(Turn):
    """Joins a turn to the agent in charge, so that agents can depend on `Turn` and not the other way."""

    def move(self, state: str, cause: str) -> None:
        agent = agent_of(self.conversation)
        transition = agent.machine.move(self.conversation, state, cause=cause, actor=self.actor)
        self._before["state"] = self.conversation.state  # written already; `_store` refuses any other change
        self.stop_work()
        self.conversation.asking = ""
        self.next_step()
        agent.moved(self, transition)

    def _prompt(self) -> None:
        self.offer(agent_of(self.conversation).prompt(self) if self.conversation.agent else reception_prompt())
        repeat_confirmation(self)


@contextmanager
def open_turn(conversation_id: UUID, actor: str = SYSTEM) -> Iterator[Turn]:
    """Take any other locks inside this one. Do not nest two on one conversation. It speaks its language."""
    with transaction.atomic():
        turn = AgentTurn(Conversation.objects.lock(conversation_id), actor)
        with translation.override(turn.conversation.language):
            yield turn
            turn._store()


@contextmanager
def job_turn(job: Job) -> Iterator[Turn]:
    """The turn that stores a job's result. A stopped or superseded job gets JobLost instead."""
    assert job.conversation_id
    with open_turn(job.conversation_id) as turn:
        finish(job)
        yield turn
        if turn.conversation.work_id == job.pk:
            turn.stop_work()
