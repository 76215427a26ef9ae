"""Durable background work: see "Jobs" in docs/architecture.md."""

from core.jobs.dispatch import run_document_jobs
from core.jobs.kinds import JobKind, Queue, job
from core.jobs.queue import enqueue, stop_job
from core.jobs.running import JobLost, finish, renew_lease, requeue
from core.jobs.sweeper import periodic

__all__ = [
    "JobKind",
    "JobLost",
    "Queue",
    "enqueue",
    "finish",
    "job",
    "periodic",
    "renew_lease",
    "requeue",
    "run_document_jobs",
    "stop_job",
]
