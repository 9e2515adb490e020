"""Asking a seat's bot for its move, with that seat's own plan and luck."""

import hmac

import msgspec
from django.core.cache import cache

from games.bots.memory import Memory
from games.bots.pool import Pool
from games.engine import Move
from games.tables.sight import Sight

PLAN_KEPT_SECONDS = 3600  # A plan that is lost is only made again.


def choose(pool: Pool, sight: Sight) -> Move:
    """The plan is kept in the cache, so it does not matter which process or child makes the next move."""
    table, seat = sight.table, sight.seat
    assert seat is not None
    key = f"bot-plan:{table.code}:{seat.number}:{seat.autopilot}"
    memory = msgspec.json.decode(cache.get(key, b"{}"), type=Memory)
    # Hashed, so that no bot holds the seed from which the table's dice and cards follow.
    seed = hmac.digest(table.seed.encode(), f"bot:{seat.number}".encode(), "sha256").hex()
    move = pool.choose(seat.autopilot, table.rules, sight.view, seat.number, memory, seed)
    if memory.moves:
        cache.set(key, msgspec.json.encode(memory), PLAN_KEPT_SECONDS)
    return move
