"""The one hint that a position has."""

from random import Random
from typing import Any

from games.core.bots.memory import Memory, position_key
from games.core.bots.planner import hard
from games.core.engine.game import AnyGame, Move, SeatNumber


def hint(game: AnyGame, view: Any, seat: SeatNumber) -> Move:
    """`hard`'s move with all its steps. It depends on the view alone, so a review can work it out again."""
    return hard.choose(game, game.stable_view(view), seat, Random(position_key(game, view)), Memory())
