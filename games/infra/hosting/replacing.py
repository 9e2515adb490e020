"""Restoring a site and moving it to PostgreSQL. Whatever either replaces is kept, and each returns where."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from games.infra.database.sqlite.base import MOVED_MARK, refuse_if_moved
from games.infra.hosting import backups, copying, database, processes
from games.infra.hosting.backups import DATABASE, KEYS
from games.infra.hosting.locks import data_dir_lock, schema_lock

MOVED_NOTE = f"This site has moved to PostgreSQL. While this file is here, {DATABASE} is refused.\n"


def restore(file: Path, *, overwrite: bool) -> list[str]:
    """Nothing changes until the whole backup is checked."""
    with data_dir_lock(exclusive=True), backups.scratch_folder(settings.DATA_DIR) as scratch:
        if database.site_exists() and not overwrite:
            raise CommandError("There is a site here already. To replace it, add --overwrite.")
        backups.unpack(file, scratch)
        names = [name for name in KEYS if (scratch / name).exists()]
        for name in names:
            if backups.key_variable(name) not in ("", (scratch / name).read_text().strip()):
                raise CommandError(
                    f"{KEYS[name]} differs from the key in the backup, so nothing was restored. "
                    "Unset it, and the site uses the backup's key."
                )
        if connection.vendor == "sqlite":
            kept = _set_sqlite_aside()
            names.append(DATABASE)
        else:
            kept = _replace_postgres(scratch / DATABASE) or _copy_keys_aside()
        for name in names:
            backups.move_into_place(scratch / name, settings.DATA_DIR / name)
        mark_if_moved()
    return kept


def move_to_postgres(*, overwrite: bool) -> list[str]:
    source = settings.DATA_DIR / DATABASE
    if connection.vendor != "postgresql":
        raise CommandError("Set DATABASE_URL to the PostgreSQL database that the site is to move to.")
    if not source.exists():
        raise CommandError(f"There is no SQLite site in {settings.DATA_DIR}. Is DATA_DIR right?")
    with data_dir_lock(exclusive=True), backups.scratch_folder(settings.DATA_DIR) as scratch:
        if database.site_exists() and not overwrite:
            raise CommandError("DATABASE_URL holds a site already. To replace it, add --overwrite.")
        try:
            refuse_if_moved(source)
        except DatabaseError:
            mark = settings.DATA_DIR / MOVED_MARK
            raise CommandError(
                "This site has moved already, so its SQLite file is out of date. "
                f"To move it all the same, delete {mark}."
            ) from None
        backups.snapshot(source, scratch / DATABASE)
        backups.check_database(scratch / DATABASE)
        kept = _replace_postgres(scratch / DATABASE)
        (settings.DATA_DIR / MOVED_MARK).write_text(MOVED_NOTE)
    return kept


def mark_if_moved() -> None:
    """Mark a SQLite file whose site reached PostgreSQL some other way, such as by a backup and a restore."""
    file, mark = settings.DATA_DIR / DATABASE, settings.DATA_DIR / MOVED_MARK
    if connection.vendor != "postgresql" or not file.exists() or mark.exists():
        return
    # Two sites are one if an account joined both in the same microsecond.
    oldest = get_user_model().objects.order_by("pk").values_list("pk", "date_joined")[:100]
    with suppress(DatabaseError), copying.opened(file) as old:  # A damaged file cannot be used by mistake.
        if set(oldest.using(old.alias)) & set(oldest):
            mark.write_text(MOVED_NOTE)


def _new_folder() -> Path:
    return Path(mkdtemp(prefix=f"replaced-{timezone.now():%Y-%m-%d}-", dir=settings.DATA_DIR))


def _set_sqlite_aside() -> list[str]:
    """The files are moved as they are, since a site that is being replaced may be too broken to back up."""
    if not _has_held_a_site():
        return []
    folder = _new_folder()
    # With its write-ahead log, which SQLite would apply to the new file.
    for pattern in (f"{DATABASE}*", *KEYS, MOVED_MARK):
        for path in list(settings.DATA_DIR.glob(pattern)):
            path.rename(folder / path.name)
    return [str(folder)]


def _has_held_a_site() -> bool:
    """A secret key alone is no sign of one, since any command makes that."""
    return any(any(settings.DATA_DIR.glob(pattern)) for pattern in (f"{DATABASE}*", "vapid-key", MOVED_MARK))


def _copy_keys_aside() -> list[str]:
    return [str(_copy_keys(_new_folder()))] if _has_held_a_site() else []


def _copy_keys(folder: Path) -> Path:
    for name in KEYS:
        if (path := settings.DATA_DIR / name).exists():
            shutil.copy(path, folder)
    return folder


def _replace_postgres(file: Path) -> list[str]:
    database.require_utf8()
    with schema_lock():
        if not database.site_exists():
            copying.file_to_postgres(file)
            return []
        processes.require_none_running()
        folder = _copy_keys(_new_folder())
        try:
            return _keep_and_replace(file, folder)
        except CommandError:  # A refusal, so the site is as it was.
            shutil.rmtree(folder)
            raise


def _keep_and_replace(file: Path, folder: Path) -> list[str]:
    try:
        backups.back_up(backup := folder / "site.zip")
    except (CommandError, DatabaseError):  # It is a later version's, or broken.
        schema = folder.name.replace("-", "_")
        with transaction.atomic():
            _move_tables_to(schema)
            copying.file_to_postgres(file)
        return [f"the database's schema {schema}", str(folder)]
    copying.file_to_postgres(file)
    return [str(backup)]


def _move_tables_to(schema: str) -> None:
    """This needs no knowledge of the tables. A later version's own are known by their apps' names."""
    prefixes = tuple(f"{app}_" for app, _ in MigrationRecorder(connection).applied_migrations())
    tables = {table for table in connection.introspection.table_names() if table.startswith(prefixes)}
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {quote(schema)}")
        for table in tables.union(database.own_tables()):
            cursor.execute(f"ALTER TABLE {quote(table)} SET SCHEMA {quote(schema)}")
