"""One attempt at a job: claim it, hold its lease, and record how it ended."""

import logging
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import NoReturn

from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.errors import ServiceError, TemporaryError
from core.jobs.kinds import kind_of
from core.languages import in_english
from core.logs import describe_error, logging_with
from core.models import Job

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
LONGEST_BACKOFF_S = 3600
LONGEST_RETRY_AFTER_S = 24 * 3600


class JobLost(Exception):
    """The job was stopped, or a newer attempt has it. Whatever this attempt was about to write must be dropped."""


def attempt(job_id: int) -> None:
    job = claim(job_id)
    if job is None:
        return
    kind = kind_of(job)
    with (
        suppress(JobLost),
        in_english(),
        lease_kept(job),
        logging_with(job_id=job.pk, conversation_id=job.conversation_id),
    ):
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
            job.attempts += 1
            job.status, job.due_at, job.announced_at = Job.Status.RUNNING, now + LEASE, None
            job.save(update_fields=["status", "attempts", "due_at", "announced_at"])
    return job


def finish(job: Job) -> None:
    """Call this in the transaction that stores the job's result: it raises JobLost if that result must not count."""
    _update_attempt(job, status=Job.Status.DONE)


def renew_lease(job: Job) -> None:
    _update_attempt(job, due_at=timezone.now() + LEASE)


def requeue(job: Job, *, size: int) -> NoReturn:
    """Ends this attempt without counting it, so that the job can take its place by size."""
    _update_attempt(job, status=Job.Status.QUEUED, attempts=job.attempts - 1, due_at=timezone.now(), size=size)
    raise JobLost


def retry_or_give_up(job: Job, error: Exception) -> None:
    reason, is_expected = describe_error(error), isinstance(error, ServiceError)
    logger.warning("%s failed: %s", job, reason, exc_info=None if is_expected else error)
    worth_retrying = isinstance(error, TemporaryError) or not is_expected
    if worth_retrying and (due_at := next_try(job, getattr(error, "retry_after", None) or 0)):
        _update_attempt(job, status=Job.Status.QUEUED, due_at=due_at, error=reason[:300])
    else:
        give_up(job, reason)


def next_try(job: Job, retry_after_s: float) -> datetime | None:
    kind, now = kind_of(job), timezone.now()
    backoff_s = min(4 ** (job.attempts - 1), LONGEST_BACKOFF_S) * random.uniform(1, 1.25)
    due_at = now + timedelta(seconds=max(backoff_s, min(retry_after_s, LONGEST_RETRY_AFTER_S)))
    if job.attempts >= kind.max_attempts:
        return None
    if kind.retry_for:
        deadline = job.created_at + kind.retry_for
        return min(due_at, deadline) if now < deadline else None
    return due_at


@transaction.atomic
def give_up(job: Job, reason: str) -> None:
    if not _this_attempt(job).exists():
        raise JobLost
    # The clean-up comes first, because a conversation is always locked before its job. It may finish or stop the job.
    if on_failure := kind_of(job).on_failure:
        try:
            with transaction.atomic():
                on_failure(job, **job.arguments)
        except (JobLost, OperationalError):
            raise
        except Exception:  # the job must still reach the staff queue
            logger.exception("Could not clean up after %s", job)
    Job.objects.filter(pk=job.pk, attempts=job.attempts).update(status=Job.Status.FAILED, error=reason[:300])


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, attempts=job.attempts)


def _update_attempt(job: Job, **changes: object) -> None:
    if not _this_attempt(job).update(**changes):
        raise JobLost


_running: dict[int, Job] = {}  # the attempts in this process


@contextmanager
def lease_kept(job: Job) -> Iterator[None]:
    _running[id(job)] = job
    try:
        yield
    finally:
        del _running[id(job)]


def renew_leases() -> None:
    """A short lease, renewed for as long as this process lives, lets another take over soon after a crash."""
    for job in _running.copy().values():
        with suppress(JobLost):
            renew_lease(job)
