"""The bots that plan a whole turn: propose plans in one made-up world, then try them in others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from games.core.bots.beam import Beam, Line, best, by_worth
from games.core.bots.greedy import hunch
from games.core.bots.memory import Memory, position_key
from games.core.bots.simulator import Simulator
from games.core.engine.game import AnyGame, Move, SeatNumber, Weights

FEWEST_SEQUELS = 4  # A plan's sequel varies so much from world to world that fewer would mislead.

# For self-play, where each game has a generator of its own: its bots' memories, by level and seat.
_memories: WeakKeyDictionary[Random, dict[tuple[str, SeatNumber], Memory]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Planner:
    name: str
    width: int  # Of the beam, at most.
    plans: int  # How many are tried.
    worlds: int  # In how many, at most.
    search_steps: int
    sequel_steps: int = 0  # For judging plans by what follows the turn.
    whim: float = 0.0  # With any, it goes by hunches where there are forecasts, and misjudges by so much.
    weights: Weights | None = None  # Instead of the tuned ones.

    def __call__(self, game: AnyGame, view: Any, seat: SeatNumber, rng: Random) -> Move:
        memory = _memories.setdefault(rng, {}).setdefault((self.name, seat), Memory())
        return self.choose(game, view, seat, rng, memory)

    def choose(self, game: AnyGame, view: Any, seat: SeatNumber, rng: Random, memory: Memory) -> Move:
        """The plan's next move, or the first of a new plan. Asking twice gives the same and costs nothing."""
        position = position_key(game, view)
        if move := memory.moves.get(position):
            return move
        mind = Simulator(game, view, seat, rng, self.weights)
        moves = game.worth_planning(mind.start, seat)
        if len(moves) == 1:
            return moves[0]
        # Each surprise calls for a new plan. Those get ever fewer steps, which bounds the whole turn.
        memory.plans_made = memory.plans_made + 1 if memory.turn == mind.turn else 1
        line = self.scaled(1 / memory.plans_made**2).plan(mind)
        memory.turn, memory.moves = mind.turn, {position: line.moves[0]}
        while line.before and line.before.moves:
            memory.moves[position_key(game, game.view(line.before.state, seat))] = line.moves[-1]
            line = line.before
        return line.moves[0]

    def scaled(self, share: float) -> "Planner":
        """The same bot with this share of its steps."""
        search_steps, sequel_steps = round(share * self.search_steps), round(share * self.sequel_steps)
        return replace(self, search_steps=search_steps, sequel_steps=sequel_steps)

    def plan(self, mind: Simulator) -> Line:
        """The best way that it finds to play the rest of the turn, or to play up to a roll or a draw."""
        if mind.judge.foresees(mind.start, mind.seat):
            return self._by_forecast(mind)
        lines = self._propose(mind)
        if len(lines) == 1:
            return lines[0]
        lines = self._rank(mind, lines)
        return self._look_ahead(mind, lines) if self.sequel_steps else lines[0]

    def _by_forecast(self, mind: Simulator) -> Line:
        """A forecast rests on nothing hidden and averages over the luck to come: one world will do."""
        world = mind.world()
        if self.whim:
            move, state, worth = hunch(mind.judge, world.state, mind.seat, world.luck, mind.rng, self.whim)
            return Line(worth, state, (move,))
        beam = Beam(mind, world, min(self.width, self.plans)).search(self.search_steps)
        return best(beam.finished + beam.gambles, 1, by_worth)[0]

    def _propose(self, mind: Simulator) -> list[Line]:
        """A narrow search shows how large the turn is, and so how wide a search the steps allow."""
        before = mind.steps
        narrow = wide = Beam(mind, mind.world(), width=1).search(self.search_steps)
        if (width := min(self.width, self.search_steps // (mind.steps - before))) > 1:
            wide = Beam(mind, mind.world(), width).search(self.search_steps)
        lines = [
            *best(wide.finished, self.plans, by_worth),
            *best(wide.gambles, (self.plans + 1) // 2, by_worth),
            *best(narrow.finished, 1, by_worth),
        ]
        return [*{line.moves: line for line in lines}.values()]

    def _rank(self, mind: Simulator, lines: Sequence[Line]) -> list[Line]:
        """Best first, by where they lead in new worlds. In its own, a line may just have been lucky."""
        limit = mind.steps + self.search_steps // 4
        trials: list[list[float]] = []
        while len(trials) < self.worlds:
            world = mind.world()
            ends = (mind.play_out(world.state, line.moves, world.luck.again()) for line in lines)
            trials.append([*map(mind.worth, ends)])
            if mind.steps > limit or trials == [trials[0]] * 3:  # Nothing unknown seems to matter.
                break
        totals = [sum(worths) for worths in zip(*trials, strict=True)]
        return [lines[number] for number in sorted(range(len(lines)), key=lambda number: -totals[number])]

    def _look_ahead(self, mind: Simulator, lines: Sequence[Line]) -> Line:
        """The best by what follows the turn, too. The worst are dropped as the steps are used up."""
        before, world = mind.steps, mind.world()
        mind.sequel(
            mind.play_out(world.state, lines[0].moves, world.luck), world.luck
        )  # To see what one costs.
        lines = lines[: self.sequel_steps // ((mind.steps - before) * FEWEST_SEQUELS)] or lines[:1]
        totals, tried = dict.fromkeys((line.moves for line in lines), 0.0), 0
        while len(totals) > 1:
            world = mind.busy_world()
            for moves in totals:
                luck = world.luck.again()
                state = mind.play_out(world.state, moves, luck)
                totals[moves] += mind.worth(state) + mind.worth(mind.sequel(state, luck))
            tried += 1
            used = max((mind.steps - before) / self.sequel_steps, tried / self.worlds)
            keep = 1 if used >= 1 else max(2, round(len(lines) / 2 ** int(3 * used)))
            totals = {
                moves: totals[moves] for moves in sorted(totals, key=lambda moves: -totals[moves])[:keep]
            }
        return next(line for line in lines if line.moves in totals)


normal = Planner("normal", width=3, plans=2, worlds=3, search_steps=1_500, whim=0.6)
hard = Planner("hard", width=40, plans=5, worlds=16, search_steps=3_500, sequel_steps=1_200)
