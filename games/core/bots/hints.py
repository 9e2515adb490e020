"""The one hint that a position has."""

from random import Random
from typing import Any

from games.core.bots.memory import Memory, position_key
from games.core.bots.planner import hard
from games.core.engine.game import Move, SeatNumber
from games.core.heuristics import AnyHeuristics


def hint(heuristics: AnyHeuristics, view: Any, seat: SeatNumber) -> Move:
    """`hard`'s move with all its steps. It depends on the view alone, so a review can work it out again."""
    rng = Random(position_key(heuristics, view))
    return hard.choose(heuristics, heuristics.stable_view(view), seat, rng, Memory())
