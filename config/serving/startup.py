"""What `serve` and `celery worker` both do first, so that they can start in any order."""

import ctypes
import multiprocessing
import os
import platform
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection, connections
from django.db.backends.signals import connection_created

from chat.agents import prepare_understanding
from console.teaching.topics import follow_topics
from core.errors import ServiceError
from core.installation import verify_installation
from core.key_locks import lock_writing_keys, lock_writing_keys_again
from core.locks import lock_data, startup_lock

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from malloc.h


@contextmanager
def starting() -> Iterator[None]:
    """Migrates and checks the data, or exits with the reason. No other process starts until the block has ended."""
    os.umask(0o077)  # as in config/cli.py, which `celery worker` does not go through
    with exit_on_error():
        lock_data()
        prepare_understanding()
        return_freed_memory()
        with startup_lock():
            migrate_in_a_child()
            lock_writing_keys()
            verify_installation()
            follow_topics()
            if connection.vendor == "postgresql":
                connection_created.connect(lock_writing_keys_again)
            yield


def return_freed_memory() -> None:
    """Left alone, glibc keeps what loading the models freed, room for large uploads, and a heap for each thread."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 2**20)
        libc.mallopt(M_ARENA_MAX, 1)  # the GIL lets few threads allocate at once
        libc.malloc_trim(0)


def migrate_in_a_child() -> None:
    """Migrating takes about 25 MB that Python never gives back."""

    def migrate() -> None:
        connections["default"] = connections.create_connection("default")  # the parent's holds its locks
        with exit_on_error(), closing(connections["default"]):
            call_command("migrate", verbosity=0)

    child = multiprocessing.get_context("fork").Process(target=migrate)
    child.start()
    child.join()
    if child.exitcode:
        raise SystemExit(child.exitcode)


@contextmanager
def exit_on_error() -> Iterator[None]:
    try:
        yield
    except (ImproperlyConfigured, OperationalError, ServiceError) as error:
        raise SystemExit(f"Cannot start: {error}") from error
