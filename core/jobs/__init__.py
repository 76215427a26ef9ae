"""Durable background work: see "Jobs" in docs/architecture.md."""

from core.jobs.dispatch import give_way
from core.jobs.kinds import JobKind, Queue, job, periodic
from core.jobs.queue import enqueue, stop_job
from core.jobs.running import JobLost, finish, renew_lease

__all__ = ["JobKind", "JobLost", "Queue", "enqueue", "finish", "give_way", "job", "periodic", "renew_lease", "stop_job"]
