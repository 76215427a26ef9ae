from time import monotonic

from django.db import transaction

from chat.listeners import notify
from chat.models import Conversation
from core.jobs import renew_lease
from core.models import Job

SAVES_A_SECOND = 4
BURST = 12


class LiveText:
    """The text that a job started with `Turn.start_work(streams=…)` is writing."""

    def __init__(self, job: Job) -> None:
        assert job.conversation_id
        self.job, self.conversation_id = job, job.conversation_id
        self.text = ""
        self._started, self._saves = monotonic(), 0

    def append(self, more: str) -> None:
        self.replace(self.text + more)

    def replace(self, text: str) -> None:
        """Raises JobLost once the person has pressed Stop."""
        self.text = text
        if self._saves < BURST + SAVES_A_SECOND * (monotonic() - self._started):
            self._saves += 1
            with transaction.atomic():
                Conversation.objects.filter(pk=self.conversation_id).update(live_text=text)
                renew_lease(self.job)
            notify(self.conversation_id)
