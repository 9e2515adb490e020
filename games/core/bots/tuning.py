"""Tuning a game's weights by self-play.

Each game pits two versions of the weights against each other, one perturbed at random and the other the
opposite way, and the weights then move towards the winner (simultaneous perturbation). Every game
so informs every weight. The perturbations are proportional, so a weight keeps its sign, and 0 stays 0.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import exp, sqrt, tanh
from random import Random
from statistics import fmean

from games.core.bots.planner import Planner, normal, quick
from games.core.bots.selfplay import play_game, win_shares
from games.core.bots.simple import easy, random
from games.core.engine import records
from games.core.heuristics import AnyHeuristics, Weights

PERTURBATION = 0.3  # Of a weight's logarithm.
DRIFT = 0.35  # About how far chance alone moves that logarithm in a run, however long.
QUICK = replace(quick(normal), varies=False)


def weights_in_play(heuristics: AnyHeuristics, weights: Weights, options: Mapping[str, object]) -> list[str]:
    """Those that make a difference at such a table. Another variant's, say, would only drift."""
    game, states = heuristics.game, []
    for number in range(10):
        record = play_game(heuristics, [random if number else easy] * 2, f"probe-{number}", options)
        match = records.begin(game, record)
        states += [game.copy(match.state) for _ in records.steps(match, record)][::3]
    worths = [heuristics.evaluate(state, 0, weights) for state in states]

    def matters(name: str) -> bool:
        doubled = {**weights, name: 2 * weights[name]}
        return any(
            heuristics.evaluate(state, 0, doubled) != worth
            for state, worth in zip(states, worths, strict=True)
        )

    return [*filter(matters, weights)]


def _planner(name: str, weights: Weights) -> Planner:
    return replace(QUICK, name=name, weights=weights)


def tune(
    heuristics: AnyHeuristics, weights: Weights, games: int, seed: str, options: Mapping[str, object]
) -> Iterator[Weights]:
    """The best guess at the weights after each game."""
    game, rng = heuristics.game, Random(f"tune:{seed}")
    # For each weight, the logarithm of its ratio to the value that it started with.
    logs = dict.fromkeys(weights_in_play(heuristics, weights, options), 0.0)
    averages, margins, outcomes = logs.copy(), [], []
    for number in range(games):
        perturbations = {name: rng.choice((-PERTURBATION, PERTURBATION)) for name in logs}
        versions = [
            {
                **weights,
                **{name: weights[name] * exp(logs[name] + sign * perturbations[name]) for name in logs},
            }
            for sign in (1, -1)
        ]
        bots = [_planner(str(seat), version) for seat, version in enumerate(versions)]
        kit = rng.choice([*game.kits.values()] or [""])  # The same for both, so that it decides nothing.
        record = play_game(heuristics, bots, f"{seed}-{number}", options, [kit, kit])
        assert record.result is not None
        lead = record.result.scores[0] - record.result.scores[1]
        margins.append(abs(lead))
        # The margin tells more than the bare result, but winning is what counts.
        outcome = (2 * win_shares(record)[0] - 1 + 2 * tanh(lead / (2 * fmean(margins) or 1))) / 2
        outcomes.append(outcome)
        outcome -= fmean(outcomes)  # What the first seat gets for being first.
        for name in logs:
            logs[name] += DRIFT / sqrt(games) * outcome * perturbations[name] / PERTURBATION
        # Averaging the second half of the walk takes out most of its noise.
        averaged = max(number + 1 - games // 2, 1)
        averages = {name: averages[name] + (logs[name] - averages[name]) / averaged for name in logs}
        yield {**weights, **{name: float(f"{weights[name] * exp(averages[name]):.3g}") for name in logs}}
