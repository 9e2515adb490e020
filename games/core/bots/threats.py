"""Searches for a win within the turn, and for a turn that leaves the rival none."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.core.bots.beam import Beam, Line, best, by_worth
from games.core.bots.simulator import Sample, Simulator
from games.core.engine.game import SeatNumber
from games.core.heuristics import Weights

WIDTH = 4  # Of each of these searches, while its steps last.


def winning_and_guarding_lines(simulator: Simulator, steps: int) -> Iterator[Line]:
    """Lines that the usual weights can miss, since they give up material: a win, and a defence."""
    heuristics, seat, start = simulator.heuristics, simulator.seat, simulator.start
    rivals = (rival for rival in range(len(simulator.game.standing(start).places)) if rival != seat)
    if any(heuristics.in_danger(start, rival) for rival in rivals):
        yield from _wins(simulator, simulator.sample(), seat, steps)
    if heuristics.in_danger(start, seat):
        yield from _search(simulator, simulator.sample(), seat, heuristics.guard_weights, steps // 2)


def first_safe(simulator: Simulator, lines: Sequence[Line], steps: int) -> Line:
    """The first line that leaves the next rival no win that a search finds; if all do, the first."""
    if not simulator.heuristics.in_danger(simulator.start, simulator.seat):
        return lines[0]
    limit, sample = simulator.steps + steps, simulator.sample()
    for line in lines:
        state = simulator.play_out(sample.state, line.moves, sample.chance.restarted())
        if not _is_lost(simulator, Sample(state, sample.chance), steps // (2 * len(lines))):
            return line
        if simulator.steps > limit:
            break
    return lines[0]


def _is_lost(simulator: Simulator, sample: Sample, steps: int) -> bool:
    movers = simulator.game.to_move(sample.state)
    if not movers:
        return not _has_won(simulator, sample.state, simulator.seat)
    in_danger = simulator.heuristics.in_danger(sample.state, simulator.seat)
    return in_danger and bool(_wins(simulator, sample, movers[0], steps))


def _wins(simulator: Simulator, sample: Sample, seat: SeatNumber, steps: int) -> list[Line]:
    lines = _search(simulator, sample, seat, simulator.heuristics.rush_weights, steps)
    return [line for line in lines if _has_won(simulator, line.state, seat)]


def _has_won(simulator: Simulator, state: Any, seat: SeatNumber) -> bool:
    return not simulator.game.to_move(state) and simulator.game.standing(state).places[seat] == 1


def _search(
    simulator: Simulator, sample: Sample, seat: SeatNumber, weights: Weights, steps: int
) -> list[Line]:
    """The seat's best turn, if it finds any, with these weights laid over the simulator's."""
    view = simulator.game.view(sample.state, seat)
    other = Simulator(
        simulator.heuristics, view, seat, simulator.rng, {**simulator.evaluator.weights, **weights}
    )
    beam = Beam(other, sample, WIDTH).search(steps)
    simulator.steps += other.steps
    return best(beam.finished, 1, by_worth)
