"""The statements that every move runs, written out. Having the ORM build them took a third of a move."""

import json

from django.db import connection

from accounts.models import User
from games.tables.models import Seat, Table


def lock_table(code: str) -> Table:
    """The table with its seats and their users. On SQLite the transaction is already the lock."""
    lock = "FOR UPDATE" if connection.features.has_select_for_update else ""
    table: Table | None = next(
        iter(Table.objects.raw(f"SELECT * FROM tables_table WHERE code = %s {lock}", [code])), None
    )
    if table is None:
        raise Table.DoesNotExist
    seated = "SELECT * FROM accounts_user WHERE id IN (SELECT user_id FROM tables_seat WHERE table_id = %s)"
    users: dict[int | None, User] = {user.pk: user for user in User.objects.raw(seated, [table.pk])}
    table.seated = list(
        Seat.objects.raw("SELECT * FROM tables_seat WHERE table_id = %s ORDER BY number", [table.pk])
    )
    for seat in table.seated:
        seat.table, seat.user = table, users.get(seat.user_id)
    return table


def save_game(table: Table) -> None:
    with connection.cursor() as cursor:
        values = (bytes(table.snapshot), json.dumps(table.revisions), table.pk)
        cursor.execute("UPDATE tables_table SET snapshot = %s, revisions = %s WHERE id = %s", values)


def add_move(table: Table, number: int, frame: bytes) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO tables_move (table_id, number, frame) VALUES (%s, %s, %s)", [table.pk, number, frame]
        )
