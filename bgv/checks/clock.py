"""The turnaround clock. It stops while any of a task's checks waits for the candidate or is on hold."""

from datetime import date, datetime, time, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from bgv.models import Check, Task

SATURDAY = 5


def due_date(ordered_on: date, business_days: int) -> datetime:
    """The end of the last business day. Public holidays are not known."""
    day, left = ordered_on, business_days
    while left:
        day += timedelta(days=1)
        left -= day.weekday() < SATURDAY
    return timezone.make_aware(datetime.combine(day, time.max))


def business_days_since(start: date) -> int:
    days = (start + timedelta(days=n + 1) for n in range((timezone.localdate() - start).days))
    return sum(day.weekday() < SATURDAY for day in days)


def stopped_since(task: Task) -> datetime | None:
    return task.checks.exclude(paused_at=None).values_list("paused_at", flat=True).first()


def stopped_in_time() -> Exists:
    """For a query on tasks: its clock stopped before it was due, so it is not late."""
    return Exists(Check.objects.filter(task=OuterRef("pk"), round=OuterRef("round"), paused_at__lte=OuterRef("due_at")))


def stop_clock(check: Check) -> None:
    """Checks that wait together share one start, so that no day is counted twice. The caller saves the check."""
    check.paused_at = stopped_since(check.task) or timezone.now()


def restart_clock(check: Check) -> None:
    """The last check to stop waiting moves the due date by the business days lost. The caller saves the check."""
    task, since, check.paused_at = check.task, check.paused_at, None
    if since is None or task.due_at is None or task.reports.exists():
        return
    if not task.checks.exclude(pk=check.pk).exclude(paused_at=None).exists():
        lost = business_days_since(timezone.localdate(since))
        if lost:
            task.due_at = due_date(timezone.localdate(task.due_at), lost)
            task.save(update_fields=["due_at"])
