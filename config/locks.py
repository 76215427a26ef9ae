"""Locks between processes. Each is released when its process dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

STARTING, SERVING_ALONE = 0x56440001, 0x56440002  # PostgreSQL's advisory locks are named by number


@contextmanager
def starting_alone() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [STARTING])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [STARTING])


@contextmanager
def running_alone(refusal: str) -> Iterator[None]:
    with (settings.DATA_DIR / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(refusal) from None
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_try_advisory_lock(%s)", [SERVING_ALONE])
                if not cursor.fetchone()[0]:
                    raise CommandError(refusal)
        yield
