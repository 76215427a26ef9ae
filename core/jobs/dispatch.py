"""How a worker hears of a job, and in what order it takes them."""

from concurrent.futures import ThreadPoolExecutor

from celery import shared_task
from django.db import close_old_connections
from django.utils import timezone

from core.jobs.kinds import Queue, kind_of, known_names
from core.jobs.running import attempt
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
    """A silent mail server holds each thread until its timeout, and must not hold those that confirm payments."""
    _email_threads.submit(attempt_with_sound_connection, job_id)


def attempt_with_sound_connection(job_id: int) -> None:
    close_old_connections()  # as Celery does for its own threads
    attempt(job_id)


@shared_task(name="run_document_jobs")
def run_document_jobs(smaller_than: int | None = None) -> None:
    """The fewest pages first, and of those the newest, so that no backlog stands before a card.

    A long job calls this between its pages, to let shorter ones through.
    """
    jobs = Job.objects.filter(name__in=known_names(Queue.DOCUMENTS), status__in=Job.OPEN).order_by("size", "-pk")
    if smaller_than is not None:
        jobs = jobs.filter(size__lt=smaller_than)
    while job := jobs.filter(due_at__lte=timezone.now()).first():
        attempt(job.pk)
