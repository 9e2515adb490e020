"""Fitting the model of winning chances on self-play, and checking it on other games."""

from collections.abc import Iterable, Iterator, Sequence
from operator import mul
from statistics import fmean, median
from typing import NamedTuple

from msgspec.structs import replace

from games.core.bots.chances import UNFITTED, Model, Predictors, read_predictors, softmax
from games.core.bots.evaluator import Evaluator
from games.core.engine import records
from games.core.engine.records import Record
from games.core.heuristics import AnyHeuristics

REGULARISATION = 10.0  # How hard each coefficient is pulled towards 0.
MIN_WORTH_COEFFICIENT = 0.1  # If a better position had lower chances, a review would praise mistakes.
SWEEPS = 25
BANDS = 5


class Example(NamedTuple):
    """A position between two turns, and how its game ended. Both are by seat, then any built-in rival."""

    predictors: list[Predictors]
    wins: list[float]


def examples(heuristics: AnyHeuristics, record: Record) -> Iterator[Example]:
    assert record.result is not None
    game = heuristics.game
    places, seats, evaluator = record.result.places, len(record.kits), Evaluator(heuristics)
    wins = [(place == 1) / places.count(1) for place in places]
    match, seen = records.begin(game, record), None
    for entry in record.entries:
        if (turns := [game.turn(match.state, seat) for seat in range(seats)]) != seen:
            seen = turns
            yield Example(read_predictors(evaluator, match.state, seats), wins)
        match.apply(entry)


def fit(games: Sequence[Sequence[Example]]) -> Model:
    """The likeliest coefficients, by Newton's method on one at a time."""
    positions = [example for game in games for example in game]
    everyone = [predictors for example in positions for predictors in example.predictors]
    model = replace(
        UNFITTED,
        worth_unit=_usual_size(predictors.worth for predictors in everyone),
        lead_unit=_usual_size(predictors.lead for predictors in everyone),
        turns=max(median(game[-1].predictors[0].turn for game in games), 1),
    )
    tables = [[model.features(predictors) for predictors in example.predictors] for example in positions]
    strengths = [[0.0] * len(table) for table in tables]
    coefficients = [0.0] * len(model.coefficients)
    for _ in range(SWEEPS):
        for index, coefficient in enumerate(coefficients):
            columns = [[features[index] for features in table] for table in tables]
            slope, curvature = -REGULARISATION * coefficient, REGULARISATION
            for column, strength, example in zip(columns, strengths, positions, strict=True):
                chances = softmax(strength)
                expected = sum(map(mul, chances, column))
                slope += sum(map(mul, example.wins, column)) - expected
                curvature += sum(map(mul, chances, map(mul, column, column))) - expected**2
            change = slope / curvature
            if index == 0:
                change = max(change, MIN_WORTH_COEFFICIENT - coefficient)
            coefficients[index] += change
            strengths = [
                [each + change * feature for each, feature in zip(strength, column, strict=True)]
                for strength, column in zip(strengths, columns, strict=True)
            ]
    return replace(model, coefficients=tuple(round(coefficient, 3) for coefficient in coefficients))


def _usual_size(values: Iterable[float]) -> float:
    return round(2 * median([abs(value) for value in values if value] or [0.5]), 3) or 1


class Band(NamedTuple):
    forecasts: int
    forecast: float
    won: float


class Accuracy(NamedTuple):
    brier: float  # The mean squared error of a contestant's chance.
    base_brier: float  # The same for a forecast that knows only how often each seat wins at such a table.
    bands: list[Band]  # From the lowest forecasts to the highest.


def accuracy(
    model: Model, fitted: Sequence[Sequence[Example]], held_out: Sequence[Sequence[Example]]
) -> Accuracy:
    """How well the model predicts games that it was not fitted on."""
    results = [game[0].wins for game in fitted]
    base_rates = {
        size: [fmean(shares) for shares in zip(*(wins for wins in results if len(wins) == size), strict=True)]
        for size in {len(wins) for wins in results}
    }
    rows = [
        row
        for game in held_out
        for predictors, wins in game
        for row in zip(
            model.chances(predictors), base_rates.get(len(wins), softmax([0] * len(wins))), wins, strict=True
        )
    ]
    bands = [
        [(forecast, won) for forecast, _, won in rows if min(int(forecast * BANDS), BANDS - 1) == n]
        for n in range(BANDS)
    ]
    return Accuracy(
        brier=fmean((forecast - won) ** 2 for forecast, _, won in rows),
        base_brier=fmean((base - won) ** 2 for _, base, won in rows),
        bands=[Band(len(band), *map(fmean, zip(*band, strict=True))) for band in bands if band],
    )
