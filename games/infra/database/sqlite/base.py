"""SQLite with one writer at a time, among all of the site's threads and processes.

Left to SQLite, waiting writers poll, and among many an unlucky one starves until its time-out:
"database is locked". And before 3.51.3, a write during another connection's checkpoint can corrupt the file
(https://sqlite.org/wal.html#walresetbug). A commit makes its checkpoint after it has given up SQLite's own
lock, so ours is held until the commit returns.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Self

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from games.infra.database.sqlite.lock import WriteLock, write_lock

READS = re.compile(r"[\s(]*(SELECT|EXPLAIN)\b", re.IGNORECASE)
MOVED_MARK = "moved-to-postgres"  # A file beside a database whose site has moved to PostgreSQL.


class Cursor(base.SQLiteCursorWrapper):
    """Takes the lock for a write outside a transaction."""

    database: "DatabaseWrapper"
    returned_rows: Iterator[Any] | None = None  # The rows of such a write, fetched under the lock.

    def execute(self, query: str, params: Any = None) -> Self:
        self.returned_rows = None
        if self.database.held_lock or READS.match(query):
            super().execute(query, params)
        else:
            with self.database.writing():
                super().execute(query, params)
                self.returned_rows = iter(super().fetchall())  # RETURNING commits only at its last row.
        return self

    def executemany(self, query: str, param_list: Any) -> Self:
        self.returned_rows = None
        if self.database.held_lock:
            super().executemany(query, param_list)
        else:
            with self.database.writing():
                super().executemany(query, param_list)
        return self

    def fetchone(self) -> Any:
        return super().fetchone() if self.returned_rows is None else next(self.returned_rows, None)

    def fetchmany(self, size: int | None = None) -> list[Any]:
        size = size or self.arraysize
        return (
            super().fetchmany(size) if self.returned_rows is None else list(islice(self.returned_rows, size))
        )

    def fetchall(self) -> list[Any]:
        return super().fetchall() if self.returned_rows is None else list(self.returned_rows)

    def __next__(self) -> Any:
        return super().__next__() if self.returned_rows is None else next(self.returned_rows)


class DatabaseWrapper(base.DatabaseWrapper):
    held_lock: WriteLock | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        refuse_if_moved(Path(self.settings_dict["NAME"]))
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Cursor:
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.database = self
        return cursor

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._acquire()
        try:
            yield
        finally:
            self._release()

    def _start_transaction_under_autocommit(self) -> None:
        self._acquire()
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]  # If this fails, Django rolls back.
        self._release()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._release()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._release()

    def _acquire(self) -> None:
        lock = write_lock(self.settings_dict["NAME"])
        lock.acquire(self.settings_dict["OPTIONS"]["timeout"])
        self.held_lock = lock

    def _release(self) -> None:
        if lock := self.held_lock:
            self.held_lock = None
            lock.release()


def refuse_if_moved(database: Path) -> None:
    if (mark := database.with_name(MOVED_MARK)).exists():
        raise OperationalError(
            "This site has moved to PostgreSQL, and its SQLite file is out of date. "
            f"Set DATABASE_URL. To use the old file all the same, delete {mark}."
        )
