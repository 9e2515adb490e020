"""How bots judge Comet's positions. `tune` and `fitchances` save their results in this folder."""

from games.core.engine import SeatNumber
from games.core.heuristics import Heuristics, Weights
from slow_orbit_comet.rules import GAME, State, View


class CometHeuristics(Heuristics[State, View]):
    game = GAME
    weights = {"haul": 1.0}

    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        return weights["haul"] * (2 * state.hauls[seat] - sum(state.hauls))


HEURISTICS = CometHeuristics()
