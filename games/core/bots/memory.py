"""What a planning bot keeps from move to move, and the key under which it finds a position."""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from games.core.engine.game import Move
from games.core.heuristics import AnyHeuristics


class Memory(Struct):
    """One seat's plan for its current turn. It belongs to one seat at one table."""

    turn: int = -1
    plans_made: int = 0
    moves: dict[str, Move] = {}  # By the position in which each is to be played.


def position_key(heuristics: AnyHeuristics, view: Any) -> str:
    """The same in every process, and whatever the rivals who move at the same time have done so far."""
    return sha256(msgspec.json.encode(heuristics.stable_view(view), order="deterministic")).hexdigest()[:32]
