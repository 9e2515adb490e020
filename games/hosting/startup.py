"""What `serve` and `work` do first and last. Any number of them may start at once."""

import fcntl
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from games.hosting import copying
from games.registry import GAMES

MIGRATION_LOCK = 0x510_0B17  # Any number would do, as long as all processes agree on it.
GRACE = 3  # Seconds. Whatever is cut off then is either committed or not begun, as after any crash.


@contextmanager
def holding_data_dir(*, alone: bool = False) -> Iterator[None]:
    """Running processes share the folder. Whatever replaces or moves a site needs it alone."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (settings.DATA_DIR / "running.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except BlockingIOError:
            raise CommandError(f"The site in {settings.DATA_DIR} is running. Stop it first.") from None
        yield


def connect() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        place = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"Cannot open the database at {place}: {error}") from None


def site_exists() -> bool:
    if connection.vendor == "sqlite":  # Connecting would make an empty one.
        return Path(connection.settings_dict["NAME"]).exists()
    connect()
    return bool(copying.own_tables())


def require_site() -> None:
    """For a command that works on a site, and must not make or migrate one."""
    if not site_exists():
        raise CommandError(
            f"There is no site yet. Are DATA_DIR ({settings.DATA_DIR}) and DATABASE_URL right? "
            "A new site is made by `serve`."
        )
    connect()
    _refuse_later_version()
    if copying.needs_migrating():
        raise CommandError("The database is older than this code. Run `serve`, which brings it up to date.")


def check_settings() -> None:
    cache.get("")  # If nothing answers at REDIS_URL, this logs so now. The site runs all the same.
    # A slip here would leave a game on that the host has no leave to offer.
    if unknown := [slug for slug in settings.GAMES_OFF if slug not in GAMES]:
        raise CommandError(f"GAMES_OFF names {unknown[0]!r}, which is no game. Choose: {', '.join(GAMES)}.")


def is_from_later_version(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    known = {*loader.disk_migrations, *(old for new in loader.replacements.values() for old in new.replaces)}
    return any(name[0] in loader.migrated_apps and name not in known for name in loader.applied_migrations)


def _refuse_later_version() -> None:
    if is_from_later_version(connection):
        raise CommandError("This database belongs to a later version of Slow Orbit. Upgrade to it.")


def migrate() -> None:
    connect()
    with _one_at_a_time():
        _refuse_later_version()
        call_command("migrate", verbosity=0)


def collect_static_files() -> None:
    with FileLock(settings.DATA_DIR / "static.lock"):
        call_command("collectstatic", interactive=False, verbosity=0)


def end_soon() -> None:
    """Python waits for its thread pools on leaving, and a request whose event loop has stopped never ends."""
    last_resort = threading.Timer(GRACE, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:  # The other processes may be on other machines.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # The lock ends with the session.
