"""Playing moves in made-up worlds, and counting the steps that it takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.core.bots.judgement import Judge
from games.core.engine.chance import Card, Chance
from games.core.engine.game import AnyGame, Move, SeatNumber, Weights


class Luck(Chance):
    """The luck of one made-up world. Plans that are compared there meet the same dice."""

    def __init__(self, throws: Sequence[float]) -> None:
        self.throws = throws

    def again(self) -> "Luck":
        return Luck(self.throws)

    def _throw(self) -> float:
        self.used += 1
        return self.throws[self.used % len(self.throws)]

    def roll(self, sides: int = 6) -> int:
        return int(self._throw() * sides) + 1

    def shuffle(self, name: str, cards: Iterable[Card]) -> list[Card]:
        pile = list(cards)
        Random(self._throw()).shuffle(pile)
        return pile


@dataclass(frozen=True)
class World:
    state: Any
    luck: Luck


class Simulator:
    """One seat's thoughts about one view. A step is one move played."""

    def __init__(
        self, game: AnyGame, view: Any, seat: SeatNumber, rng: Random, weights: Weights | None = None
    ) -> None:
        self.game, self.view, self.seat, self.rng = game, view, seat, rng
        self.judge = Judge(game, weights)
        self.steps = 0
        self.start = game.sample(view, rng)
        self.turn = game.turn(self.start, seat)
        self.guesswork = self._luck()  # For weighing a move, which must not see the dice that it will meet.

    def _luck(self) -> Luck:
        return Luck([self.rng.random() for _ in range(48)])

    def world(self) -> World:
        """A new guess at all that is hidden, and at all luck to come."""
        return World(self.game.sample(self.view, self.rng), self._luck())

    def busy_world(self) -> World:
        """A new world in which the rivals who move at the same time have done so."""
        world = self.world()
        state = world.state
        for rival in self.game.to_move(state):
            if rival != self.seat:
                state = self.finish_turn(state, rival, world.luck.again())
        return World(state, world.luck)

    def worth(self, state: Any) -> float:
        return self.judge.worth(state, self.seat)

    def goes_on(self, state: Any) -> bool:
        """Whether the seat has more to decide in the turn that it is thinking about."""
        return self.seat in self.game.to_move(state) and self.game.turn(state, self.seat) == self.turn

    def play(self, state: Any, seat: SeatNumber, move: Move, luck: Luck) -> Any:
        """The position after a move. The one before stays as it is."""
        self.steps += 1
        state = self.game.copy(state)
        self.game.play(state, seat, move, luck)
        return state

    def act(self, state: Any, seat: SeatNumber, move: Move, luck: Luck) -> Any:
        """The position after a move and, if that asks a rival out of turn, after the answer."""
        game, after = self.game, self.play(state, seat, move, luck)
        asked = game.to_move(after)
        if not asked or seat in asked or game.simultaneous:
            return after
        rival = asked[0]
        if game.turn(after, rival) != game.turn(state, rival):
            return after
        answers = [self.play(after, rival, answer, luck) for answer in game.worth_planning(after, rival)]
        return max(answers, key=lambda answered: self.judge.worth(answered, rival))

    def obvious_moves(self, state: Any, seat: SeatNumber) -> list[Move]:
        """The decision that looks best at a glance, with each of its steps."""
        game = self.game

        def glance(move: Move) -> tuple[float, list[Move]]:
            luck = self.guesswork.again()
            after, moves = self.act(state, seat, move, luck), [move]
            while not luck.used and seat in game.to_move(after) and not game.settled(after, seat):
                options = {m: self.act(after, seat, m, luck) for m in game.worth_planning(after, seat)}
                moves.append(max(options, key=lambda m: self.judge.worth(options[m], seat)))
                after = options[moves[-1]]
            return self.judge.worth(after, seat), moves

        moves = game.worth_planning(state, seat)
        return moves if len(moves) == 1 else max(map(glance, moves), key=lambda seen: seen[0])[1]

    def finish_turn(self, state: Any, seat: SeatNumber, luck: Luck) -> Any:
        """The position once this seat has played its turn out with obvious moves."""
        turn = self.game.turn(state, seat)
        while seat in self.game.to_move(state) and self.game.turn(state, seat) == turn:
            for move in self.obvious_moves(state, seat):
                state = self.act(state, seat, move, luck)
        return state

    def follow(self, state: Any, moves: Sequence[Move], luck: Luck) -> Any:
        """The position after as much of a plan as this world allows."""
        upset = False
        for number, move in enumerate(moves, 1):
            if not self.goes_on(state) or (upset and number == len(moves)):
                break  # An upset plan does not end the turn: there may be something left to do.
            self.steps += 1
            if move in self.game.legal_moves(state, self.seat):
                state = self.act(state, self.seat, move, luck)
            else:
                upset = True
        return state

    def play_out(self, state: Any, moves: Sequence[Move], luck: Luck) -> Any:
        """The position after a plan, and after obvious moves for whatever it leaves of the turn."""
        state = self.follow(state, moves, luck)
        return self.finish_turn(state, self.seat, luck) if self.goes_on(state) else state

    def sequel(self, state: Any, luck: Luck) -> Any:
        """What follows the seat's turn: the rivals' replies or, where nobody replies, its own next turn."""
        movers = self.game.to_move(state)
        if self.seat in movers:
            return self.finish_turn(state, self.seat, luck)
        while movers and self.seat not in movers:
            state = self.finish_turn(state, movers[0], luck)
            movers = self.game.to_move(state)
        return state
