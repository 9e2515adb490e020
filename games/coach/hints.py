"""What the `hard` bot would do."""

from accounts.limits import throttle
from games.coach import thinking
from games.engine import Move
from games.tables.crowding import Crowd
from games.tables.refusals import NotYours, Refused
from games.tables.sight import Sight

_askers = Crowd(2, "The coach is busy. Ask again in a moment.")


def hint(sight: Sight) -> Move:
    if sight.seat is None or not sight.table.is_practice:
        raise NotYours("Hints are for your own unrated games against bots.")
    if not sight.moves:
        raise Refused("It is not your turn.")
    throttle(f"hint:{sight.seat.user_id}", 60, 60)
    with _askers.place():
        return thinking.for_hints.choose("hard", sight.table.rules, sight.view, sight.seat.number)
