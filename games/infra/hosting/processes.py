"""Which processes run this site, on any machine. Each keeps a row, and renews it while it lives."""

import hashlib
import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, close_old_connections, connection
from django.db.models import QuerySet
from django.db.models.functions import Now

from games.infra.hosting.locks import schema_lock
from games.infra.hosting.models import Process
from games.infra.keys import vapid_key

logger = logging.getLogger(__name__)

RENEW_SECONDS = 3
DEAD_AFTER_SECONDS = 10
POLL_SECONDS = 0.2


@contextmanager
def registered() -> Iterator[None]:
    """Join the site, unless a running process could not be one site with this. Needs the DATA_DIR's lock."""
    if connection.vendor == "sqlite" and not settings.REDIS_URL:  # That lock keeps all others out.
        yield
        return
    process, stopping = _join(), threading.Event()
    renewer = threading.Thread(target=_keep_renewing, args=(process, stopping), name="process", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        stopping.set()
        renewer.join(RENEW_SECONDS)


def require_none_running() -> None:
    """Before a site is replaced. Needs the DATA_DIR's lock, exclusively."""
    if _has_table() and (other := _first_alive(_in_other_folders())):
        raise CommandError(f"The site is running at {other}. Stop it first.")


def require_the_sites_keys() -> None:
    """Before a command signs something with this folder's keys, or backs them up."""
    if _has_table() and (other := _first_alive(_with_other_keys())):
        raise _mismatch(other)


def _this_process() -> Process:
    return Process(
        machine=socket.gethostname(),
        data_dir=str(settings.DATA_DIR),
        uses_redis=bool(settings.REDIS_URL),
        secret_key=_fingerprint(settings.SECRET_KEY),
        vapid_key=_fingerprint(vapid_key(keep=False).rstrip("=")),
        seen_at=Now(),
    )


def _fingerprint(key: str) -> str:
    return hashlib.sha256(f"fingerprint:{key}".encode()).hexdigest()[:16]


def _has_table() -> bool:
    return Process._meta.db_table in connection.introspection.table_names()


def _in_other_folders() -> QuerySet[Process]:
    return Process.objects.exclude(machine=socket.gethostname(), data_dir=str(settings.DATA_DIR))


def _with_other_keys() -> QuerySet[Process]:
    this = _this_process()
    return Process.objects.exclude(secret_key=this.secret_key, vapid_key=this.vapid_key)


def _join() -> Process:
    if settings.REDIS_URL:
        conflicting = _with_other_keys() | _in_other_folders().filter(uses_redis=False)
    else:
        conflicting = _in_other_folders()
    while True:
        checked = list(conflicting.values_list("pk", flat=True))
        if other := _first_alive(conflicting):
            raise _mismatch(other)
        with schema_lock():
            if not conflicting.exclude(pk__in=checked).exists():  # Otherwise one has started meanwhile.
                Process.objects.exclude(pk__in=_recent(Process.objects.all())).delete()
                (process := _this_process()).save()
                return process


def _recent(processes: QuerySet[Process]) -> QuerySet[Process]:
    return processes.filter(seen_at__gt=Now() - timedelta(seconds=DEAD_AFTER_SECONDS))


def _first_alive(processes: QuerySet[Process]) -> Process | None:
    """A recent row may be a killed process's, so this waits until one is renewed or all are old."""
    first_seen = dict(processes.values_list("pk", "seen_at"))
    deadline = time.monotonic() + DEAD_AFTER_SECONDS  # The database's clock may have been set back.
    while (recent := list(_recent(processes))) and time.monotonic() < deadline:
        for process in recent:
            if process.seen_at != first_seen.get(process.pk):
                return process
        time.sleep(POLL_SECONDS)
    return None


def _mismatch(other: Process) -> CommandError:
    this = _this_process()
    if this.secret_key != other.secret_key or this.vapid_key != other.vapid_key:
        variable = "SECRET_KEY" if this.secret_key != other.secret_key else "VAPID_KEY"
        return CommandError(
            f"The site is running at {other} with another {variable}. Use the same one here. "
            "To change a key, stop every process first."
        )
    return CommandError(f"The site is running at {other}. To run more than one process, give each REDIS_URL.")


def _keep_renewing(process: Process, stopping: threading.Event) -> None:
    while not stopping.wait(RENEW_SECONDS):
        try:
            close_old_connections()
            process.seen_at = Now()
            process.save()  # This also puts back a row that was removed while the process was cut off.
        except Error as error:
            logger.error("This process cannot record that it is running: %r", error)
    with suppress(Error):  # The row then ages, as a killed process's does.
        process.delete()
    connection.close()
