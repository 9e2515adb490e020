"""A toy game for one decision under chance. Each seat has one turn, and the higher purse wins.

A player may `bank` 4, or `roll` a die and take its pips times the stake, or `open` a box: one of the two
holds the prize, the other nothing. `invest` costs 1, but turns a later `bank` into 9.
"""

from msgspec import Struct
from msgspec.structs import replace

from games.core.engine import Game, Standing, rank
from games.core.heuristics import Heuristics


class State(Struct):
    purses: list[int]
    stake: int = 1
    prize: int = 6
    may_invest: bool = False
    invested: bool = False
    paid: bool = False
    seat: int = 0
    prize_box: int | None = 0


class Wager(Game[State, State]):
    slug = "wager"
    title = "Wager"
    seat_counts = range(2, 3)
    state_type = State

    def setup(self, kits, options, chance):
        return State([0, 0], prize_box=chance.roll(2) - 1)

    def to_move(self, state):
        return (state.seat,) if state.seat < 2 else ()

    def turn(self, state, seat):
        return int(state.seat >= seat)

    def legal_moves(self, state, seat):
        if state.paid:
            return ["end"]
        boxes = ["open 0", "open 1"] if state.prize else []
        return ["bank", "roll", *boxes, *["invest"] * (state.may_invest and not state.invested)]

    def why_not(self, view, move):
        return "That is not a move here."

    def play(self, state, seat, move, chance):
        match move.split():
            case ["end"]:
                state.seat, state.paid, state.invested, state.may_invest = seat + 1, False, False, False
                return []
            case ["invest"]:
                state.purses[seat] -= 1
                state.invested = True
                return []
            case ["bank"]:
                state.purses[seat] += 9 if state.invested else 4
            case ["roll"]:
                state.purses[seat] += state.stake * chance.roll()
            case ["open", box]:
                state.purses[seat] += state.prize * (int(box) == state.prize_box)
        state.paid = True
        return []

    def standing(self, state):
        return Standing([*state.purses], rank([(purse,) for purse in state.purses]), over=state.seat == 2)

    def check(self, state):
        assert len(state.purses) == 2

    def view(self, state, seat):
        return replace(self.copy(state), prize_box=None)

    def sample(self, view, rng):
        return replace(self.copy(view), prize_box=rng.randrange(2))

    def is_final(self, view, move):
        return move != "invest"


class WagerHeuristics(Heuristics[State, State]):
    game = Wager()
    weights = {"coin": 1.0}

    def evaluate(self, state, seat, weights):
        return weights["coin"] * (state.purses[seat] - state.purses[1 - seat])


WAGER = WagerHeuristics()
