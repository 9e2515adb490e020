"""The lock that lets one thread of one process write to a SQLite file."""

import fcntl
import os
import threading
import time
from pathlib import Path

from django.db import OperationalError

TURNSTILE, WRITER = 0, 1  # Bytes of the lock file, each locked by itself.
POLL_SECONDS = 0.001
TIMED_OUT = "Another transaction has held the database for too long."


class WriteLock:
    """Threads queue on a lock in memory, and processes on a file. A process that dies holds nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.threads = threading.Lock()
        self.descriptor = -1  # Never closed, because closing a file drops all of a process's locks on it.

    def acquire(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        if not self.threads.acquire(timeout=seconds):
            raise OperationalError(TIMED_OUT)
        try:
            # A waiting process holds the turnstile, so that a busy one cannot keep overtaking it.
            self._lock(TURNSTILE, deadline)
            try:
                self._lock(WRITER, deadline)
            finally:
                self._unlock(TURNSTILE)
        except BaseException:
            self.threads.release()
            raise

    def release(self) -> None:
        try:
            self._unlock(WRITER)
        finally:
            self.threads.release()

    def _lock(self, byte: int, deadline: float) -> None:
        if self.descriptor < 0:
            try:
                self.descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600)
            except OSError as error:
                raise OperationalError(f"{self.path}: {error.strerror}.") from error
        while True:
            try:
                fcntl.lockf(self.descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, byte)
            except (BlockingIOError, PermissionError):  # POSIX allows either for "taken".
                if time.monotonic() > deadline:
                    raise OperationalError(TIMED_OUT) from None
                time.sleep(POLL_SECONDS)
            else:
                return

    def _unlock(self, byte: int) -> None:
        fcntl.lockf(self.descriptor, fcntl.LOCK_UN, 1, byte)


_locks: dict[str, WriteLock] = {}


def write_lock(database: str | Path) -> WriteLock:
    name = str(database)
    return _locks.get(name) or _locks.setdefault(name, WriteLock(Path(name).with_suffix(".lock")))
