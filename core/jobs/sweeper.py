"""Finds the jobs that no worker has been told of: delayed, retried, periodic, or left behind by a crash."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import close_old_connections, transaction
from django.db.models import Q
from django.utils import timezone

from core.jobs.dispatch import announce
from core.jobs.kinds import JobKind, Work, job, known_names
from core.jobs.running import LEASE, renew_leases
from core.logs import describe_error
from core.models import Job

logger = logging.getLogger(__name__)

LONGEST_WAIT = timedelta(days=2)  # longer than any backoff or Retry-After that is honoured

_periods: dict[JobKind, timedelta] = {}


def periodic(name: str, *, every: timedelta) -> Callable[[Work], JobKind]:
    """Declares `work(job)` as a job that runs once in each period, however many processes there are."""

    def register(work: Work) -> JobKind:
        kind = job(name, max_attempts=3)(work)
        _periods[kind] = every
        return kind

    return register


def start_sweeping() -> None:
    """For each process that runs jobs. The leases have their own thread, which a broker that is down cannot delay."""
    scheduled: set[str] = set()

    def schedule() -> None:
        schedule_periodic_jobs(scheduled)

    # Housekeeping can wait: just after a start, the people who are reconnecting and their jobs come first.
    for chore, pause_s in [(announce_due_jobs, 0.5), (renew_leases, LEASE.total_seconds() / 4), (schedule, 10)]:
        threading.Thread(target=repeat, args=[chore, pause_s], name=chore.__name__, daemon=True).start()


def repeat(chore: Callable[[], None], pause_s: float) -> None:
    while True:
        time.sleep(pause_s)
        try:
            close_old_connections()
            chore()
        except Exception as error:
            logger.warning("Could not %s: %s", chore.__name__, describe_error(error))


def schedule_periodic_jobs(scheduled: set[str]) -> None:
    """`scheduled` remembers the current periods, so that most calls need not touch the database."""
    now = timezone.now().timestamp()
    names = {f"{kind.name}:{now // every.total_seconds():.0f}": kind.name for kind, every in _periods.items()}
    Job.objects.bulk_create([Job(name=names[key], key=key) for key in names.keys() - scheduled], ignore_conflicts=True)
    scheduled.clear()
    scheduled.update(names)


def announce_due_jobs() -> None:
    now = timezone.now()
    unheard = Q(announced_at=None) | Q(announced_at__lt=now - LEASE)
    # A job that only a newer version knows is left to that version's processes.
    due = Job.objects.filter(unheard, status__in=Job.OPEN, due_at__lte=now, name__in=known_names())
    if not due.exists():
        return
    with transaction.atomic():  # skipping locked rows keeps sweepers from repeating each other, or deadlocking a turn
        jobs = list(due.select_for_update(skip_locked=True).order_by("due_at")[:500])
        Job.objects.filter(pk__in=[job.pk for job in jobs]).update(announced_at=now)
    for due_job in jobs:
        announce(due_job)


@periodic("core.forget_periodic_jobs", every=timedelta(hours=1))
def forget_periodic_jobs(job: Job) -> None:
    long_ago = timezone.now() - timedelta(days=2)
    Job.objects.filter(status=Job.Status.DONE, key__isnull=False, due_at__lt=long_ago).delete()


@periodic("core.recall_stranded_jobs", every=timedelta(minutes=10))
def recall_stranded_jobs(job: Job) -> None:
    """A retry or a lease that was set while the clock ran ahead would otherwise wait for that day to come."""
    now = timezone.now()
    stranded = Q(created_at__gt=now + LONGEST_WAIT) | Q(attempts__gt=0, due_at__gt=now + LONGEST_WAIT)
    Job.objects.filter(stranded, status__in=Job.OPEN).update(due_at=now, announced_at=None)
