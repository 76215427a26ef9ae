"""Prometheus metrics. Requests and streams are counted in each process; jobs are read from the shared table."""

from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import Gauge, Histogram, generate_latest

from core.models import Job

REQUEST_SECONDS = Histogram("vouchdesk_request_seconds", "Time to answer a request", ["route", "status"])
OPEN_STREAMS = Gauge("vouchdesk_open_streams", "Event streams that this process holds")
JOBS = Gauge("vouchdesk_jobs", "Jobs that are not done", ["status"])
OLDEST_JOB_SECONDS = Gauge("vouchdesk_oldest_job_seconds", "How long the longest-waiting job has been due")


def render_metrics() -> bytes:
    statuses = [*Job.OPEN, Job.Status.FAILED]
    counts = dict(Job.objects.filter(status__in=statuses).values_list("status").annotate(Count("pk")))
    for status in statuses:
        JOBS.labels(status).set(counts.get(status, 0))
    OLDEST_JOB_SECONDS.set(oldest_job_seconds())
    return generate_latest()


def oldest_job_seconds() -> float:
    now = timezone.now()
    due_at = Job.objects.filter(status__in=Job.OPEN, due_at__lte=now).aggregate(due_at=Min("due_at"))["due_at"]
    return (now - due_at).total_seconds() if due_at else 0
