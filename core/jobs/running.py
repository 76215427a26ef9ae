"""One attempt at a job: claim it, hold its lease, and record how it ended."""

import logging
import random
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from celery import shared_task
from django.db import DatabaseError, close_old_connections, connection, transaction
from django.utils import timezone

from core.errors import ServiceError, TemporaryError
from core.jobs.kinds import kind_of
from core.models import Job

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
LONGEST_BACKOFF_S = 3600


class JobLost(Exception):
    """The job was stopped, or a newer attempt has it. Whatever this attempt was about to write must be dropped."""


@shared_task(name="run_job")
def run_job(job_id: int) -> None:
    close_old_connections()
    attempt(job_id)


def attempt(job_id: int) -> None:
    job = claim(job_id)
    if job is None:
        return
    kind = kind_of(job)
    with suppress(JobLost), lease_kept(job):
        if job.attempts > kind.max_attempts:
            give_up(job, "Its worker stopped during the last attempt.")
            return
        try:
            kind.work(job, **job.arguments)
        except JobLost:
            raise
        except Exception as error:
            retry_or_give_up(job, error)
        else:
            finish(job)  # unless the work did so along with its result


def claim(job_id: int) -> Job | None:
    """Attempts are counted here, so a job that kills its worker runs out of them too."""
    now = timezone.now()
    with transaction.atomic():
        job = Job.objects.select_for_update().filter(pk=job_id, status__in=Job.OPEN, due_at__lte=now).first()
        if job:
            job.status, job.attempts, job.due_at, job.announced_at = (
                Job.Status.RUNNING,
                job.attempts + 1,
                now + LEASE,
                None,
            )
            job.save(update_fields=["status", "attempts", "due_at", "announced_at"])
    return job


def finish(job: Job) -> None:
    """Call this in the transaction that stores the job's result: it raises JobLost if that result must not count."""
    _update_attempt(job, status=Job.Status.DONE)


def renew_lease(job: Job) -> None:
    _update_attempt(job, due_at=timezone.now() + LEASE)


def retry_or_give_up(job: Job, error: Exception) -> None:
    if isinstance(error, ServiceError):
        reason, worth_retrying = f"{type(error).__name__}: {error}", isinstance(error, TemporaryError)
        logger.warning("%s failed. %s", job, reason)
    else:
        # Other errors' messages can quote personal data, so only the place is kept.
        reason, worth_retrying = type(error).__name__, True
        logger.error("%s failed with %s\n%s", job, reason, "".join(traceback.format_tb(error.__traceback__)))

    if worth_retrying and job.attempts < kind_of(job).max_attempts:
        backoff = min(4 ** (job.attempts - 1), LONGEST_BACKOFF_S) * random.uniform(1, 1.25)
        wait = timedelta(seconds=max(backoff, getattr(error, "retry_after", None) or 0))
        _update_attempt(job, status=Job.Status.QUEUED, due_at=timezone.now() + wait, error=reason[:300])
    else:
        give_up(job, reason)


@transaction.atomic
def give_up(job: Job, reason: str) -> None:
    if on_failure := kind_of(job).on_failure:
        on_failure(job, **job.arguments)  # first, because a conversation is always locked before its job
    _update_attempt(job, status=Job.Status.FAILED, error=reason[:300])


def _update_attempt(job: Job, **changes: object) -> None:
    if not Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, attempts=job.attempts).update(**changes):
        raise JobLost


@contextmanager
def lease_kept(job: Job) -> Iterator[None]:
    """A short lease, renewed for as long as this process lives, lets another take over soon after a crash."""
    ended = threading.Event()

    def keep_renewing() -> None:
        with suppress(JobLost):
            while not ended.wait(LEASE.total_seconds() / 4):
                with suppress(DatabaseError):
                    renew_lease(job)
        connection.close()

    threading.Thread(target=keep_renewing, name="lease", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
