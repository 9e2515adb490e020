"""Every change to a table happens under its lock, and open pages hear of it after the commit."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from games.apps.tables.models import Seat, Table
from games.infra.database import statements
from games.infra.sockets import broadcast

_just_changed: deque[Table] = deque(maxlen=100)


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """The table as it is now, in a transaction that no other change to it can overlap."""
    with transaction.atomic():
        if not (found := statements.select(Table, "code = %s", code, for_update=True)):
            raise Table.DoesNotExist
        table = found[0]
        table.seated = statements.select(Seat, "table_id = %s ORDER BY number", table.pk)
        players = statements.select(
            User, "id IN (SELECT user_id FROM tables_seat WHERE table_id = %s)", table.pk
        )
        users: dict[int | None, User] = {user.pk: user for user in players}
        for seat in table.seated:
            seat.table, seat.user = table, users.get(seat.user_id)
        yield table


def group(code: str) -> str:
    return f"table.{code}"


def redraw(table: Table, viewers: Iterable[int] | None = None, page: str = "") -> None:
    """Raise the revision of these viewers' boards, or of all; the caller saves `revisions`.

    Viewers are seat numbers, and `table.size` for the spectators. `page` already has the new board.
    """
    for viewer in range(table.size + 1) if viewers is None else viewers:
        table.revisions[viewer] += 1
    transaction.on_commit(lambda: _just_changed.append(table.preload()), robust=True)
    broadcast.send(
        group(table.code), {"type": "table.changed", "revisions": [*table.revisions], "page": page}
    )


def as_committed(code: str, revisions: list[int]) -> Table | None:
    """The table at these revisions, if this process has just saved it. That spares each socket a read."""
    for table in reversed(_just_changed.copy()):
        if table.code == code and table.revisions == revisions:
            return table
    return None


def show_change(table: Table) -> None:
    """Have every page that shows this table catch up with a change that was not a move."""
    redraw(table)
    table.save(update_fields=["revisions"])
    broadcast.nudge_homes(table.user_ids)
