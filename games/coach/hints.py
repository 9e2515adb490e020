"""What the `hard` bot would do."""

import threading

from accounts.limits import throttle
from games.coach import thinking
from games.engine import Move
from games.tables.refusals import NotYours, Refused
from games.tables.sight import Sight

_askers = threading.BoundedSemaphore(2)  # Each holds one of the server's few threads while it waits.


def hint(sight: Sight) -> Move:
    if sight.seat is None or not sight.table.is_practice:
        raise NotYours("Hints are for your own unrated games against bots.")
    if not sight.moves:
        raise Refused("It is not your turn.")
    throttle(f"hint:{sight.seat.user_id}", 60, 60)
    if not _askers.acquire(blocking=False):
        raise Refused("The coach is busy. Ask again in a moment.")
    try:
        return thinking.for_hints.choose("hard", sight.table.rules, sight.view, sight.seat.number)
    finally:
        _askers.release()
