"""Django's SQLite backend, with a lock that queues this process's transactions.

SQLite's own busy handler sleeps and retries, so under load an unlucky writer waits many times longer than the rest.
"""

import threading
from typing import Any

from django.db.backends.sqlite3 import base

_write_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    holds_lock = False

    def set_autocommit(self, autocommit: bool, *args: Any, **options: Any) -> None:
        """`atomic` turns autocommit off to begin, and on again after the commit or rollback. That runs `on_commit`."""
        self.release_lock()
        if not autocommit:
            self.holds_lock = _write_lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super().set_autocommit(autocommit, *args, **options)
        except BaseException:
            self.release_lock()
            raise

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this around each request, and would take a group's transaction for one left open by mistake."""
        if not self.in_atomic_block:
            super().close_if_unusable_or_obsolete()

    def close(self) -> None:
        self.release_lock()
        super().close()

    def release_lock(self) -> None:
        if self.holds_lock:
            self.holds_lock = False
            _write_lock.release()
