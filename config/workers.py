"""Celery workers inside the web process, so that one machine needs no broker and no second command."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from config.celery import make_app
from core.jobs import Queue
from core.jobs.sweeper import keep_sweeping

# Each queue has its own threads, so research cannot starve payments. A thread starts when it is first needed.
THREADS = {Queue.DEFAULT: 8, Queue.RESEARCH: 64, Queue.DOCUMENTS: 1}


@contextmanager
def running_workers() -> Iterator[None]:
    for queue, threads in THREADS.items():
        # An app for each worker, because Celery keeps the choice of queues on the app.
        worker = make_app(set_as_current=False).WorkController(pool="threads", concurrency=threads, queues=[queue])
        threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True).start()
    stopping = threading.Event()
    threading.Thread(target=keep_sweeping, args=[stopping], name="sweeper", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
