"""Starts the reader while the person looks for their card, since starting takes longer than reading."""

import time

from celery import shared_task
from django.db import transaction

from bgv.cards import reader_process
from core.jobs import Queue
from core.limits import count_in_process


def warm_reader_soon() -> None:
    """This is only a hint to a worker, so it has no job's row, and a process sends at most one in a minute."""
    if count_in_process(f"warm-reader:{time.time() // 60}", 1) == 1:
        transaction.on_commit(lambda: warm_reader.apply_async(queue=Queue.DOCUMENTS), robust=True)


@shared_task(name="warm_reader")
def warm_reader() -> None:
    reader_process.call("bgv.cards.reader:warm_up")
