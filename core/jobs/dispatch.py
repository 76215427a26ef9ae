"""How workers are notified of jobs, and in what order they take them."""

from concurrent.futures import ThreadPoolExecutor

from celery import shared_task
from django.db import close_old_connections
from django.db.models import QuerySet
from django.utils import timezone

from core.jobs.kinds import Queue, kind_of, known_names
from core.jobs.running import attempt, renew_lease, requeue
from core.models import Job

_email_threads = ThreadPoolExecutor(4, thread_name_prefix="email")


def announce(job: Job) -> None:
    match kind_of(job).queue:
        case Queue.EMAIL:
            run_email_job.apply_async([job.pk], queue=Queue.DEFAULT)
        case Queue.DOCUMENTS:
            run_document_jobs.apply_async(queue=Queue.DOCUMENTS)
        case queue:
            run_job.apply_async([job.pk], queue=queue)


@shared_task(name="run_job")
def run_job(job_id: int) -> None:
    attempt(job_id)


@shared_task(name="run_email_job")
def run_email_job(job_id: int) -> None:
    """Email has its own threads, so that an unresponsive mail server cannot block those that confirm payments."""
    _email_threads.submit(attempt_in_email_thread, job_id)


def attempt_in_email_thread(job_id: int) -> None:
    close_old_connections()  # as Celery does for its own threads
    attempt(job_id)


@shared_task(name="run_document_jobs")
def run_document_jobs() -> None:
    run_smallest_first(document_jobs())


def give_way(job: Job, pages_left: int) -> None:
    """A document's job calls this before each page, so that a shorter one waits for one page at most.

    It raises JobLost if the job has been stopped, or has gone back into the queue now that its size is known.
    """
    if pages_left > 1:
        if not job.size:
            requeue(job, size=pages_left)
        run_smallest_first(document_jobs().filter(size__lt=pages_left))
    renew_lease(job)


def document_jobs() -> QuerySet[Job]:
    return Job.objects.filter(name__in=known_names(Queue.DOCUMENTS), status__in=Job.OPEN)


def run_smallest_first(jobs: QuerySet[Job]) -> None:
    """Among equal sizes the newest goes first, so that a backlog does not delay someone who is waiting now."""
    while job := jobs.filter(due_at__lte=timezone.now()).order_by("size", "-pk").first():
        attempt(job.pk)
