"""Locks between processes. Each is released when its process dies, and PostgreSQL's also with their connection."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TextIO

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.crypto import salted_hmac

STARTING, RUNNING = 0x56440001, 0x56440002  # PostgreSQL's advisory locks are named by number
RUNNING_FILE = "serve.lock"
ALREADY_RUNNING = "Vouchdesk is already running on this data. Several processes each need DATABASE_URL and REDIS_URL."


def lock_data() -> None:
    """For the life of this process. Only processes with Redis may share the data: they notify each other."""
    if connection.vendor == "postgresql":
        is_locked = try_postgresql_lock(persistent_connection(), RUNNING, shared=bool(settings.REDIS_URL))
    else:
        is_locked = try_file_lock(RUNNING_FILE, shared=False)
    if not is_locked:
        raise ImproperlyConfigured(ALREADY_RUNNING)


@cache
def persistent_connection() -> BaseDatabaseWrapper:
    """Celery closes the thread's usual one when a worker starts."""
    return connections.create_connection("default")


def try_key_lock(key: str, *, shared: bool) -> bool:
    """Shared by the processes that write with a secret key, or held alone by the one that retires it."""
    name = salted_hmac("key lock", "", key, algorithm="sha256").hexdigest()[:15]
    if connection.vendor == "postgresql":
        return try_postgresql_lock(connection, int(name, 16), shared=shared)
    return try_file_lock(f"key-{name}.lock", shared=shared)


def try_postgresql_lock(holder: BaseDatabaseWrapper, number: int, *, shared: bool) -> bool:
    function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
    with holder.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [number])
        return cursor.fetchone()[0]


def try_file_lock(name: str, *, shared: bool) -> bool:
    mode = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        fcntl.flock(open_lock_file(settings.DATA_DIR / name), mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@cache
def open_lock_file(path: Path) -> TextIO:
    return path.open("w")


@contextmanager
def startup_lock() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [STARTING])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [STARTING])
