"""Queries for a move's path, whose SQL is worked out once. Building one takes longer than running it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model, QuerySet

Row = TypeVar("Row", bound=Model)


class Prepared(Generic[Row]):
    """Decorates a query for whole rows of one model. Its arguments must be the SQL's parameters."""

    def __init__(self, query: Callable[..., QuerySet[Row]]) -> None:
        self.query = query
        self.run: Callable[[Sequence[object]], list[Row]] | None = None

    def __call__(self, *arguments: object) -> list[Row]:
        self.run = self.run or self._compile(arguments)
        return self.run(arguments)

    def _compile(self, example: Sequence[object]) -> Callable[[Sequence[object]], list[Row]]:
        queryset = self.query(*example)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        assert [*parameters] == [*example], "The query's parameters must be its function's arguments."
        columns: list[Any] = [column for column, _, _ in compiler.select]
        converters = compiler.get_converters(columns)
        model, names = queryset.model, [column.target.attname for column in columns]

        def run(arguments: Sequence[Any]) -> list[Row]:
            with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
                cursor.execute(sql, arguments)
                rows = compiler.apply_converters(cursor.fetchall(), converters)
            return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]

        return run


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
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", [*fields, model._meta.pk]


@cache
def _insert(model: type[Model], unique: tuple[str, ...], or_update: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    if unique:
        changes = ", ".join(f'"{name}" = excluded."{name}"' for name in or_update)
        sql += f" ON CONFLICT ({', '.join(unique)}) DO UPDATE SET {changes}"
    return sql, fields
