"""Durable background work: see "Jobs" in docs/architecture.md."""

# ruff: noqa: F401

from core.jobs.dispatch import give_way
from core.jobs.kinds import JobKind, Queue, job, periodic
from core.jobs.queue import enqueue, stop_job
from core.jobs.running import JobLost, finish, renew_lease
