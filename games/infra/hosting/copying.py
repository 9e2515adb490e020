"""Copying a whole site between a SQLite file and PostgreSQL, row for row."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model
from tqdm import tqdm

from games.infra.hosting.database import own_tables, refuse_later_version
from games.infra.hosting.models import Process

BATCH_SIZE = 200  # Rows in memory at once. Each may hold a whole game.


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second database, beside the site's own."""
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    connections.settings["file"] = connections.configure_settings(config)["default"]
    try:
        yield connections["file"]
    finally:
        connections["file"].close()
        del connections["file"], connections.settings["file"]


@contextmanager
def _as_default(database: BaseDatabaseWrapper) -> Iterator[None]:
    """For migrating a file. A data migration that names no database would otherwise change the site's."""
    site = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = site


def postgres_to_file(file: Path) -> None:
    """Copy the site as it stands at one instant, while it goes on running. It may await an upgrade."""
    with opened(file) as target, transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        refuse_later_version()
        loader = MigrationLoader(connection)
        applied = [name for name in loader.graph.nodes if name in loader.applied_migrations]
        plan = [(loader.graph.nodes[name], False) for name in applied]
        with _as_default(target):
            state = MigrationExecutor(target).migrate(applied, plan)
        with transaction.atomic(target.alias):
            _copy(state.apps, connection, target)


def file_to_postgres(file: Path) -> None:
    """Replace the site with this file's, wholly or not at all. The file is migrated on the way."""
    with opened(file) as source, transaction.atomic():
        with _as_default(source):
            call_command("migrate", database=source.alias, verbosity=0)
        with connection.cursor() as cursor:
            for table in own_tables():
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        call_command("migrate", verbosity=0)
        connection.check_constraints()  # PostgreSQL empties no table whose checks are pending.
        _copy(apps, source, connection)


def _copy(registry: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Foreign keys are checked at the commit, so the order of the tables does not matter."""
    models = [
        model
        for model in registry.get_models(include_auto_created=True)
        if not model._meta.proxy and model._meta.label != Process._meta.label  # Nothing runs the copy.
    ]
    tables = [model._meta.db_table for model in models]
    target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))  # Migrating adds a few rows.
    for model in tqdm(models, "Copying tables", disable=None, leave=False):
        try:
            _copy_rows(model, source, target)
        except DataError as error:
            raise CommandError(f"A row of {model._meta.db_table} cannot be copied: {error}") from None
        if isinstance(model._meta.pk, AutoField) and (last := _last_id(model, source)):
            _set_last_id(model, target, last)


def _copy_rows(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # Not `bulk_create`, which would set each `auto_now` field anew.
    fields, quote = model._meta.local_concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source.alias).order_by("pk")
    stored_rows = stored.values_list(*(field.attname for field in fields))
    key = fields.index(model._meta.pk)
    batch = list(stored_rows[:BATCH_SIZE])
    with target.cursor() as cursor:
        while batch:
            rows = [
                [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, rows)
            batch = list(stored_rows.filter(pk__gt=batch[-1][key])[:BATCH_SIZE])


# The counter is copied, not worked out from the rows: the id of a deleted account must never be used again.


def _last_id(model: type[Model], database: BaseDatabaseWrapper) -> int | None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            sequence = [model._meta.db_table, model._meta.pk.column]
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", sequence)
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(model: type[Model], database: BaseDatabaseWrapper, last: int) -> None:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            sequence = [table, model._meta.pk.column]
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*sequence, last])
