"""Learning by self-play what the features of a game's prospects are worth.

A forecast should not change from one turn to the next but by chance. Least-squares temporal difference
learning, LSTD(λ), finds the values for which that holds. So each turn is a data point, not just each game.
The games are played in batches, each with the values fitted on the earlier ones.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from games.core.bots.evaluator import Evaluator
from games.core.bots.greedy import greedy
from games.core.bots.stored import tuned_values
from games.core.engine.chance import SeededChance
from games.core.engine.game import AnyGame
from games.core.forecasts import Prospect, Values, blend, value_at
from games.core.heuristics import AnyHeuristics

STAGES = 4  # A feature has a value for the start of a game, for its end, and for even steps between.
BATCH_SIZE = 50  # Games.
FIRST_FIT = 100  # Fewer games would spoil the values that a run starts from.
BATCH_DECAY = 0.93  # How much a batch still counts once another has been played.
TRACE_DECAY = 0.6  # λ: how much of a forecast's error is credited to each earlier turn.
MEAN_SHARE = 0.9  # How much of the table's mean is subtracted: luck that all seats share is only noise.
REGULARISATION = 200.0  # How hard each value is pulled towards the one that the run started from.
SMOOTHING = 400.0  # How hard its changes are evened out from stage to stage.
NOISE_LEVELS = (0.6,) * 9 + (4.0,)  # Each turn draws one. The high one is for exploration.

Episode = list[list[Prospect]]  # One game: every seat's prospects as each turn began, and at the end.


def _opening(game: AnyGame, options: Mapping[str, object], chance: SeededChance) -> Any:
    settled = game.settle(2, options)
    return game.setup([game.check_kit("", settled)] * 2, settled, chance)


def play_episode(evaluator: Evaluator, seed: str, options: Mapping[str, object]) -> Episode:
    """A quick two-seat game. It plays on the real state, as prospects show nothing that is hidden."""
    game, heuristics = evaluator.game, evaluator.heuristics
    rng, chance = Random(seed), SeededChance(seed)
    state = _opening(game, options, chance)
    episode: Episode = []
    while movers := game.to_move(state):
        prospects = heuristics.prospects(state, movers[0])
        if not episode or prospects[0].stage != episode[-1][0].stage or prospects[0].stage == 1:
            episode.append(prospects)
        for seat in movers:
            turn, noise = game.turn(state, seat), rng.choice(NOISE_LEVELS)
            while seat in game.to_move(state) and game.turn(state, seat) == turn:
                state = greedy(evaluator, state, seat, chance, rng, noise).state
    return [*episode, heuristics.prospects(state, 0)]


def fit(episodes: Sequence[Episode], start: Values) -> Values:
    """The values that best predict these games, the latest of which count most."""
    names = sorted(
        {name for episode in episodes for table in episode for each in table for name in each.features}
    )
    size = len(names) * STAGES
    changes, gains, spread = np.zeros((size, size)), np.zeros(size), np.zeros(len(names))
    for number, episode in enumerate(episodes):
        # Arrays are by turn, then by seat.
        features = np.array(
            [[[p.features.get(name, 0) for name in names] for p in table] for table in episode]
        )
        stages = np.array([[blend(prospect.stage, STAGES) for prospect in table] for table in episode])
        inputs = _centred(np.einsum("tsf,tsk->tsfk", features, stages).reshape(len(episode), -1, size))
        points = _centred(np.array([[prospect.points for prospect in table] for table in episode]))
        traces = inputs[:-1] * BATCH_DECAY ** ((len(episodes) - number) / BATCH_SIZE)
        for turn in range(1, len(traces)):
            traces[turn] += TRACE_DECAY * traces[turn - 1]
        changes += traces.reshape(-1, size).T @ (inputs[:-1] - inputs[1:]).reshape(-1, size)
        gains += traces.reshape(-1, size).T @ np.diff(points, axis=0).ravel()
        spread += (_centred(features) ** 2).mean(axis=(0, 1)) / len(episodes)

    steps = np.diff(np.eye(STAGES), axis=0)
    pull = np.kron(np.diag(spread + 1e-6), REGULARISATION * np.eye(STAGES) + SMOOTHING * steps.T @ steps)
    first = np.array(
        [value_at(n / (STAGES - 1), start.get(name, ())) for name in names for n in range(STAGES)]
    )
    values = np.linalg.solve(changes + pull, gains + pull @ first).reshape(len(names), STAGES)
    return {name: [float(f"{value:.3g}") for value in row] for name, row in zip(names, values, strict=True)}


def _centred(array: Any) -> Any:
    return array - MEAN_SHARE * array.mean(axis=1, keepdims=True)


def can_learn(heuristics: AnyHeuristics, options: Mapping[str, object]) -> bool:
    return bool(heuristics.prospects(_opening(heuristics.game, options, SeededChance("probe")), 0))


def learn(
    heuristics: AnyHeuristics, games: int, seed: str, options: Mapping[str, object]
) -> Iterator[dict[str, Values]]:
    """What has been learned after each game, by the kind of prospect, starting from the stored values."""
    evaluator, episodes = Evaluator(heuristics), []
    learned: dict[str, Values] = {}
    for number in range(1, games + 1):
        episodes.append(play_episode(evaluator, f"{seed}-{number}", options))
        if number == games or (number >= FIRST_FIT and number % BATCH_SIZE == 0):
            kind = episodes[0][0][0].kind
            learned = {kind: fit(episodes, tuned_values(heuristics).get(kind, {}))}
            evaluator = Evaluator(heuristics, values=learned)
        yield learned
