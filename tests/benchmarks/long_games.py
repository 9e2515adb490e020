"""A game with thousands of moves and undos, made faster than it could be played."""

from random import Random

import msgspec

from games.tables import frames, play
from games.tables.models import Move, Table
from games.tables.sight import look
from games.tables.snapshot import Snapshot


def lengthen(table, length):
    """Play until a move can be taken back, take it back, and copy those two steps up to this length."""
    rng = Random(1)
    while True:
        seat = next(seat for seat in table.seated if seat.to_move)
        sight = look(table, seat)
        table = play.submit_move(table.code, seat.user, seat.number, rng.choice(sight.moves), sight.version)
        if (sight := look(table, table.seated[seat.number])).can_undo:
            table = play.undo(table.code, seat.user, seat.number, sight.version)
            break
    snapshot = Snapshot.of(table)
    made, undone = table.moves.get(number=snapshot.length - 1), frames.logged(table, snapshot.length)
    numbers = range(snapshot.length + 1, length, 2)
    Move.objects.bulk_create(Move(table=table, number=number, frame=made.frame) for number in numbers)
    for number in numbers:
        undone.undoes = number
        frames.append(table, number + 1, undone)
    snapshot.length += 2 * len(numbers)
    Table.objects.filter(pk=table.pk).update(snapshot=msgspec.json.encode(snapshot))
    return Table.objects.get(pk=table.pk)
