"""Locks between processes. Each is released when its process dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

STARTING, RUNNING = 0x56440001, 0x56440002  # PostgreSQL's advisory locks are named by number
ALREADY_RUNNING = "Vouchdesk is already running on this data. Several processes each need DATABASE_URL and REDIS_URL."

_held_files: list[TextIO] = []


def lock_data() -> None:
    """For the life of this process. Those with Redis share the data; one without would not hear the others."""
    if connection.vendor == "postgresql":
        function = "pg_try_advisory_lock_shared" if settings.REDIS_URL else "pg_try_advisory_lock"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [RUNNING])
            if not cursor.fetchone()[0]:
                raise ImproperlyConfigured(ALREADY_RUNNING)
    else:
        _held_files.append(file := (settings.DATA_DIR / "serve.lock").open("w"))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ImproperlyConfigured(ALREADY_RUNNING) from None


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
