"""Welcome to the Moon under the bots' contract."""

from msgspec.structs import replace

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Heuristics, Prospect, Weights
from games.titles.moon.bot import evaluation, features
from games.titles.moon.rules import GAME
from games.titles.moon.rules.state import State
from games.titles.moon.rules.view import View


class MoonHeuristics(Heuristics[State, View]):
    game = GAME
    weights = evaluation.WEIGHTS
    slack = 0.4

    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        return evaluation.evaluate(state, seat, weights)

    def decision_complete(self, state: State, seat: SeatNumber) -> bool:
        draft = state.drafts[seat]
        return not (draft.decisions and (draft.notes or draft.pair))

    def worth_trying(self, state: State, seat: SeatNumber) -> list[Move]:
        return evaluation.worth_trying(state, seat)

    def worth_planning(self, state: State, seat: SeatNumber) -> list[Move]:
        return features.worth_planning(state, seat)

    def stable_view(self, view: View) -> View:
        return replace(view, waiting=tuple(view.public.seats))

    def prospects(self, state: State, seat: SeatNumber) -> list[Prospect]:
        return features.prospects(state, seat)
