"""Playing moves in sampled states, and counting the steps that it takes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.core.bots.evaluator import Evaluator
from games.core.engine.chance import Card, Chance
from games.core.engine.game import Move, SeatNumber
from games.core.heuristics import AnyHeuristics, Weights


class RepeatableChance(Chance):
    """One sample's rolls and shuffles. All plans get the same ones, or luck would decide between them."""

    def __init__(self, numbers: Sequence[float]) -> None:
        self.numbers = numbers

    def restarted(self) -> "RepeatableChance":
        return RepeatableChance(self.numbers)

    def _next(self) -> float:
        self.used += 1
        return self.numbers[self.used % len(self.numbers)]

    def roll(self, sides: int = 6) -> int:
        return int(self._next() * sides) + 1

    def shuffle(self, name: str, cards: Iterable[Card]) -> list[Card]:
        pile = list(cards)
        Random(self._next()).shuffle(pile)
        return pile


@dataclass(frozen=True)
class Sample:
    """A determinisation: one guess at all that is hidden, and at all future rolls and shuffles."""

    state: Any
    chance: RepeatableChance


class Simulator:
    """Simulates play from one seat's view. A step is one move played."""

    def __init__(
        self,
        heuristics: AnyHeuristics,
        view: Any,
        seat: SeatNumber,
        rng: Random,
        weights: Weights | None = None,
        counting: bool = True,
    ) -> None:
        self.heuristics, self.game = heuristics, heuristics.game
        self.view, self.seat, self.rng = view, seat, rng
        self.evaluator = Evaluator(heuristics, weights, counting=counting)
        self.steps = 0
        self.start = self.game.sample(view, rng)
        self.turn = self.game.turn(self.start, seat)
        # For comparing moves. With a sample's own chance, a bot would see the dice before it chose.
        self.trial_chance = self._new_chance()

    def _new_chance(self) -> RepeatableChance:
        return RepeatableChance([self.rng.random() for _ in range(48)])

    def sample(self) -> Sample:
        return Sample(self.game.sample(self.view, self.rng), self._new_chance())

    def sample_after_rivals(self) -> Sample:
        """A new sample in which the rivals who move at the same time have done so."""
        sample = self.sample()
        state = sample.state
        for rival in self.game.to_move(state):
            if rival != self.seat:
                state = self.finish_turn(state, rival, sample.chance.restarted())
        return Sample(state, sample.chance)

    def worth(self, state: Any) -> float:
        return self.evaluator.worth(state, self.seat)

    def goes_on(self, state: Any) -> bool:
        """Whether the seat has more to decide in the turn that is being planned."""
        return self.seat in self.game.to_move(state) and self.game.turn(state, self.seat) == self.turn

    def play(self, state: Any, seat: SeatNumber, move: Move, chance: RepeatableChance) -> Any:
        """The position after a move. The one before stays as it is."""
        self.steps += 1
        state = self.game.copy(state)
        self.game.play(state, seat, move, chance)
        return state

    def act(self, state: Any, seat: SeatNumber, move: Move, chance: RepeatableChance) -> Any:
        """The position after a move and, if that asks a rival out of turn, after the answer."""
        game, after = self.game, self.play(state, seat, move, chance)
        asked = game.to_move(after)
        if not asked or seat in asked or game.simultaneous:
            return after
        rival = asked[0]
        if game.turn(after, rival) != game.turn(state, rival):
            return after
        answers = [
            self.play(after, rival, answer, chance) for answer in self.heuristics.worth_planning(after, rival)
        ]
        return max(answers, key=lambda answered: self.evaluator.worth(answered, rival))

    def greedy_moves(self, state: Any, seat: SeatNumber) -> list[Move]:
        """The decision that looks best without search, as the moves that make it."""
        game = self.game

        def try_out(move: Move) -> tuple[float, list[Move]]:
            chance = self.trial_chance.restarted()
            after, moves = self.act(state, seat, move, chance), [move]
            while (
                not chance.used
                and seat in game.to_move(after)
                and not self.heuristics.decision_complete(after, seat)
            ):
                options = {
                    m: self.act(after, seat, m, chance) for m in self.heuristics.worth_planning(after, seat)
                }
                moves.append(max(options, key=lambda m: self.evaluator.worth(options[m], seat)))
                after = options[moves[-1]]
            return self.evaluator.worth(after, seat), moves

        moves = self.heuristics.worth_planning(state, seat)
        return moves if len(moves) == 1 else max(map(try_out, moves), key=lambda seen: seen[0])[1]

    def finish_turn(self, state: Any, seat: SeatNumber, chance: RepeatableChance) -> Any:
        """The position once this seat has played its turn out with greedy moves."""
        turn = self.game.turn(state, seat)
        while seat in self.game.to_move(state) and self.game.turn(state, seat) == turn:
            for move in self.greedy_moves(state, seat):
                state = self.act(state, seat, move, chance)
        return state

    def follow(self, state: Any, moves: Sequence[Move], chance: RepeatableChance) -> Any:
        """The position after as much of a plan as this sample allows."""
        skipped = False
        for number, move in enumerate(moves, 1):
            if not self.goes_on(state) or (skipped and number == len(moves)):
                break  # The last move may end the turn, and a skipped move can leave pieces unused.
            self.steps += 1
            if move in self.game.legal_moves(state, self.seat):
                state = self.act(state, self.seat, move, chance)
            else:
                skipped = True
        return state

    def play_out(self, state: Any, moves: Sequence[Move], chance: RepeatableChance) -> Any:
        """The position after a plan, and after greedy moves for whatever it leaves of the turn."""
        state = self.follow(state, moves, chance)
        return self.finish_turn(state, self.seat, chance) if self.goes_on(state) else state

    def lookahead(self, state: Any, chance: RepeatableChance) -> Any:
        """What follows the seat's turn: the rivals' replies or, where nobody replies, its own next turn."""
        movers = self.game.to_move(state)
        if self.seat in movers:
            return self.finish_turn(state, self.seat, chance)
        while movers and self.seat not in movers:
            state = self.finish_turn(state, movers[0], chance)
            movers = self.game.to_move(state)
        return state
