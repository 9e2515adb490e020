"""Playing a turn by forecasts, which need no wide search: only the most promising moves are followed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from games.core.bots.beam import Line
from games.core.bots.simulator import RepeatableChance, Simulator
from games.core.engine import Move, SeatNumber

CLOSE = 1.0  # A move is followed only if it is within so many points of the best that opens its question.


@dataclass(frozen=True)
class Greedy:
    simulator: Simulator
    seat: SeatNumber
    chance: RepeatableChance
    width: int = 1  # Of the first moves that lead on to the same question, how many are followed.
    noise: float = 0.0  # The error, in points, with which it judges each move.

    def decide(self, state: Any) -> Line:
        return self.lines(Line(0.0, state))[0]

    def finish_turn(self, line: Line) -> Line:
        """The line, played on until the turn ends or a card is drawn. A forced move keeps its worth."""
        game, seat, used = self.simulator.game, self.seat, self.chance.used
        turn = game.turn(line.state, seat)
        while seat in game.to_move(line.state) and (game.turn(line.state, seat), self.chance.used) == (
            turn,
            used,
        ):
            first, *others = self.simulator.heuristics.worth_planning(line.state, seat)
            line = self.lines(line)[0] if others else self._after(line, first)
        return line

    def lines(self, start: Line) -> list[Line]:
        """Ways to make the next decision to its end, the best first."""
        further = replace(self, width=1, noise=self.noise / 2)
        found, followed = [], defaultdict[str, list[float]](list)
        for line in self._ranked([*self._moves(start)]):
            if self._is_complete(line):
                found.append(line)
                continue
            worths = followed[self.simulator.heuristics.open_question(line.state, self.seat)]
            if not worths or (len(worths) < self.width and line.worth > worths[0] - CLOSE):
                worths.append(line.worth)
                found.append(further.lines(line)[0])
        return self._ranked(found)

    def _moves(self, start: Line) -> Iterator[Line]:
        heuristics, evaluator = self.simulator.heuristics, self.simulator.evaluator
        for move in heuristics.worth_planning(start.state, self.seat):
            line = self._after(start, move)
            if self._is_complete(line) or heuristics.open_question(line.state, self.seat):
                yield Line(evaluator.worth(line.state, self.seat), line.state, line.moves, start)
            else:
                yield from self._moves(line)

    def _after(self, line: Line, move: Move) -> Line:
        state = self.simulator.play(line.state, self.seat, move, self.chance)
        return Line(line.worth, state, (*line.moves, move), line)

    def _is_complete(self, line: Line) -> bool:
        return self.simulator.heuristics.decision_complete(line.state, self.seat)

    def _ranked(self, lines: list[Line]) -> list[Line]:
        if not self.noise:
            return sorted(lines, key=attrgetter("worth"), reverse=True)
        return sorted(lines, key=lambda line: -self.simulator.rng.gauss(line.worth, self.noise))
