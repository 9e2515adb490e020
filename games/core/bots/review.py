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
from games.core.bots.simulator import Simulator, World
from games.core.engine import Move, Options, SeatNumber
from games.core.engine.game import AnyGame

GAME_STEPS = 400_000  # For all of one player's turns: about 30 s, if all are spent.
FEWEST_WORLDS, MOST_WORLDS = 4, 40
FORESEEN_WORLDS = 8


class Decision(NamedTuple):
    view: Any  # What the player saw,
    move: Move  # and then did.


class Verdict(NamedTuple):
    cost: float = 0.0  # The winning chances that the turn gave away, from 0 to 1.
    at: int = 0  # The decision at which the better play leaves the real one.
    better: tuple[Move, ...] = ()  # Up to the turn's end, or to the next thing that nobody could foresee.


def review_turn(
    game: AnyGame,
    seat: SeatNumber,
    decisions: Sequence[Decision],
    seats: int,
    options: Options,
    rng: Random,
    steps: int = GAME_STEPS // 25,
) -> Verdict:
    """What a turn's choices cost, with the better play where they cost most.

    The turn is cut wherever the player learned something: a roll, a draw, a card turned up. Each stretch is
    held against `hard`'s plan from the same view, in the same made-up worlds. So what really came of it,
    good luck or bad, plays no part. A move that was the hint for its position is never the one at fault.
    """
    verdicts, start = [Verdict()], 0
    stretches = []
    while start < len(decisions):
        mind = Simulator(game, decisions[start].view, seat, rng)
        moves = _until_news(mind, [decision.move for decision in decisions[start:]], decisions[start + 1 :])
        if len(moves) > 1 or len(game.legal_moves(mind.start, seat)) > 1:
            stretches.append((start, mind, moves))
        start += len(moves)
    for start, mind, moves in stretches:
        end, share = start + len(moves), steps // len(stretches)
        verdict = _judge(mind, moves, seats, options, share)
        while verdict.better and (hinted := _count_hinted(game, seat, decisions[start + verdict.at : end])):
            start, verdict = start + verdict.at + hinted, Verdict()
            if start < end:
                mind = Simulator(game, decisions[start].view, seat, rng)
                verdict = _judge(mind, moves[start - end :], seats, options, share)
        verdicts.append(verdict._replace(at=start + verdict.at))
    costliest = max(verdicts, key=lambda verdict: verdict.cost)
    return costliest._replace(cost=min(sum(verdict.cost for verdict in verdicts), 1))


def _count_hinted(game: AnyGame, seat: SeatNumber, decisions: Sequence[Decision]) -> int:
    """How many of these decisions, from the first, followed the hint."""
    own = (number for number, (view, move) in enumerate(decisions) if move != hint(game, view, seat))
    return next(own, len(decisions))


def _until_news(mind: Simulator, moves: Sequence[Move], later: Sequence[Decision] = ()) -> tuple[Move, ...]:
    """The moves up to and with the first whose outcome the seat could not foresee."""
    game, seat = mind.game, mind.seat
    worlds = [mind.world() for _ in range(FEWEST_WORLDS)]
    for number, move in enumerate(moves):
        worlds = [World(mind.act(world.state, seat, move, world.luck), world.luck) for world in worlds]
        views = [game.view(world.state, seat) for world in worlds]
        views += [decision.view for decision in later[number : number + 1]]
        if worlds[0].luck.used or any(view != views[0] for view in views):
            return tuple(moves[: number + 1])
    return tuple(moves)


def _judge(mind: Simulator, played: tuple[Move, ...], seats: int, options: Options, steps: int) -> Verdict:
    planner = replace(hard, search_steps=steps // 4, sequel_steps=steps // 5)
    better = _until_news(mind, planner.plan(mind).moves)
    if better == played:
        return Verdict()

    foreseen = mind.judge.foresees(mind.start, mind.seat)  # Then only the rivals' moves are left to vary.
    most_worlds = FORESEEN_WORLDS if foreseen else MOST_WORLDS

    def chance(world: World, moves: Sequence[Move]) -> float:
        """After these moves and a sensible rest of the turn, and again after what follows it."""
        luck = world.luck.again()
        state = mind.follow(world.state, moves, luck)
        while mind.goes_on(state):
            beam = Beam(mind, World(state, mind.guesswork), width=2).search(steps // 20)
            state = mind.follow(state, best(beam.finished or beam.gambles, 1, by_worth)[0].moves, luck)
        states = [state] if foreseen else [state, mind.sequel(state, luck)]
        return fmean(winning_chances(mind.game, each, seats, options)[mind.seat] for each in states)

    # These worlds are new: in those that chose the better play, it would look better than it is.
    gains: list[float] = []
    while len(gains) < FEWEST_WORLDS or (len(gains) < most_worlds and mind.steps < steps):
        world = mind.busy_world()
        gains.append(chance(world, better) - chance(world, played))
    cost = fmean(gains) - stdev(gains) / sqrt(len(gains))  # The player has the benefit of the doubt.
    if cost <= 0:
        return Verdict()
    shared = 0
    while shared < min(len(better), len(played)) - 1 and better[shared] == played[shared]:
        shared += 1
    return Verdict(cost, shared, better[shared:])
