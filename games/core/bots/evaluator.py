"""How `normal`, `hard` and the coach judge a position."""

from collections.abc import Mapping
from math import tanh
from operator import mul
from typing import Any

from games.core.bots.stored import Values, tuned_weights, values_file
from games.core.engine import SeatNumber
from games.core.heuristics import AnyHeuristics, Prospect, Weights

STAGES = 4  # A feature has a value for the start of a game, for its end, and for even steps between.
WIN = 100.0  # What winning is worth besides the lead. Any game that goes on is better than a lost one.
CLOSE_LEAD = 4.0  # A lead that the game's last moves may yet overturn.


def blend(stage: float) -> list[float]:
    """How much each stage's value counts at this point of a game.

    >>> blend(0.5)
    [0.0, 0.5, 0.5, 0.0]
    """
    return [max(1 - abs(stage * (STAGES - 1) - number), 0.0) for number in range(STAGES)]


class _Blended(dict[str, float]):
    def __missing__(self, feature: str) -> float:
        return 0.0  # Self-play has never met it.


class Evaluator:
    """Uses learned values where a game gives prospects, and otherwise the game's `evaluate`."""

    def __init__(
        self,
        heuristics: AnyHeuristics,
        weights: Weights | None = None,
        learned: Mapping[str, Values] | None = None,
    ) -> None:
        self.heuristics, self.game = heuristics, heuristics.game
        self.weights = weights or tuned_weights(heuristics)
        self.learned = values_file(heuristics).by_name if learned is None else learned
        self._blended: dict[tuple[str, float], _Blended] = {}

    def has_forecast(self, state: Any, seat: SeatNumber) -> bool:
        """Whether its worths are forecasts of the final lead, and so take in the turns to come."""
        return any(prospect.kind in self.learned for prospect in self.heuristics.prospects(state, seat))

    def worth(self, state: Any, seat: SeatNumber) -> float:
        prospects = self.heuristics.prospects(state, seat)
        if not prospects or prospects[seat].kind not in self.learned:
            return self.heuristics.evaluate(state, seat, self.weights)
        forecasts = [*map(self.forecast, prospects)]
        lead = forecasts.pop(seat) - max(forecasts)
        if prospects[seat].features:
            return lead
        if self.game.to_move(state):
            return lead + WIN * tanh(lead / CLOSE_LEAD)
        places = self.game.standing(state).places
        return lead + WIN * (2 * (places[seat] == 1) / places.count(1) - 1)

    def forecast(self, prospect: Prospect) -> float:
        """The points that a contestant is expected to end with."""
        kind, points, stage, features = prospect
        if not features:
            return points
        if (values := self._blended.get((kind, stage))) is None:
            shares = blend(stage)
            values = self._blended[kind, stage] = _Blended(
                {name: sum(map(mul, shares, by_stage)) for name, by_stage in self.learned[kind].items()}
            )
        return points + sum(map(mul, features.values(), map(values.__getitem__, features)), 0.0)
