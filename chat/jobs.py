from chat.waiting import answer_pending
from core.jobs import job
from core.models import Job


@job("chat.end_wait")
def end_wait(job: Job, seq: int) -> None:
    """The job that was to interpret a message is late, so the message is answered without it."""
    answer_pending(job, seq)
