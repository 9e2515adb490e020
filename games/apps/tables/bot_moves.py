"""Asking a seat's bot for its move, with that seat's own plan and random seed."""

import hmac

import msgspec
from django.core.cache import cache

from games.apps.tables.seat_view import SeatView
from games.core.bots.memory import Memory
from games.core.bots.pool import Pool
from games.core.engine import Move
from games.titles.registry import TITLES

PLAN_KEPT_SECONDS = 3600  # A plan that is lost is only made again.


def choose(pool: Pool, seat_view: SeatView) -> Move:
    """The plan is kept in the cache, so it does not matter which process or child makes the next move."""
    table, seat = seat_view.table, seat_view.seat
    assert seat is not None
    key = f"bot-plan:{table.code}:{seat.number}:{seat.acting_bot}"
    memory = msgspec.json.decode(cache.get(key, b"{}"), type=Memory)
    # Hashed, so that no bot holds the seed from which the table's dice and cards follow.
    seed = hmac.digest(table.seed.encode(), f"bot:{seat.number}".encode(), "sha256").hex()
    heuristics = TITLES[table.game].heuristics
    move = pool.choose(seat.acting_bot, heuristics, seat_view.view, seat.number, memory, seed)
    if memory.moves:
        cache.set(key, msgspec.json.encode(memory), PLAN_KEPT_SECONDS)
    return move
