"""Finds the jobs that no worker has been told of: delayed, retried, periodic, or left behind by a crash."""

import logging
import threading
import time
from collections.abc import Callable

from django.db import close_old_connections, transaction
from django.db.models import Q
from django.utils import timezone

from core.jobs.dispatch import announce
from core.jobs.kinds import known_names, periods
from core.jobs.running import LEASE, renew_leases
from core.logs import describe_error
from core.models import Job

logger = logging.getLogger(__name__)


def start_sweeping() -> None:
    """For each process that runs jobs. The leases have their own thread, which a broker that is down cannot delay."""
    scheduled: set[str] = set()

    def schedule() -> None:
        schedule_periodic_jobs(scheduled)

    # Housekeeping can wait: just after a start, the people who are reconnecting and their jobs come first.
    for function, pause_s in [(announce_due_jobs, 0.5), (renew_leases, LEASE.total_seconds() / 4), (schedule, 10)]:
        threading.Thread(target=repeat, args=[function, pause_s], name=function.__name__, daemon=True).start()


def repeat(function: Callable[[], None], pause_s: float) -> None:
    while True:
        time.sleep(pause_s)
        try:
            close_old_connections()
            function()
        except Exception as error:
            logger.warning("Could not %s: %s", function.__name__, describe_error(error))


def schedule_periodic_jobs(scheduled: set[str]) -> None:
    """`scheduled` remembers the current periods, so that most calls need not touch the database."""
    now = timezone.now().timestamp()
    names = {f"{name}:{now // every.total_seconds():.0f}": name for name, every in periods.items()}
    Job.objects.bulk_create([Job(name=names[key], key=key) for key in names.keys() - scheduled], ignore_conflicts=True)
    scheduled.clear()
    scheduled.update(names)


def announce_due_jobs() -> None:
    now = timezone.now()
    unannounced = Q(announced_at=None) | Q(announced_at__lt=now - LEASE)
    # A job that only a newer version knows is left to that version's processes.
    due = Job.objects.filter(unannounced, status__in=Job.OPEN, due_at__lte=now, name__in=known_names())
    if not due.exists():
        return
    with transaction.atomic():  # skipping locked rows keeps sweepers from repeating each other, or deadlocking a turn
        jobs = list(due.select_for_update(skip_locked=True).order_by("due_at")[:500])
        Job.objects.filter(pk__in=[job.pk for job in jobs]).update(announced_at=now)
    for due_job in jobs:
        announce(due_job)
