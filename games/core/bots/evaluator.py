"""How `normal`, `hard` and the coach judge a position."""

from collections.abc import Mapping
from typing import Any

from games.core.bots.stored import tuned_values, tuned_weights
from games.core.engine import SeatNumber
from games.core.forecasts import Forecaster, Values
from games.core.heuristics import AnyHeuristics, Weights


class Evaluator:
    """Uses the tuned values where a game gives prospects, and otherwise the game's `evaluate`."""

    def __init__(
        self,
        heuristics: AnyHeuristics,
        weights: Weights | None = None,
        values: Mapping[str, Values] | None = None,
        counting: bool = True,
    ) -> None:
        self.heuristics, self.game, self.counting = heuristics, heuristics.game, counting
        self.weights = weights or tuned_weights(heuristics)
        self.forecaster = Forecaster(tuned_values(heuristics) if values is None else values)

    def has_forecast(self, state: Any, seat: SeatNumber) -> bool:
        """Whether its worths are forecasts of the final lead, and so take in the turns to come."""
        return bool(self.heuristics.prospects(state, seat, self.counting))

    def worth(self, state: Any, seat: SeatNumber) -> float:
        if prospects := self.heuristics.prospects(state, seat, self.counting):
            return self.forecaster.worth(prospects, seat)
        return self.heuristics.evaluate(state, seat, self.weights)
