"""Core's own jobs. Other apps declare theirs in `jobs.py`; here that name belongs to this package."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from core import clock, email, webhooks
from core.jobs import Queue, job, periodic
from core.models import Delivery, HandOff, Job
from core.models.email import RETRY_FOR

LONGEST_WAIT = timedelta(days=2)  # longer than any backoff or Retry-After that is honoured


@job("core.send_email", queue=Queue.EMAIL, retry_for=RETRY_FOR)
def send_email(job: Job, email_id: int) -> None:
    email.send_email(email_id)


@job("core.send_emails", queue=Queue.EMAIL)
def send_emails(job: Job, email_ids: list[int]) -> None:
    email.send_emails(email_ids)


def delivery_failed(job: Job, delivery_id: str) -> None:
    Delivery.objects.filter(pk=delivery_id).update(status=Delivery.Status.FAILED)


# On the research queue, so that a slow receiver delays no payment.
@job("core.deliver_webhook", queue=Queue.RESEARCH, retry_for=timedelta(days=3), on_failure=delivery_failed)
def deliver_webhook(job: Job, delivery_id: str) -> None:
    webhooks.deliver(delivery_id)


@periodic("core.advance_clock", every=timedelta(minutes=5))
def advance_clock(job: Job) -> None:
    clock.advance_clock()


@periodic("core.forget_periodic_jobs", every=timedelta(hours=1))
def forget_periodic_jobs(job: Job) -> None:
    long_ago = timezone.now() - timedelta(days=2)
    Job.objects.filter(status=Job.Status.DONE, key__isnull=False, due_at__lt=long_ago).delete()


@periodic("core.forget_hand_offs", every=timedelta(minutes=30))
def forget_hand_offs(job: Job) -> None:
    HandOff.objects.filter(expires_at__lt=timezone.now()).delete()


@periodic("core.recall_stranded_jobs", every=timedelta(minutes=10))
def recall_stranded_jobs(job: Job) -> None:
    """A retry or a lease that was set while the clock ran ahead would otherwise wait for that day to come."""
    now = timezone.now()
    stranded = Q(created_at__gt=now + LONGEST_WAIT) | Q(attempts__gt=0, due_at__gt=now + LONGEST_WAIT)
    Job.objects.filter(stranded, status__in=Job.OPEN).update(due_at=now, announced_at=None)
