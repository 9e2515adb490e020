"""The bots that plan a whole turn: propose plans in some worlds, then try them in others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from games.bots.beam import Beam, Line, best, by_worth
from games.bots.imagination import Imagination, World
from games.bots.stored import tuned_weights
from games.engine.game import AnyGame, Move, Seat, Weights

Judge = Callable[[Any], float]  # How good a position is for the thinking seat.

REMEMBERED = 2_000  # Planned moves, for each generator.

# The moves that are planned, by level and view. They last as long as the generator that they were
# planned with, so that a seeded game owes nothing to whatever else the process has played.
_planned: WeakKeyDictionary[Random, dict[bytes, Move]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Planner:
    name: str
    width: int  # Of the beam, at most.
    search_steps: int
    plans: int  # How many are tried.
    worlds: int  # In how many, at most.
    trial_steps: int
    foresight: bool  # Whether a plan is also judged by what follows the turn.
    weights: Weights | None = field(default=None, compare=False)  # Instead of the tuned ones.

    def __call__(self, game: AnyGame, view: Any, seat: Seat, rng: Random) -> Move:
        planned = _planned.setdefault(rng, {})
        if move := planned.pop(self._key(view), None):
            return move
        mind = Imagination(game, view, seat, rng, self.weights or tuned_weights(game))
        moves = game.worth_trying(mind.start, seat)
        if len(moves) == 1:
            return moves[0]
        line = self.plan(mind)
        while line.before and line.before.moves:
            planned[self._key(game.view(line.before.state, seat))] = line.moves[-1]
            line = line.before
        while len(planned) > REMEMBERED:
            del planned[next(iter(planned))]
        return line.moves[0]

    def _key(self, view: Any) -> bytes:
        return msgspec.msgpack.encode((self.name, view))

    def plan(self, mind: Imagination) -> Line:
        """The best way that it finds to play the rest of the turn, or to play up to a roll or a draw."""
        return self._try_out(mind, self._propose(mind))

    def _propose(self, mind: Imagination) -> list[Line]:
        """A narrow search shows how large the turn is, and so how wide a search the steps allow."""
        before = mind.steps
        beams = [Beam(mind, mind.world(), 1).search(self.search_steps)]
        cost = mind.steps - before
        if (width := min(self.width, self.search_steps // cost)) > 1:
            beams.append(Beam(mind, mind.world(), width).search(self.search_steps))
        # What a line is worth in one world says nothing of a line from another.
        widest = beams[-1]
        lines = [
            *best(widest.finished, self.plans, by_worth),
            *best(widest.gambles, (self.plans + 1) // 2, by_worth),
            *best(beams[0].finished, 1, by_worth),
        ]
        return [*{tuple(sorted(line.moves)): line for line in reversed(lines)}.values()][::-1]

    def _try_out(self, mind: Imagination, lines: Sequence[Line]) -> Line:
        """Play each in the same new worlds, dropping the worse half as the steps or worlds are used up."""
        totals = dict.fromkeys(range(len(lines)), 0.0)
        before, tried = mind.steps, 0
        while len(totals) > 1:
            world = mind.busy_world() if self.foresight else mind.world()
            for number in totals:
                totals[number] += self.outcome(mind, world, lines[number].moves, mind.worth)
            tried += 1
            used = max((mind.steps - before) / self.trial_steps, tried / self.worlds)
            keep = 1 if used >= 1 else max(2, round(len(lines) / 2 ** int(3 * used)))
            totals = {number: totals[number] for number in sorted(totals, key=lambda n: -totals[n])[:keep]}
        return lines[next(iter(totals))]

    def outcome(self, mind: Imagination, world: World, moves: Sequence[Move], judge: Judge) -> float:
        """What a plan comes to in one world."""
        luck = world.luck.again()
        state = mind.follow(world.state, moves, luck)
        if mind.goes_on(state):
            state = mind.finish_turn(state, mind.seat, luck)
        if not self.foresight:
            return judge(state)
        # The sequel is only a guess at what will be played, so it counts for half.
        return (judge(state) + judge(mind.sequel(state, luck))) / 2


normal = Planner("normal", width=3, search_steps=1_000, plans=2, worlds=3, trial_steps=300, foresight=False)
hard = Planner("hard", width=40, search_steps=4_000, plans=6, worlds=16, trial_steps=3_000, foresight=True)
