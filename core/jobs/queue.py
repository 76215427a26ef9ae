from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from core.jobs.dispatch import announce
from core.jobs.kinds import JobKind, kinds
from core.models import Job


def enqueue(
    kind: JobKind | str, *, conversation_id: UUID | None = None, delay: timedelta | None = None, **arguments: object
) -> Job:
    """Call this in the transaction that makes the job necessary, so that both are stored or neither is.

    Steps give the job's name, since the `jobs` module imports them.
    """
    now = timezone.now()
    job = Job.objects.create(
        name=(kinds[kind] if isinstance(kind, str) else kind).name,
        arguments=arguments,
        conversation_id=conversation_id,
        due_at=now + delay if delay else now,
        announced_at=None if delay else now,
    )
    if not delay:
        transaction.on_commit(lambda: announce(job), robust=True)
    return job


def stop_job(job_id: int) -> None:
    """If it is running, it finds out at its next write and commits nothing."""
    Job.objects.filter(pk=job_id, status__in=Job.OPEN).update(status=Job.Status.STOPPED)
