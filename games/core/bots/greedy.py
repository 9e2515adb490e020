"""Playing a turn by forecasts, which need no wide search: only the most promising moves are followed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from games.core.bots.beam import Line
from games.core.bots.simulator import RepeatableChance, Simulator

CLOSE = 1.5  # A move is followed only if it is within so many points of the best that opens its question.


@dataclass(frozen=True)
class Greedy:
    simulator: Simulator
    chance: RepeatableChance
    width: int = 1  # Of the first moves that lead on to the same question, how many are followed.
    noise: float = 0.0  # The error, in points, with which it judges each move.

    def decide(self, state: Any) -> Line:
        return self.lines(Line(0.0, state))[0]

    def finish_turn(self, line: Line) -> Line:
        """The line, played on until the turn ends or a card is drawn. Forced moves leave its worth as it is."""
        simulator, used = self.simulator, self.chance.used
        while simulator.goes_on(line.state) and self.chance.used == used:
            first, *others = simulator.heuristics.worth_planning(line.state, simulator.seat)
            if others:
                line = self.lines(line)[0]
            else:
                state = simulator.play(line.state, simulator.seat, first, self.chance)
                line = Line(line.worth, state, (*line.moves, first), line)
        return line

    def lines(self, start: Line) -> list[Line]:
        """Ways to make the next decision to its end, the best first."""
        simulator = self.simulator
        heuristics, seat = simulator.heuristics, simulator.seat
        further = Greedy(simulator, self.chance, 1, self.noise / 2)
        found, followed = [], defaultdict[str, list[float]](list)
        for line in self._ranked([*self._moves(start)]):
            if self._is_complete(line):
                found.append(line)
                continue
            rivals = followed[heuristics.open_question(line.state, seat)]
            if not rivals or (len(rivals) < self.width and line.worth > rivals[0] - CLOSE):
                rivals.append(line.worth)
                found.append(further.lines(line)[0])
        return self._ranked(found)

    def _moves(self, start: Line) -> Iterator[Line]:
        simulator = self.simulator
        for move in simulator.heuristics.worth_planning(start.state, simulator.seat):
            state = simulator.play(start.state, simulator.seat, move, self.chance)
            line = Line(0.0, state, (*start.moves, move), start)
            if self._is_complete(line) or simulator.heuristics.open_question(state, simulator.seat):
                yield line._replace(worth=simulator.worth(state))
            else:
                yield from self._moves(line)

    def _is_complete(self, line: Line) -> bool:
        simulator = self.simulator
        return simulator.heuristics.decision_complete(line.state, simulator.seat) or not simulator.goes_on(
            line.state
        )

    def _ranked(self, lines: list[Line]) -> list[Line]:
        if not self.noise:
            return sorted(lines, key=attrgetter("worth"), reverse=True)
        return sorted(lines, key=lambda line: -self.simulator.rng.gauss(line.worth, self.noise))
