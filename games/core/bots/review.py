"""Judging a turn by what its player could know. All of it is pure, so it can run in a pool's child."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from games.core.bots.beam import Beam, best, by_worth
from games.core.bots.chances import winning_chances
from games.core.bots.hints import hint
from games.core.bots.planner import hard
from games.core.bots.simulator import Sample, Simulator
from games.core.engine import Move, Options, SeatNumber
from games.core.heuristics import AnyHeuristics

GAME_STEPS = 400_000  # For all of one player's turns.
MIN_SAMPLES, MAX_SAMPLES = 4, 40
FORECAST_SAMPLES = 8


class Decision(NamedTuple):
    view: Any  # What the player saw before the move.
    move: Move


class Verdict(NamedTuple):
    cost: float = 0.0  # The winning chances that the turn gave away, from 0 to 1.
    at: int = 0  # The decision at which the better play leaves the real one.
    better: tuple[Move, ...] = ()  # Up to the turn's end, or to the next thing that nobody could foresee.


def review_turn(
    heuristics: AnyHeuristics,
    seat: SeatNumber,
    decisions: Sequence[Decision],
    seats: int,
    options: Options,
    rng: Random,
    steps: int = GAME_STEPS // 25,
) -> Verdict:
    """What a turn's choices cost, with the better play where they cost most.

    The turn is cut wherever the player learned something: a roll, a draw, a card turned up. Each segment is
    compared with `hard`'s plan from the same view, in the same samples. So the real outcome, lucky or not,
    plays no part. A move that was the hint for its position is never called a mistake.
    """
    verdicts, start = [Verdict()], 0
    segments = []
    while start < len(decisions):
        simulator = Simulator(heuristics, decisions[start].view, seat, rng)
        moves = _until_revealed(
            simulator, [decision.move for decision in decisions[start:]], decisions[start + 1 :]
        )
        if len(moves) > 1 or len(simulator.game.legal_moves(simulator.start, seat)) > 1:
            segments.append((start, simulator, moves))
        start += len(moves)
    for start, simulator, moves in segments:
        end, share = start + len(moves), steps // len(segments)
        verdict = _compare(simulator, moves, seats, options, share)
        while verdict.better and (
            hinted := _count_hinted(heuristics, seat, decisions[start + verdict.at : end])
        ):
            start, verdict = start + verdict.at + hinted, Verdict()
            if start < end:
                simulator = Simulator(heuristics, decisions[start].view, seat, rng)
                verdict = _compare(simulator, moves[start - end :], seats, options, share)
        verdicts.append(verdict._replace(at=start + verdict.at))
    costliest = max(verdicts, key=lambda verdict: verdict.cost)
    return costliest._replace(cost=min(sum(verdict.cost for verdict in verdicts), 1))


def _count_hinted(heuristics: AnyHeuristics, seat: SeatNumber, decisions: Sequence[Decision]) -> int:
    """How many of these decisions, from the first, followed the hint."""
    own = (number for number, (view, move) in enumerate(decisions) if move != hint(heuristics, view, seat))
    return next(own, len(decisions))


def _until_revealed(
    simulator: Simulator, moves: Sequence[Move], later: Sequence[Decision] = ()
) -> tuple[Move, ...]:
    """The moves up to and with the first whose outcome the seat could not foresee."""
    game, seat = simulator.game, simulator.seat
    samples = [simulator.sample() for _ in range(MIN_SAMPLES)]
    for number, move in enumerate(moves):
        samples = [
            Sample(simulator.act(sample.state, seat, move, sample.chance), sample.chance)
            for sample in samples
        ]
        views = [game.view(sample.state, seat) for sample in samples]
        views += [decision.view for decision in later[number : number + 1]]
        if samples[0].chance.used or any(view != views[0] for view in views):
            return tuple(moves[: number + 1])
    return tuple(moves)


def _compare(
    simulator: Simulator, played: tuple[Move, ...], seats: int, options: Options, steps: int
) -> Verdict:
    planner = replace(hard, search_steps=steps // 4, lookahead_steps=steps // 5)
    better = _until_revealed(simulator, planner.plan(simulator).moves)
    if better == played:
        return Verdict()

    # With a forecast only the rivals' moves vary between samples, so fewer are needed.
    has_forecast = simulator.evaluator.has_forecast(simulator.start, simulator.seat)
    max_samples = FORECAST_SAMPLES if has_forecast else MAX_SAMPLES

    def winning_chance(sample: Sample, moves: Sequence[Move]) -> float:
        """After these moves and a sensible rest of the turn, and again after what follows it."""
        chance = sample.chance.restarted()
        state = simulator.follow(sample.state, moves, chance)
        while simulator.goes_on(state):
            beam = Beam(simulator, Sample(state, simulator.trial_chance), width=2).search(steps // 20)
            state = simulator.follow(
                state, best(beam.finished or beam.uncertain, 1, by_worth)[0].moves, chance
            )
        states = [state] if has_forecast else [state, simulator.lookahead(state, chance)]
        return fmean(
            winning_chances(simulator.heuristics, each, seats, options)[simulator.seat] for each in states
        )

    # These samples are new: in those that chose the better play, it would look better than it is.
    gains: list[float] = []
    while len(gains) < MIN_SAMPLES or (len(gains) < max_samples and simulator.steps < steps):
        sample = simulator.sample_after_rivals()
        gains.append(winning_chance(sample, better) - winning_chance(sample, played))
    cost = fmean(gains) - stdev(gains) / sqrt(len(gains))  # Less one standard error, or noise would count.
    if cost <= 0:
        return Verdict()
    shared = 0
    while shared < min(len(better), len(played)) - 1 and better[shared] == played[shared]:
        shared += 1
    return Verdict(cost, shared, better[shared:])
