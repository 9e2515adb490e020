from random import Random

import pytest

from games.core.bots.evaluator import Evaluator
from games.core.bots.learning import STAGES, fit
from games.core.forecasts import Forecaster, Prospect
from games.titles.registry import TITLES
from tests.core.bots.positions import positions
from tests.core.bots.wager import WAGER, State


def orchard(rng):
    """A game in which a seed, planted at random, has borne 3 points by the end, and a weed nothing."""
    episode, held = [], [{"seed": 0, "weed": 0}, {"seed": 0, "weed": 0}]
    for turn in range(4):
        episode.append([Prospect("orchard", 0, turn / 3, {**features}) for features in held])
        for features in held if turn < 3 else ():
            features[rng.choice(["seed", "weed"])] += rng.randint(0, 3)
    return [*episode, [Prospect("orchard", 3 * each["seed"] + rng.gauss(0, 1), 1, {}) for each in held]]


def test_learning_finds_what_a_feature_brings_in_the_end(monkeypatch):
    monkeypatch.setattr("games.core.bots.learning.REGULARISATION", 1)
    rng = Random(1)
    values = fit([orchard(rng) for _ in range(400)], {"weed": [2.0] * STAGES})
    assert values["seed"][-1] == pytest.approx(3, abs=0.2)
    assert values["weed"][-1] == pytest.approx(0, abs=0.2)


def test_a_few_games_hardly_move_the_stored_values():
    values = fit([orchard(Random(1))], {"seed": [1.0] * STAGES})
    assert values["seed"] == pytest.approx([1] * STAGES, abs=0.1)


def test_a_forecast_blends_the_values_of_the_nearest_stages():
    forecaster = Forecaster({"orchard": {"seed": [9, 4, 2, 0], "weed": [-1]}})
    features = {"seed": 2, "weed": 1, "never met": 5}
    assert forecaster.forecast(Prospect("orchard", 10, 0.5, features)) == 10 + 2 * 3 - 1


def test_without_prospects_or_learned_values_the_evaluator_goes_by_the_evaluation():
    assert Evaluator(WAGER).worth(State([5, 1]), 0) == WAGER.evaluate(State([5, 1]), 0, WAGER.weights)
    moon = TITLES["moon"].heuristics
    [(state, seat)] = positions(moon.game, 1)
    assert Evaluator(moon, values=moon.values, counting=False).worth(state, seat) == moon.evaluate(
        state, seat, moon.weights
    )
    assert Evaluator(moon).worth(state, seat) != moon.evaluate(state, seat, moon.weights)
