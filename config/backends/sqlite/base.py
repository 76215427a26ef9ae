"""Django's SQLite backend, with this process's transactions taking turns.

SQLite's own busy handler sleeps and retries, so under load an unlucky writer waits many times longer than the rest.
"""

import threading

from django.db.backends.sqlite3 import base

_turn_to_write = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    writing = False

    def _start_transaction_under_autocommit(self) -> None:
        self.writing = _turn_to_write.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._stop_writing()
            raise

    def _set_autocommit(self, autocommit: bool) -> None:
        # Django restores autocommit after every commit and rollback, before it runs the on_commit hooks.
        self._stop_writing()
        super()._set_autocommit(autocommit)  # type: ignore[misc]

    def _close(self) -> None:
        self._stop_writing()
        super()._close()  # type: ignore[misc]

    def _stop_writing(self) -> None:
        if self.writing:
            self.writing = False
            _turn_to_write.release()
