"""Learning by self-play what the features of a game's prospects are worth.

A forecast should not change from one turn to the next but by chance. Least-squares temporal difference
learning, LSTD(λ), finds the values for which that holds. So each turn is a data point, not just each game.
The games are played in batches, each with the values fitted on the earlier ones.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from games.core.bots.beam import Line
from games.core.bots.evaluator import Evaluator
from games.core.bots.greedy import Greedy
from games.core.bots.simulator import Simulator
from games.core.bots.stored import tuned_values
from games.core.engine.chance import SeededChance
from games.core.engine.game import AnyGame
from games.core.forecasts import Prospect, Values, blend, value_at
from games.core.heuristics import AnyHeuristics

STAGES = 4  # A feature has a value for the start of a game, for its end, and for even steps between.
BATCH_SIZE = 500  # Games. Fewer would spoil the values that a run starts from.
BATCH_DECAY = 0.75  # How much a batch still counts once another has been played.
TRACE_DECAY = 0.6  # λ: how much of a forecast's error is credited to each earlier turn.
STEP = 0.5  # How far a batch moves the values towards its fit. A full step makes play swing between styles.
MEAN_SHARE = 0.9  # How much of the table's mean is subtracted: luck that all seats share is only noise.
REGULARISATION = 40.0  # How hard each value is pulled towards the one that the run started from.
SMOOTHING = 250.0  # How hard its changes are evened out from stage to stage.
NOISE_LEVELS = (0.1,) * 11 + (2.0,)  # Each turn draws one. The high one is for exploration.

Episode = list[list[Prospect]]  # One game: every seat's prospects as each turn began, and at the end.


def _opening(game: AnyGame, seats: int, options: Mapping[str, object], chance: SeededChance) -> Any:
    settled = game.settle(seats, options)
    return game.setup([game.check_kit("", settled)] * seats, settled, chance)


def play_positions(evaluator: Evaluator, seats: int, seed: str, options: Mapping[str, object]) -> list[Any]:
    """A quick game: its state at each turn's last step, and at the end."""
    game, rng, chance = evaluator.game, Random(seed), SeededChance(seed)
    state, by_turn = _opening(game, seats, options, chance), {}
    while movers := game.to_move(state):
        by_turn[tuple(game.turn(state, seat) for seat in range(seats))] = game.copy(state)
        for seat in movers:
            simulator = Simulator(evaluator.heuristics, game.view(state, seat), seat, rng)
            simulator.evaluator = evaluator
            greedy = Greedy(simulator, seat, simulator.trial_chance, noise=rng.choice(NOISE_LEVELS))
            for move in greedy.finish_turn(Line(0.0, simulator.start)).moves:
                game.play(state, seat, move, chance)
    return [*by_turn.values(), state]


def episode_of(heuristics: AnyHeuristics, positions: Sequence[Any]) -> Episode:
    *tables, end = [heuristics.prospects(state, 0) for state in positions]
    return [*(table for table in tables if table[0].features), end]


def fit(episodes: Sequence[Episode], start: Values) -> Values:
    """The values that best predict these games, the latest of which count most."""
    names = sorted(
        {name for episode in episodes for table in episode for each in table for name in each.features}
    )
    size = len(names) * STAGES
    changes, gains = np.zeros((size, size)), np.zeros(size)
    squares, counts = np.zeros(len(names)), np.zeros(len(names))
    for number, episode in enumerate(episodes):
        # Arrays are by turn, then by contestant.
        features = np.array(
            [[[p.features.get(name, 0) for name in names] for p in table] for table in episode]
        )
        stages = np.array([blend(table[0].stage, STAGES) for table in episode])
        inputs = np.einsum("tsf,tk->tsfk", _centred(features), stages).reshape(len(episode), -1, size)
        points = _centred(np.array([[prospect.points for prospect in table] for table in episode]))
        traces = inputs[:-1] * BATCH_DECAY ** ((len(episodes) - number) / BATCH_SIZE)
        for turn in range(1, len(traces)):
            traces[turn] += TRACE_DECAY * traces[turn - 1]
        changes += traces.reshape(-1, size).T @ (inputs[:-1] - inputs[1:]).reshape(-1, size)
        gains += traces.reshape(-1, size).T @ np.diff(points, axis=0).ravel()
        moved = np.diff(features[:-1], axis=0)
        squares += (moved**2).sum(axis=(0, 1))
        counts += (moved != 0).sum(axis=(0, 1))

    steps = np.diff(np.eye(STAGES), axis=0)
    by_feature = REGULARISATION * np.eye(STAGES) + SMOOTHING * steps.T @ steps
    # By the size of a feature's usual change. By its variance, a rare one would be free to take any value.
    pull = np.kron(np.diag((squares + 0.01) / (counts + 1)), by_feature)
    first = np.array([_by_stage(start, name) for name in names]).ravel()
    values = np.linalg.solve(changes + pull, gains + pull @ first).reshape(len(names), STAGES)
    return dict(zip(names, values.tolist(), strict=True))


def _centred(array: Any) -> Any:
    return array - MEAN_SHARE * array.mean(axis=1, keepdims=True)


def can_learn(heuristics: AnyHeuristics, options: Mapping[str, object], seats: int) -> bool:
    return bool(heuristics.prospects(_opening(heuristics.game, seats, options, SeededChance("probe")), 0))


def learn(
    heuristics: AnyHeuristics, games: int, seed: str, options: Mapping[str, object], seats: int
) -> Iterator[dict[str, Values]]:
    """What has been learned after each game, by the kind of prospect, starting from the stored values."""
    evaluator, episodes = Evaluator(heuristics), []
    learned: dict[str, Values] = {}
    for number in range(1, games + 1):
        positions = play_positions(evaluator, seats, f"{seed}-{number}", options)
        episodes.append(episode_of(heuristics, positions))
        if number == games or number % BATCH_SIZE == 0:
            kind = episodes[0][0][0].kind
            start = tuned_values(heuristics).get(kind, {})
            learned = {kind: _towards(learned.get(kind, start), fit(episodes, start))}
            evaluator = Evaluator(heuristics, values={kind: {**start, **learned[kind]}})
        yield learned


def _towards(values: Values, fitted: Values) -> Values:
    moved = {
        name: (1 - STEP) * np.array(_by_stage(values, name)) + STEP * np.array(row)
        for name, row in fitted.items()
    }
    return {name: [float(f"{value:.3g}") for value in row] for name, row in moved.items()}


def _by_stage(values: Values, name: str) -> list[float]:
    return [value_at(number / (STAGES - 1), values.get(name, ())) for number in range(STAGES)]
