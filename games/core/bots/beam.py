"""Finding good ways to play a turn in one sampled state, by beam search."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from games.core.bots.simulator import Sample, Simulator
from games.core.engine.game import Move


class Line(NamedTuple):
    """Moves from the start of the search, with where they lead."""

    worth: float
    state: Any
    moves: tuple[Move, ...] = ()
    before: "Line | None" = None


def best(lines: Iterable[Line], count: int, kind: Callable[[Line], Hashable]) -> list[Line]:
    """The best lines, one of each kind. Of equal lines the earliest is taken, so a search repeats."""
    kinds: dict[Hashable, Line] = {}
    for line in sorted(lines, key=attrgetter("worth"), reverse=True):
        if len(kinds) == count:
            break
        kinds.setdefault(kind(line), line)
    return [*kinds.values()]


def by_worth(line: Line) -> float:
    return round(line.worth, 6)


def _in_any_order(line: Line) -> Hashable:
    return by_worth(line), *sorted(line.moves)


class Beam:
    """Keeps the `width` best positions after each decision, until every line has ended.

    A line is `finished` when the turn ends. At a roll or a draw it stops as `uncertain`, or the bot would
    plan on an outcome that it only sampled.
    """

    def __init__(self, simulator: Simulator, sample: Sample, width: int) -> None:
        self.simulator, self.chance, self.width = simulator, sample.chance, width
        self.seen: set[bytes] = set()
        self.finished: list[Line] = []
        self.uncertain: list[Line] = []
        self.start = Line(0.0, sample.state)

    def search(self, steps: int) -> "Beam":
        """Once the steps are spent, only the best line is played on to its end."""
        limit, lines = self.simulator.steps + steps, [self.start]
        while lines:
            found: list[Line] = []
            for line in lines:
                found += self._decisions(line)
                if self.simulator.steps > limit:
                    self.width = 1
                    break
            lines = best(found, self.width, _in_any_order)
        if not self.finished and not self.uncertain:  # Every line ran into a position that had been dropped.
            moves = self.simulator.greedy_moves(self.start.state, self.simulator.seat)
            self.uncertain.append(self.start._replace(moves=tuple(moves)))
        return self

    def _decisions(self, line: Line) -> Iterator[Line]:
        """Each move from here. One that opens a decision of several moves is followed to its end."""
        heuristics, seat = self.simulator.heuristics, self.simulator.seat
        for opening in self._moves(line):
            reached = [opening]
            while reached:
                halfway = []
                for each in reached:
                    if heuristics.decision_complete(each.state, seat):
                        yield each
                    else:
                        halfway.append(each)
                kept = best(halfway, min(self.width, 2), _in_any_order)
                reached = [after for each in kept for after in self._moves(each)]

    def _moves(self, line: Line) -> Iterator[Line]:
        """The new positions one move on in which the turn goes on. Lines that end are recorded."""
        simulator = self.simulator
        for move in simulator.heuristics.worth_planning(line.state, simulator.seat):
            chance = self.chance.restarted()
            state = simulator.act(line.state, simulator.seat, move, chance)
            if (position := simulator.game.encode(state)) in self.seen:
                continue
            self.seen.add(position)
            after = Line(simulator.worth(state), state, (*line.moves, move), line)
            if not simulator.goes_on(state):
                self.finished.append(after)
            elif chance.used:
                self.uncertain.append(after)
            else:
                yield after
