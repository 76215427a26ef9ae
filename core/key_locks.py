"""Keeps a key from being retired while a server or worker writes with it, and from being written with afterwards."""

from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

from core.installation import has_own_proofs
from core.locks import try_key_lock
from core.models import Installation

RETIRED = "This process writes with a key that `rotate_keys` has retired, or is retiring. Restart it with the new keys."


def writing_keys() -> set[str]:
    return {settings.ENCRYPTION_KEYS[0], settings.SECRET_KEY}


def lock_writing_keys() -> None:
    if not all(try_key_lock(key, shared=True) for key in writing_keys()):
        raise ImproperlyConfigured(RETIRED)


def lock_writing_keys_again(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """For each new connection to PostgreSQL. While this process had none, `rotate_keys` could not see it."""
    try:
        lock_writing_keys()
        if not has_own_proofs(Installation.objects.get()):
            raise ImproperlyConfigured(RETIRED)
    except Exception as error:
        connection.close()  # or the next query would use it
        raise OperationalError(str(error)) from error


def lock_old_keys() -> None:
    """Holds them exclusively until this process exits."""
    old_keys = {*settings.ENCRYPTION_KEYS, *settings.SECRET_KEY_FALLBACKS} - writing_keys()
    if not all(try_key_lock(key, shared=False) for key in old_keys):
        raise ImproperlyConfigured(
            "A running process still writes with an old key, so keep the old keys. "
            "Restart every server and worker with the new keys, on every machine, and run this again."
        )
