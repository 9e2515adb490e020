"""Written-out SQL for the few queries that every move or idle worker makes. Anywhere else, use the ORM.

The ORM takes several times longer to build one of these queries than the database takes to run it.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, timedelta
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)
Converter = Callable[[Any], Any]

# Both drivers return these as the field holds them.
NATIVE_FIELDS = (
    models.BinaryField,
    models.BooleanField,
    models.CharField,
    models.DateField,
    models.FloatField,
    models.ForeignKey,
    models.IntegerField,
    models.TextField,
    models.TimeField,
)


def select(model: type[Row], where: str, *parameters: Any, for_update: bool = False) -> list[Row]:
    """Whole rows. `where` is SQL with a %s for each parameter, and may end in ORDER BY."""
    connection = connections[DEFAULT_DB_ALIAS]
    head, names, converters = _select(model)
    lock = " FOR UPDATE" if for_update and connection.vendor != "sqlite" else ""  # There, BEGIN is the lock.
    with connection.cursor() as cursor:
        cursor.execute(f"{head} WHERE {where}{lock}", parameters)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, convert in converters:
            if row[index] is not None:
                row[index] = convert(row[index])
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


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
def _select(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Converter]]]:
    fields = _stored_fields(model)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    converters = [(index, convert) for index, field in enumerate(fields) if (convert := _converter(field))]
    return f"SELECT {columns} FROM {model._meta.db_table}", [field.attname for field in fields], converters


def _converter(field: Any) -> Converter | None:
    """What turns the driver's value into the field's. `Manager.raw` works this out anew for each query."""
    if hasattr(field, "from_db_value"):
        return lambda value: field.from_db_value(value, None, connections[DEFAULT_DB_ALIAS])
    if isinstance(field, models.DateTimeField):
        return lambda value: value if value.tzinfo else value.replace(tzinfo=UTC)
    if isinstance(field, models.DurationField):  # SQLite stores microseconds.
        return lambda value: timedelta(microseconds=value) if isinstance(value, int) else value
    if isinstance(field, NATIVE_FIELDS):
        return None
    raise TypeError(f"`select` has no converter for {field!r}.")


def _stored_fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.get_fields() if field.concrete and not field.many_to_many]


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in (*names, "id")]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields[:-1])
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", fields


@cache
def _insert(model: type[Model], unique: tuple[str, ...], or_update: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [field for field in _stored_fields(model) if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    if unique:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in or_update)
        sql += f" ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changes}"
    return sql, fields
