"""Locks among the processes of one site."""

import fcntl
import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock

logger = logging.getLogger(__name__)

SCHEMA_LOCK = 0x510_0B18  # Any number would do, as long as all processes agree on it.
POLL_SECONDS = 0.2
POLLS_BEFORE_WARNING = 25  # A wait longer than this is logged.


@contextmanager
def data_dir_lock(*, exclusive: bool, advice: str = "Stop it first.") -> Iterator[None]:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (settings.DATA_DIR / "running.lock").open("w") as lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(f"The site in {settings.DATA_DIR} is running. {advice}") from None
        yield


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held to migrate the database, to replace it, or to join its site, on whichever machine."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # A pooler such as pgbouncer keeps sessions open, so a session's lock would outlive this process.
    # This one ends with its transaction, which has its own connection because migrations commit as they go.
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        polls = 0
        while True:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [SCHEMA_LOCK])
            if cursor.fetchone()[0]:
                break
            holder.rollback()  # Waiting in a transaction could take the pooler's last connection.
            time.sleep(POLL_SECONDS)
            if (polls := polls + 1) == POLLS_BEFORE_WARNING:
                logger.warning("Waiting for another process, which is migrating or restoring the database.")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()
