"""The contract between a game and the bots: what the shared search cannot learn from the rules."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

from games.core.engine import Game, Move, SeatNumber
from games.core.forecasts import Prospect, Values

Weights = Mapping[str, float]

State = TypeVar("State")
View = TypeVar("View")


class Heuristics(ABC, Generic[State, View]):
    """How bots judge one game's positions and narrow down its moves. Only `evaluate` is required.

    It is pickled for the bots' child processes, so it holds nothing but class attributes.
    """

    game: Game[State, View]
    weights: Weights  # The `easy` bot's. Stronger bots tune their own, under the same names.
    values: Mapping[str, Values] = {}  # Set by hand, by the kind of prospect. Learning starts from them.
    slack = 0.0  # `easy` picks at random among the moves within this much of the best.
    variation = 0.0  # For a game with no luck: `normal` varies each weight by about this share in each plan.
    min_lookaheads = 4  # Samples for each plan. With dice or draws, fewer would rank plans by noise.
    # For a game that can be won at a stroke. Each is laid over the tuned weights.
    rush_weights: Weights = {}  # For going straight for the win.
    guard_weights: Weights = {}  # For holding out another turn.

    @property
    def data_folder(self) -> Path:
        """Where tuned data is read and written: beside the module that defines the subclass."""
        return Path(inspect.getfile(type(self))).parent

    @abstractmethod
    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        """How good the position is for this seat: in mid-turn, after it, and once the game is over."""

    def decision_complete(self, state: State, seat: SeatNumber) -> bool:
        """False halfway through a decision of several moves. Bots play it to its end before they evaluate."""
        return True

    def open_question(self, state: State, seat: SeatNumber) -> str:
        """Halfway through a decision: what is asked next. Empty if no forecast tells such positions apart."""
        return ""

    def noise(self, state: State) -> float:
        """By how many points `normal` usually misjudges a move's forecast."""
        return 0.6

    def worth_trying(self, state: State, seat: SeatNumber) -> list[Move]:
        """The legal moves that `easy` should consider; at least one."""
        return self.game.legal_moves(state, seat)

    def worth_planning(self, state: State, seat: SeatNumber) -> list[Move]:
        """The same for the bots above `easy`, which may need a wider choice."""
        return self.worth_trying(state, seat)

    def in_danger(self, state: State, seat: SeatNumber) -> bool:
        """Whether a rival's turn, the present one or the next, might end the game with this seat's defeat.

        A quick, generous guess. Where it holds, `hard` searches for that win, or for a defence against it.
        """
        return False

    def stable_view(self, view: View) -> View:
        """The view as it would be if no rival who moves at the same time had finished yet.

        Without it, a plan or a hint would change whenever a rival confirms.
        """
        return view

    def prospects(self, state: State, seat: SeatNumber, counting: bool = True) -> list[Prospect]:
        """By seat, then for built-in rivals, from what this seat can see.

        If a game gives these, the bots above `easy` learn to judge by them instead of by `evaluate`.
        `normal` asks without `counting`: for what a player sees who does not keep track of the cards.
        """
        return []


AnyHeuristics = Heuristics[Any, Any]
