"""Planetoria under the bots' contract."""

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Heuristics, Weights
from games.titles.planetoria.bot import evaluation, tactics
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.limits import damage_limit
from games.titles.planetoria.rules.state import State
from games.titles.planetoria.rules.view import View


class PlanetoriaHeuristics(Heuristics[State, View]):
    game = GAME
    weights = evaluation.WEIGHTS
    slack = 0.4
    variation = 0.3
    min_lookaheads = 1
    rush_weights = evaluation.RUSH_WEIGHTS
    guard_weights = evaluation.GUARD_WEIGHTS

    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        return evaluation.evaluate(state, seat, weights)

    def decision_complete(self, state: State, seat: SeatNumber) -> bool:
        return tactics.decision_complete(state)

    def worth_trying(self, state: State, seat: SeatNumber) -> list[Move]:
        return tactics.worth_trying(state)

    def in_danger(self, state: State, seat: SeatNumber) -> bool:
        if state.in_setup:
            return False
        limit = damage_limit(state.planet_card(seat), state.beginner)
        return limit is None or state.sides[seat].fields["P"].life <= limit
