from random import Random

import pytest
from msgspec.structs import replace

from games.core.bots import BOTS
from games.core.bots.chances import UNFITTED, Predictors, models_file, winning_chances
from games.core.bots.fitting import Example, accuracy, fit
from games.core.bots.selfplay import play_game, win_shares
from games.core.engine import records
from games.titles.registry import GAMES, TITLES
from tests.core.bots.wager import WAGER, State

MODELS = {
    name: model for title in TITLES.values() for name, model in models_file(title.heuristics).by_name.items()
}
SIZES = [
    pytest.param(game, seats, id=f"{game.slug}-{seats}")
    for game in GAMES.values()
    for seats in sorted({game.seat_counts[0], 2, game.seat_counts[-1]})
]


@pytest.mark.parametrize(("game", "seats"), SIZES)
def test_chances_are_shares_of_one_and_end_at_the_result(game, seats):
    record = play_game(TITLES[game.slug].heuristics, [BOTS["random"]] * seats, "chances")
    match = records.begin(game, record)
    for entry in record.entries:
        chances = winning_chances(TITLES[game.slug].heuristics, match.state, seats, record.options)
        assert len(chances) == seats
        assert all(0 <= chance <= 1 for chance in chances)
        assert sum(chances) <= 1 if game.rivals(seats) else sum(chances) == pytest.approx(1)
        match.apply(entry)
    assert winning_chances(TITLES[game.slug].heuristics, match.state, seats, record.options) == win_shares(
        record
    )


def test_a_game_without_a_model_favours_the_leader():
    level, ahead, far_ahead = (winning_chances(WAGER, State([purse, 0]), 2, {})[0] for purse in (0, 3, 30))
    assert 0.5 == level < ahead < far_ahead < 1


def made_up_games(truth, count, rng):
    """Games of one position each, won just as often as the model says."""
    for _ in range(count):
        worth = rng.gauss(0, 10)
        predictors = [Predictors(worth, 0, 20, False, True), Predictors(-worth, 0, 20, False, False)]
        first_wins = float(rng.random() < truth.chances(predictors)[0])
        yield [Example(predictors, [first_wins, 1 - first_wins])]


def test_fitting_finds_the_odds_that_made_the_games():
    truth, rng = replace(UNFITTED, coefficients=(1, 0, 0, 0, 0.8, 0)), Random(1)
    fitted, held_out = [*made_up_games(truth, 800, rng)], [*made_up_games(truth, 1500, rng)]
    model = fit(fitted)
    for [(predictors, _)] in held_out[:50]:
        assert model.chances(predictors) == pytest.approx(truth.chances(predictors), abs=0.06)
    found = accuracy(model, fitted, held_out)
    assert found.brier < found.base_brier - 0.04
    assert [band.won for band in found.bands] == pytest.approx(
        [band.forecast for band in found.bands], abs=0.06
    )


def test_a_fit_never_holds_a_better_position_against_a_player():
    perverse = replace(UNFITTED, coefficients=(-1, 0, 0, 0, 0, 0))
    assert fit([*made_up_games(perverse, 50, Random(1))]).coefficients[0] > 0


@pytest.mark.parametrize("name", MODELS)
def test_every_stored_model_favours_the_better_position_early_and_late(name):
    for turn in (0, 99):
        predictors = [Predictors(5, 0, turn, False, False), Predictors(-5, 0, turn, False, False)]
        assert MODELS[name].chances(predictors)[0] > 0.5
