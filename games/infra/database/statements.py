"""Written-out SQL for the few queries that every move makes. Anywhere else, use the ORM.

The ORM takes several times longer to build one of these queries than the database takes to run it.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)


def select(model: type[Row], where: str, *parameters: Any, for_update: bool = False) -> list[Row]:
    """Whole rows. `where` is SQL with a %s for each parameter, and may end in ORDER BY."""
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {where}"
    if for_update and connections[DEFAULT_DB_ALIAS].vendor != "sqlite":  # There, any transaction is a lock.
        sql += " FOR UPDATE"
    return list(model._default_manager.raw(sql, parameters))


def update(row: Model, *names: str) -> None:
    """Like `row.save(update_fields=names)`, without signals."""
    _execute(row, *_update(type(row), names))


def insert(row: Model, *, unique: tuple[str, ...] = (), or_update: tuple[str, ...] = ()) -> None:
    """Like `bulk_create([row])`. A row with the same `unique` fields gets those in `or_update` instead."""
    _execute(row, *_insert(type(row), unique, or_update))


def _execute(row: Model, sql: str, fields: Sequence["Field[Any, Any]"]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        )


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in (*names, "id")]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields[:-1])
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields


@cache
def _insert(model: type[Model], unique: tuple[str, ...], or_update: tuple[str, ...]) -> tuple[str, list[Any]]:
    stored: list[Any] = [field for field in model._meta.get_fields() if field.concrete]
    fields = [field for field in stored if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    if unique:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in or_update)
        sql += f" ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changes}"
    return sql, fields
