"""Learning by self-play what the features of a game's prospects are worth.

A forecast should not change from one turn to the next but by luck. Least-squares temporal difference
learning, LSTD(λ), finds the values for which that holds. So each turn is a lesson, not just each game.
The games are played in batches, each with the values that the earlier ones have taught.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from games.core.bots.greedy import hunch
from games.core.bots.judgement import STAGES, Judge, blend
from games.core.bots.stored import LEARNED, Values
from games.core.engine import Prospect
from games.core.engine.chance import SeededChance
from games.core.engine.game import AnyGame

BATCH = 50  # Games.
FIRST_FIT = 100  # Fewer games would spoil the values that a run starts from.
MEMORY = 0.93  # How much a batch still counts once another has been played.
TRACE = 0.6  # λ: how much of a surprise is put down to each earlier turn.
SHARED_LUCK = 0.9  # How much of the table's mean is taken off, since luck that all share teaches nothing.
CAUTION = 200.0  # How hard each value is held where the run found it,
SMOOTHING = 400.0  # and how hard its changes are evened out from stage to stage.
WHIMS = (0.6,) * 9 + (4.0,)  # A turn's moves are misjudged by about one of these, to try new things.

Course = list[list[Prospect]]  # One game: every seat's prospects as each turn began, and at the end.


def _opening(game: AnyGame, options: Mapping[str, object], chance: SeededChance) -> Any:
    settled = game.settle(2, options)
    return game.setup([game.check_kit("", settled)] * 2, settled, chance)


def practise(judge: Judge, seed: str, options: Mapping[str, object]) -> Course:
    """A quick two-seat game. It needs no sampled worlds, as prospects show nothing that is hidden."""
    game, rng, chance = judge.game, Random(seed), SeededChance(seed)
    state = _opening(game, options, chance)
    course: Course = []
    while movers := game.to_move(state):
        prospects = game.prospects(state, movers[0])
        if not course or prospects[0].stage != course[-1][0].stage or prospects[0].stage == 1:
            course.append(prospects)
        for seat in movers:
            turn, whim = game.turn(state, seat), rng.choice(WHIMS)
            while seat in game.to_move(state) and game.turn(state, seat) == turn:
                state = hunch(judge, state, seat, chance, rng, whim).state
    return [*course, game.prospects(state, 0)]


def fit(courses: Sequence[Course], start: Values) -> Values:
    """The values that best foretell these games, the latest of which count most."""
    names = sorted(
        {name for course in courses for table in course for each in table for name in each.features}
    )
    size = len(names) * STAGES
    changes, gains, spread = np.zeros((size, size)), np.zeros(size), np.zeros(len(names))
    for number, course in enumerate(courses):
        # Arrays are by turn, then by seat.
        features = np.array(
            [[[p.features.get(name, 0) for name in names] for p in table] for table in course]
        )
        stages = np.array([[blend(prospect.stage) for prospect in table] for table in course])
        inputs = _against_the_table(
            np.einsum("tsf,tsk->tsfk", features, stages).reshape(len(course), -1, size)
        )
        points = _against_the_table(np.array([[prospect.points for prospect in table] for table in course]))
        traces = inputs[:-1] * MEMORY ** ((len(courses) - number) / BATCH)
        for turn in range(1, len(traces)):
            traces[turn] += TRACE * traces[turn - 1]
        changes += traces.reshape(-1, size).T @ (inputs[:-1] - inputs[1:]).reshape(-1, size)
        gains += traces.reshape(-1, size).T @ np.diff(points, axis=0).ravel()
        spread += (_against_the_table(features) ** 2).mean(axis=(0, 1)) / len(courses)

    steps = np.diff(np.eye(STAGES), axis=0)
    pull = np.kron(np.diag(spread + 1e-6), CAUTION * np.eye(STAGES) + SMOOTHING * steps.T @ steps)
    first = np.array([start.get(name, [0] * STAGES) for name in names]).ravel()
    values = np.linalg.solve(changes + pull, gains + pull @ first).reshape(len(names), STAGES)
    return {name: [float(f"{value:.3g}") for value in row] for name, row in zip(names, values, strict=True)}


def _against_the_table(array: Any) -> Any:
    return array - SHARED_LUCK * array.mean(axis=1, keepdims=True)


def can_learn(game: AnyGame, options: Mapping[str, object]) -> bool:
    return bool(game.prospects(_opening(game, options, SeededChance("probe")), 0))


def learn(game: AnyGame, games: int, seed: str, options: Mapping[str, object]) -> Iterator[dict[str, Values]]:
    """What has been learned after each game, by the kind of prospect, starting from the stored values."""
    judge, courses = Judge(game), []
    learned: dict[str, Values] = {}
    for number in range(1, games + 1):
        courses.append(practise(judge, f"{seed}-{number}", options))
        if number == games or (number >= FIRST_FIT and number % BATCH == 0):
            kind = courses[0][0][0].kind
            learned = {kind: fit(courses, LEARNED.by_name.get(kind, {}))}
            judge = Judge(game, learned=learned)
        yield learned
