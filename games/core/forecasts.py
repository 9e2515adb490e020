"""Forecasts of final scores: a position's features, each times what it is worth at that stage of a game."""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import NamedTuple

from games.core.engine import SeatNumber

Values = Mapping[str, Sequence[float]]  # What each feature is worth, at even steps from start to end.

WIN = 100.0  # What winning is worth besides the lead. Any game that goes on is better than a lost one.
LAST_TURN_WEIGHT = 2.5  # A lead that only the rivals' last moves can overturn is so much safer than others.


class Prospect(NamedTuple):
    """The inputs from which one contestant's final points are forecast."""

    kind: str  # Prospects of one kind share their values.
    points: float  # Scored so far. At the end the winner has the most, so they include any tie-break.
    stage: float  # How far the game has come, from 0 to 1.
    features: Mapping[str, float]  # What predicts further points. Empty once the points are final.


def blend(stage: float, steps: int) -> list[float]:
    """How much each of so many values counts at this point of a game.

    >>> blend(0.5, 4), blend(0.5, 1)
    ([0.0, 0.5, 0.5, 0.0], [1.0])
    """
    return [max(1 - abs(stage * (steps - 1) - number), 0.0) for number in range(steps)]


def value_at(stage: float, by_stage: Sequence[float]) -> float:
    return sum(map(mul, blend(stage, len(by_stage)), by_stage), 0.0)


class _ValuesAt(dict[str, float]):
    """Each feature's value at one stage. One that has none counts nothing."""

    def __init__(self, values: Values, stage: float) -> None:
        self.by_stage, self.stage = values, stage

    def __missing__(self, feature: str) -> float:
        value = self[feature] = value_at(self.stage, self.by_stage.get(feature, ()))
        return value


class Forecaster:
    def __init__(self, values: Mapping[str, Values]) -> None:
        self.by_kind = values
        self._at: dict[tuple[str, float], _ValuesAt] = {}

    def forecast(self, prospect: Prospect) -> float:
        """The points that a contestant is expected to end with."""
        kind, points, stage, features = prospect
        if (values := self._at.get((kind, stage))) is None:
            values = self._at[kind, stage] = _ValuesAt(self.by_kind.get(kind, {}), stage)
        return points + sum(map(mul, features.values(), map(values.__getitem__, features)), 0.0)

    def worth(self, prospects: Sequence[Prospect], seat: SeatNumber) -> float:
        """The forecast lead over the best rival, which counts for more as it becomes certain."""
        forecasts = [*map(self.forecast, prospects)]
        lead = forecasts.pop(seat) - max(forecasts)
        if prospects[seat].features:
            return lead
        if any(prospect.features for prospect in prospects):
            return LAST_TURN_WEIGHT * lead
        return lead + WIN * ((lead > 0) - (lead < 0))
