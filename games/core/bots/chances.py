"""Each seat's chance of winning, from a model that is fitted on self-play."""

from collections.abc import Sequence
from math import asinh, exp
from operator import mul
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import Struct

from games.core.bots.evaluator import Evaluator
from games.core.bots.stored import DataFile, data_file
from games.core.engine import Options
from games.core.engine.game import AnyGame
from games.core.heuristics import AnyHeuristics


class Predictors(NamedTuple):
    """The model's inputs for one contestant."""

    worth: float  # Its evaluation, less the table's mean.
    lead: float  # Its score, less the table's mean.
    turn: int  # How far the game has come.
    to_move: bool  # It alone has a decision to make.
    first: bool  # It has the first seat. Against a built-in rival, this stands for how hard that is to beat.


class Model(Struct, frozen=True):
    """A contestant's odds are the exponential of a weighted sum of its features."""

    worth_unit: float
    lead_unit: float
    turns: float  # In a usual game.
    coefficients: tuple[float, ...]

    def features(self, predictors: Predictors) -> tuple[float, ...]:
        # The inverse sinh keeps the huge evaluation of a decided game from dominating the fit.
        worth, lead = asinh(predictors.worth / self.worth_unit), asinh(predictors.lead / self.lead_unit)
        late = min(predictors.turn / self.turns, 1)
        return worth, worth * late, lead * late, predictors.to_move, predictors.first, predictors.first * late

    def chances(self, table: Sequence[Predictors]) -> list[float]:
        return softmax([sum(map(mul, self.coefficients, self.features(predictors))) for predictors in table])


# For a table that `fitchances` has stored no model for.
UNFITTED = Model(worth_unit=10, lead_unit=5, turns=20, coefficients=(0.4, 0.4, 0.2, 0, 0, 0))


def models_file(heuristics: AnyHeuristics) -> DataFile[Model]:
    """By `model_name`."""
    return data_file(heuristics.data_folder, "chances.json", dict[str, Model])


def softmax(strengths: Sequence[float]) -> list[float]:
    """
    >>> softmax([3.0, 3.0])
    [0.5, 0.5]
    """
    odds = [exp(strength - max(strengths)) for strength in strengths]
    return [each / sum(odds) for each in odds]


def model_name(game: AnyGame, seats: int, options: Options) -> str:
    """Each variant that tables rotate through has its own model, and so has play against built-in rivals."""
    variants = [options.get(option.name, option.default) for option in game.options if option.rotates]
    return " ".join([game.slug, *variants, *game.rivals(seats)])


def read_predictors(evaluator: Evaluator, state: Any, seats: int) -> list[Predictors]:
    """By seat, then for any built-in rivals."""
    game = evaluator.game
    scores, movers = game.standing(state).scores, game.to_move(state)
    worths = [evaluator.worth(state, seat) for seat in range(seats)]
    worths += [-max(worths)] * len(game.rivals(seats))
    turn, mean_worth, mean_score = game.turn(state, 0), fmean(worths), fmean(scores)
    seats_differ = not game.simultaneous or len(scores) > seats
    return [
        Predictors(
            worth - mean_worth,
            score - mean_score,
            turn,
            movers == (seat,) and not game.simultaneous,
            seat == 0 and seats_differ,
        )
        for seat, (worth, score) in enumerate(zip(worths, scores, strict=True))
    ]


def winning_chances(heuristics: AnyHeuristics, state: Any, seats: int, options: Options) -> list[float]:
    """By seat. They sum to 1, less the chances of any built-in rival; a shared win is split."""
    game = heuristics.game
    if not game.to_move(state):
        places = game.standing(state).places
        return [(place == 1) / places.count(1) for place in places[:seats]]
    model = models_file(heuristics).by_name.get(model_name(game, seats, options), UNFITTED)
    return model.chances(read_predictors(Evaluator(heuristics), state, seats))[:seats]
