"""What `serve` and `celery worker` both do first, so that they can start in any order."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError

from config.locks import lock_data, starting_alone
from core.errors import ServiceError
from core.installation import verify_installation


@contextmanager
def starting() -> Iterator[None]:
    """Migrates and checks the data, or exits with the reason. No other process starts until the block has ended."""
    os.umask(0o077)  # the database and emails are for the owner's eyes too
    try:
        lock_data()
        with starting_alone():
            call_command("migrate", verbosity=0)
            verify_installation()
            yield
    except (ImproperlyConfigured, OperationalError, ServiceError) as error:
        raise SystemExit(f"Cannot start: {error}") from error
