"""Looking one turn past a forecast. That pays late in a close game, where a few cards decide it."""

from collections.abc import Sequence
from math import tanh
from statistics import fmean
from typing import Any

from games.core.bots.beam import Line, best, by_worth
from games.core.bots.greedy import Greedy
from games.core.bots.simulator import Sample, Simulator
from games.core.engine import Move, SeatNumber

FROM_STAGE = 0.75
OPEN_LEAD = 16.0  # A game with a greater forecast lead is as good as decided.
MARGIN = 2.5  # Lines that the forecast puts further behind the best are not tried.
LINES = 3
MIN_SAMPLES, MAX_SAMPLES = 8, 16
LEAD_UNIT = 12.0  # The lead that wins about nine games in ten.
FORECAST_SAMPLES = 4  # A line's own forecast counts like so many samples, or their noise would decide.


def look_ahead(simulator: Simulator, lines: Sequence[Line], steps: int) -> Line:
    """Of these lines, the best first, the one most likely to win after the seat's next turn."""
    first, limit = lines[0], simulator.steps + steps
    close = [line for line in best(lines, LINES, by_worth) if line.worth > first.worth - MARGIN]
    if len(close) == 1 or abs(first.worth) > OPEN_LEAD or _stage(simulator, first.state) < FROM_STAGE:
        return first
    if 2 * MIN_SAMPLES * simulator.steps > steps:  # Going by this turn, the next is too large to try.
        return first
    results = {line.moves: [tanh(line.worth / LEAD_UNIT)] * FORECAST_SAMPLES for line in close}
    replies = _rivals_moves(simulator)
    for tried in range(1, MAX_SAMPLES + 1):
        sample = simulator.sample()
        for line in close:
            moves = [*replies, *((simulator.seat, move) for move in line.moves)]
            worth = _after_next_turn(simulator, sample, moves, _stage(simulator, line.state))
            results[line.moves].append(tanh(worth / LEAD_UNIT))
        close.sort(key=lambda line: -fmean(results[line.moves]))
        if simulator.steps > limit:
            break
        if tried == MIN_SAMPLES // 2:
            del close[2:]
    return close[0]


def _stage(simulator: Simulator, state: Any) -> float:
    return simulator.heuristics.prospects(state, simulator.seat)[simulator.seat].stage


def _rivals_moves(simulator: Simulator) -> list[tuple[SeatNumber, Move]]:
    """What those who move at the same time are likely to do. They see the same cards in every sample."""
    start, chance = simulator.start, simulator.trial_chance.restarted()
    return [
        (rival, move)
        for rival in simulator.game.to_move(start)
        if rival != simulator.seat
        for move in Greedy(simulator, rival, chance).finish_turn(Line(0.0, start)).moves
    ]


def _after_next_turn(
    simulator: Simulator, sample: Sample, moves: Sequence[tuple[SeatNumber, Move]], stage: float
) -> float:
    game, seat, state, chance = simulator.game, simulator.seat, sample.state, sample.chance.restarted()
    for mover, move in moves:
        state = simulator.play(state, mover, move, chance)
    while movers := game.to_move(state):
        mover = seat if seat in movers else movers[0]
        state = Greedy(simulator, mover, chance).decide(state).state
        if _stage(simulator, state) > stage:
            break
    return simulator.worth(state)
