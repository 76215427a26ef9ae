from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from core.models import Job

Work = Callable[..., None]
MOST_ATTEMPTS = 200  # for a job that is retried for a time: over a week at the longest backoff


class Queue(StrEnum):
    DEFAULT = "default"
    RESEARCH = "research"
    DOCUMENTS = "documents"
    EMAIL = "email"  # has its own threads in whichever worker takes the default queue


@dataclass(frozen=True)
class JobKind:
    name: str
    work: Work
    queue: Queue
    max_attempts: int
    retry_for: timedelta | None
    on_failure: Work | None


kinds: dict[str, JobKind] = {}
periods: dict[str, timedelta] = {}  # of periodic jobs, by name


def job(
    name: str,
    *,
    queue: Queue = Queue.DEFAULT,
    max_attempts: int = 8,
    retry_for: timedelta | None = None,
    on_failure: Work | None = None,
) -> Callable[[Work], JobKind]:
    """Declares `work(job, **arguments)` as a kind of job. It may run more than once.

    `name` is stored with each job, so it must outlive a move of the function. `on_failure` takes the same arguments,
    and runs in the transaction that marks the job as failed for good. `retry_for` limits retries by time instead.
    """

    def register(work: Work) -> JobKind:
        kinds[name] = JobKind(name, work, queue, MOST_ATTEMPTS if retry_for else max_attempts, retry_for, on_failure)
        return kinds[name]

    return register


def periodic(name: str, *, every: timedelta) -> Callable[[Work], JobKind]:
    """Declares `work(job)` as a job that runs once in each period, however many processes there are."""
    periods[name] = every
    return job(name, max_attempts=3)


def known_names(queue: Queue | None = None) -> list[str]:
    return [name for name, kind in kinds.items() if queue in (None, kind.queue)]


def kind_of(job: Job) -> JobKind:
    return kinds[job.name]
