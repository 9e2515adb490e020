"""Alien Frontiers under the bots' contract."""

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Heuristics, Weights
from games.titles.alien_frontiers.bot import evaluation
from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules.state import State
from games.titles.alien_frontiers.rules.view import View


class AlienFrontiersHeuristics(Heuristics[State, View]):
    game = GAME
    weights = evaluation.WEIGHTS
    slack = 0.15

    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        return evaluation.evaluate(state, seat, weights)

    def decision_complete(self, state: State, seat: SeatNumber) -> bool:
        return state.step is None

    def worth_trying(self, state: State, seat: SeatNumber) -> list[Move]:
        return evaluation.worth_trying(state, self.game.legal_moves(state, seat))
