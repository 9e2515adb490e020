"""Welcome to the Moon under the bots' contract."""

from msgspec.structs import replace

from games.core.engine import Move, SeatNumber
from games.core.forecasts import Forecaster, Prospect
from games.core.heuristics import Heuristics, Weights
from games.titles.moon.bot.judges import JUDGES
from games.titles.moon.bot.prospects import hand_values, kind_of, prospects
from games.titles.moon.bot.shortlists import shortlist
from games.titles.moon.rules import GAME
from games.titles.moon.rules.state import State
from games.titles.moon.rules.view import View


class MoonHeuristics(Heuristics[State, View]):
    game = GAME
    weights = {}
    values = {kind_of(key, solo): hand_values(each) for key, each in JUDGES.items() for solo in (False, True)}
    slack = 1.2
    unlearned = Forecaster(values)

    def evaluate(self, state: State, seat: SeatNumber, weights: Weights) -> float:
        return self.unlearned.worth(prospects(state, seat, counting=False), seat)

    def decision_complete(self, state: State, seat: SeatNumber) -> bool:
        draft = state.drafts[seat]
        return not (draft.decisions and (draft.notes or draft.pair))

    def open_question(self, state: State, seat: SeatNumber) -> str:
        verb = state.drafts[seat].verb
        return "" if verb in ("write", "shift") else verb

    def noise(self, state: State) -> float:
        return JUDGES[state.public.adventure].noise

    def worth_trying(self, state: State, seat: SeatNumber) -> list[Move]:
        return shortlist(state, seat, narrow=True)

    def worth_planning(self, state: State, seat: SeatNumber) -> list[Move]:
        return shortlist(state, seat, narrow=False)

    def stable_view(self, view: View) -> View:
        return replace(view, waiting=tuple(view.public.seats))

    def prospects(self, state: State, seat: SeatNumber, counting: bool = True) -> list[Prospect]:
        return prospects(state, seat, counting)
