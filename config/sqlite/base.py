"""SQLite whose writers queue up inside the process.

Left to SQLite, waiting writers poll, and among many an unlucky one starves until its time-out:
"database is locked". A lock hands over at once.
"""

import threading

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_writer = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    writing = False

    def _start_transaction_under_autocommit(self) -> None:
        self.writing = _writer.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        if not self.writing:
            raise OperationalError("Another transaction has held the database for too long.")
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._hand_over()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # If this fails, Django rolls back.
        self._hand_over()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._hand_over()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._hand_over()

    def _hand_over(self) -> None:
        if self.writing:
            self.writing = False
            _writer.release()
