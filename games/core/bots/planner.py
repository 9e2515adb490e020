"""The bots that plan a whole turn: propose plans in one sampled state, then try them in others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from games.core.bots.beam import Beam, Line, best, by_worth
from games.core.bots.endgame import look_ahead
from games.core.bots.greedy import Greedy
from games.core.bots.memory import Memory, position_key
from games.core.bots.simulator import Simulator
from games.core.bots.stored import tuned_weights
from games.core.bots.threats import first_safe, winning_and_guarding_lines
from games.core.engine.game import Move, SeatNumber
from games.core.heuristics import AnyHeuristics, Weights

FORECAST_WIDTH = 2

# For self-play, where each game has a generator of its own: its bots' memories, by level and seat.
_memories: WeakKeyDictionary[Random, dict[tuple[str, SeatNumber], Memory]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Planner:
    name: str
    width: int  # Of the beam, at most.
    plans: int  # How many are tried.
    samples: int  # How many sampled states each plan is tried in, at most.
    search_steps: int
    lookahead_steps: int = 0  # For judging plans by what follows the turn.
    noisy: bool = False  # In a game with forecasts it then counts no cards, and misjudges moves a little.
    weights: Weights | None = None  # Instead of the tuned ones.
    varies: bool = False  # Uses the game's `variation`. Without luck, it would always play the same game.
    rushes: bool = False  # Uses the game's `rush_weights` throughout.
    sees_threats: bool = False  # Searches for a win within the turn, and guards against one.

    def __call__(self, heuristics: AnyHeuristics, view: Any, seat: SeatNumber, rng: Random) -> Move:
        memory = _memories.setdefault(rng, {}).setdefault((self.name, seat), Memory())
        return self.choose(heuristics, view, seat, rng, memory)

    def choose(
        self, heuristics: AnyHeuristics, view: Any, seat: SeatNumber, rng: Random, memory: Memory
    ) -> Move:
        """The plan's next move, or the first of a new plan. Asking twice gives the same and costs nothing."""
        position = position_key(heuristics, view)
        if move := memory.moves.get(position):
            return move
        simulator = Simulator(
            heuristics, view, seat, rng, self._weights(heuristics, rng), counting=not self.noisy
        )
        moves = heuristics.worth_planning(simulator.start, seat)
        if len(moves) == 1:
            return moves[0]
        # An unexpected position needs a new plan. Each gets fewer steps, or a turn's time would be unbounded.
        memory.plans_made = memory.plans_made + 1 if memory.turn == simulator.turn else 1
        line = self.scaled(1 / memory.plans_made**2).plan(simulator)
        memory.turn, memory.moves = simulator.turn, {position: line.moves[0]}
        while line.before and line.before.moves:
            expected = heuristics.game.view(line.before.state, seat)
            memory.moves[position_key(heuristics, expected)] = line.moves[-1]
            line = line.before
        return line.moves[0]

    def _weights(self, heuristics: AnyHeuristics, rng: Random) -> Weights:
        weights = self.weights or tuned_weights(heuristics)
        if self.rushes:
            weights = {**weights, **heuristics.rush_weights}
        if self.varies and (spread := heuristics.variation):
            weights = {name: weight * exp(rng.gauss(0, spread)) for name, weight in weights.items()}
        return weights

    def scaled(self, share: float) -> "Planner":
        """The same bot with this share of its steps."""
        search_steps, lookahead_steps = round(share * self.search_steps), round(share * self.lookahead_steps)
        return replace(self, search_steps=search_steps, lookahead_steps=lookahead_steps)

    def plan(self, simulator: Simulator) -> Line:
        """The best way that it finds to play the rest of the turn, or to play up to a roll or a draw."""
        if simulator.evaluator.has_forecast(simulator.start, simulator.seat):
            return self._by_forecast(simulator)
        lines = self._propose(simulator)
        if len(lines) == 1:
            return lines[0]
        lines = self._rank(simulator, lines)
        if self.lookahead_steps:
            chosen = self._look_ahead(simulator, lines)
            lines = [chosen, *(line for line in lines if line is not chosen)]
        return first_safe(simulator, lines, self.search_steps // 2) if self.sees_threats else lines[0]

    def _by_forecast(self, simulator: Simulator) -> Line:
        """A forecast rests on nothing hidden and averages over future draws: one sample will do."""
        sample = simulator.sample()
        if self.noisy:
            noise = simulator.heuristics.noise(sample.state)
            line = Greedy(simulator, simulator.seat, sample.chance, noise=noise).decide(sample.state)
            return Line(line.worth, line.state, line.moves[:1])
        greedy = Greedy(simulator, simulator.seat, sample.chance, FORECAST_WIDTH)
        line = look_ahead(simulator, greedy.lines(Line(0.0, sample.state)), self.lookahead_steps // 4)
        return greedy.finish_turn(line) if simulator.goes_on(line.state) else line

    def _propose(self, simulator: Simulator) -> list[Line]:
        """A narrow search shows how large the turn is, and so how wide a search the steps allow."""
        before = simulator.steps
        narrow = wide = Beam(simulator, simulator.sample(), width=1).search(self.search_steps)
        if (width := min(self.width, self.search_steps // (simulator.steps - before))) > 1:
            wide = Beam(simulator, simulator.sample(), width).search(self.search_steps)
        lines = [
            *best(wide.finished, self.plans, by_worth),
            *best(wide.uncertain, (self.plans + 1) // 2, by_worth),
            *best(narrow.finished, 1, by_worth),
        ]
        if self.sees_threats:
            lines += winning_and_guarding_lines(simulator, self.search_steps // 3)
        return [*{line.moves: line for line in lines}.values()]

    def _rank(self, simulator: Simulator, lines: Sequence[Line]) -> list[Line]:
        """Best first, by where they lead in new samples. The sample that proposed a line is biased for it."""
        limit = simulator.steps + self.search_steps // 4
        trials: list[list[float]] = []
        while len(trials) < self.samples:
            sample = simulator.sample()
            ends = (simulator.play_out(sample.state, line.moves, sample.chance.restarted()) for line in lines)
            trials.append([*map(simulator.worth, ends)])
            if simulator.steps > limit or trials == [trials[0]] * 3:  # Nothing unknown seems to matter.
                break
        totals = [sum(worths) for worths in zip(*trials, strict=True)]
        return [lines[number] for number in sorted(range(len(lines)), key=lambda number: -totals[number])]

    def _look_ahead(self, simulator: Simulator, lines: Sequence[Line]) -> Line:
        """The best by what follows the turn, too. The worst are dropped as the steps are used up."""
        before, sample = simulator.steps, simulator.sample()
        # One lookahead first, to learn how many steps each takes.
        simulator.lookahead(simulator.play_out(sample.state, lines[0].moves, sample.chance), sample.chance)
        steps_a_line = (simulator.steps - before) * simulator.heuristics.min_lookaheads
        lines = lines[: self.lookahead_steps // steps_a_line] or lines[:1]
        totals, tried = dict.fromkeys((line.moves for line in lines), 0.0), 0
        while len(totals) > 1:
            sample = simulator.sample_after_rivals()
            for moves in totals:
                chance = sample.chance.restarted()
                state = simulator.play_out(sample.state, moves, chance)
                totals[moves] += simulator.worth(state) + simulator.worth(simulator.lookahead(state, chance))
            tried += 1
            used = max((simulator.steps - before) / self.lookahead_steps, tried / self.samples)
            keep = 1 if used >= 1 else max(2, round(len(lines) / 2 ** int(3 * used)))
            totals = {
                moves: totals[moves] for moves in sorted(totals, key=lambda moves: -totals[moves])[:keep]
            }
        return next(line for line in lines if line.moves in totals)


normal = Planner("normal", width=3, plans=2, samples=3, search_steps=1_500, noisy=True, varies=True)
hard = Planner(
    "hard", width=40, plans=5, samples=16, search_steps=3_500, lookahead_steps=1_200, sees_threats=True
)
rush = replace(normal, name="rush", rushes=True)


def quick(planner: Planner) -> Planner:
    """The same bot with a single line, for where many rough games tell more than a few good ones."""
    return replace(planner, width=1, plans=1, samples=1)
