"""A game with thousands of moves and undos, made faster than it could be played."""

from random import Random

import msgspec

from games.apps.tables import frames, play
from games.apps.tables.models import LoggedMove, Table
from games.apps.tables.seat_view import view_for
from games.apps.tables.snapshot import Snapshot


def lengthen(table, length):
    """Play until a move can be taken back, take it back, and copy those two steps up to this length."""
    rng = Random(1)
    while True:
        seat = next(seat for seat in table.seated if seat.to_move)
        seat_view = view_for(table, seat)
        table = play.submit_move(
            table.code, seat.user, seat.number, rng.choice(seat_view.moves), seat_view.version
        )
        if (seat_view := view_for(table, table.seated[seat.number])).can_undo:
            table = play.undo(table.code, seat.user, seat.number, seat_view.version)
            break
    snapshot = Snapshot.from_table(table)
    made, undone = table.moves.get(number=snapshot.length - 1), frames.logged(table, snapshot.length)
    numbers = range(snapshot.length + 1, length, 2)
    LoggedMove.objects.bulk_create(
        LoggedMove(table=table, number=number, frame=made.frame) for number in numbers
    )
    for number in numbers:
        undone.undoes = number
        frames.append(table, number + 1, undone)
    snapshot.length += 2 * len(numbers)
    Table.objects.filter(pk=table.pk).update(snapshot=msgspec.json.encode(snapshot))
    return Table.objects.get(pk=table.pk)
