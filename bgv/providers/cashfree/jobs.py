from contextlib import suppress

from bgv.failure import NotNow
from bgv.providers.cashfree.employment import begin_lookup, look_up, record_jobs
from chat.turns import job_turn, open_turn
from core.jobs import job
from core.models import Job


@job("bgv.look_up_employment", max_attempts=3)
def look_up_employment(job: Job, round: int) -> None:
    """No check waits for this, so a failure only puts the job before staff."""
    assert job.conversation_id
    with suppress(NotNow):  # cancelled or withdrawn meanwhile
        with open_turn(job.conversation_id) as turn:
            check = begin_lookup(turn, round)
        if check:
            jobs = look_up(check.task, check.claim["employer"])
            with job_turn(job) as turn:
                record_jobs(turn, check, jobs)
