"""A game as the positions that it really reached. Reading them never runs the rules again."""

from datetime import datetime
from typing import Any

from msgspec import Raw, Struct

from games.core.engine.game import AnyGame
from games.core.engine.match import Entry
from games.core.engine.outcome import Event


class Frame(Struct, omit_defaults=True):
    """What was done, and the position after it. Frame 0 is the start."""

    at: datetime
    state_format: int
    state: Raw
    scores: list[int]
    to_move: tuple[int, ...]
    entry: Entry | None = None
    events: list[Event] = []
    ends_turn: bool = False
    undoes: int | None = None  # The number of the frame that this one takes back.

    def position(self, game: AnyGame) -> Any:
        return game.decode(self.state, self.state_format)
