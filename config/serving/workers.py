"""Celery workers inside the web process, so that one machine needs no broker and no second command."""

import threading

from django.conf import settings

from config.celery import make_app
from core.jobs import Queue
from core.jobs.sweeper import start_sweeping

# Each queue has its own threads, so research cannot starve payments. A thread starts when it is first needed.
# A running job holds a connection, and PostgreSQL allows 100 unless told otherwise: enough for two such processes.
THREADS = {Queue.DEFAULT: 8, Queue.RESEARCH: 20 if settings.DATABASE_URL else 64, Queue.DOCUMENTS: 1}


def start_workers() -> None:
    for queue, threads in THREADS.items():
        # An app for each worker, because Celery keeps the choice of queues on the app. Its event loop is global too.
        celery = make_app(set_as_current=False)
        worker = celery.WorkController(pool="threads", concurrency=threads, queues=[queue], use_eventloop=False)
        threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    start_sweeping()
