"""Planetoria under the bots' contract."""

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Heuristics, Weights
from games.titles.planetoria.bot import evaluation, tactics
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.state import PRIVATE_STEPS, State
from games.titles.planetoria.rules.view import View


class PlanetoriaHeuristics(Heuristics[State, View]):
    game = GAME
    weights = evaluation.WEIGHTS
    slack = 0.4

    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        return evaluation.evaluate(state, seat, weights)

    def decision_complete(self, state: State, seat: SeatNumber) -> bool:
        return not isinstance(state.step, PRIVATE_STEPS)

    def worth_trying(self, state: State, seat: SeatNumber) -> list[Move]:
        return tactics.worth_trying(state)
