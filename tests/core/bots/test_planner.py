import os
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from games.core.bots import BOTS
from games.core.bots.selfplay import play_game
from games.core.bots.simulator import Simulator
from games.core.bots.stored import tuned_weights, weights_file
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.titles.registry import GAMES, TITLES
from tests.core.bots.positions import EVERY_GAME, QUICK_HARD, positions
from tests.core.bots.wager import WAGER, State


def choices(level, state, times=40):
    return Counter(BOTS[level](WAGER, WAGER.game.view(state, 0), 0, Random(seed)) for seed in range(times))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_planner_pays_now_to_gain_later_in_the_turn(level):
    state = State([0, 0], stake=0, prize=0, may_invest=True)
    assert "invest" not in choices("easy", state)
    assert choices(level, state)["invest"] >= 36


def test_hard_does_not_count_on_a_lucky_guess():
    # Banking gives 4. In any one sample a box gives 6, and a die may, but they average 3 and 3.5.
    assert choices("easy", State([0, 0]))["bank"] == 0
    assert choices("hard", State([0, 0])).most_common(1)[0][0] == "bank"


def test_hard_takes_a_gamble_that_pays_on_average():
    assert choices("hard", State([0, 0], stake=3))["roll"] >= 36


@pytest.mark.parametrize("level", BOTS)
@EVERY_GAME
def test_changing_hidden_cards_never_changes_a_seeded_choice(game, level):
    bot, changed = QUICK_HARD if level == "hard" else BOTS[level], 0
    for number, (state, seat) in enumerate(positions(game, 4)):
        twins = [state, *(game.sample(game.view(state, seat), Random(other)) for other in range(2))]
        changed += len({game.encode(twin) for twin in twins}) > 1
        [move] = {
            bot(TITLES[game.slug].heuristics, game.view(twin, seat), seat, Random(number)) for twin in twins
        }
        assert move in game.legal_moves(state, seat)
    assert changed


def test_a_seeded_game_repeats_in_any_process():
    script = """
from random import Random
from tests.core.bots.positions import GAMES, QUICK_HARD, TITLES, positions
for game in GAMES.values():
    for state, seat in positions(game, 3):
        rng = Random(1)
        print(QUICK_HARD(TITLES[game.slug].heuristics, game.view(state, seat), seat, rng), rng.random())
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": order})
        for order in "12"
    )
    assert first == second != b""


def test_a_seeded_game_owes_nothing_to_earlier_ones():
    game, bots = GAMES["alien-frontiers"], [BOTS["normal"], BOTS["random"]]
    assert play_game(TITLES[game.slug].heuristics, bots, "again") == play_game(
        TITLES[game.slug].heuristics, bots, "again"
    )


def test_a_plan_is_played_out_without_thinking_again():
    state, rng = State([0, 0], stake=0, prize=0, may_invest=True), Random(1)
    WAGER.game.play(state, 0, BOTS["hard"](WAGER, WAGER.game.view(state, 0), 0, rng), SeededChance("x"))
    before = rng.getstate()
    assert BOTS["hard"](WAGER, WAGER.game.view(state, 0), 0, rng) == "bank"
    assert rng.getstate() == before


@EVERY_GAME
def test_thinking_stays_near_its_steps(game):
    planner = BOTS["hard"]
    for state, seat in positions(game, 1):
        simulator = Simulator(
            TITLES[game.slug].heuristics,
            game.view(state, seat),
            seat,
            Random(1),
            TITLES[game.slug].heuristics.weights,
        )
        planner.plan(simulator)
        assert 0 < simulator.steps < 2 * (planner.search_steps + planner.lookahead_steps)


def tables():
    for game in GAMES.values():
        yield from ((game, seats, {}) for seats in {game.seat_counts[0], game.seat_counts[-1]})
        yield from (
            (game, 2, {o.name: value}) for o in game.options for value in [*o.values][1:] if not o.solo_only
        )


TABLES = [pytest.param(*table, id=f"{table[0].slug}-{table[1]}-{table[2]}") for table in tables()]


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_hard_opens_a_game_at_every_kind_of_table(game, seats, options):
    options, rng = game.settle(seats, options), Random(1)
    match = Match.start(game, [game.check_kit("", options)] * seats, options, SeededChance("opening"))
    while match.to_move and game.turn(match.state, 0) < 3:
        seat = match.to_move[0]
        bot = BOTS["random"] if seat else QUICK_HARD
        match.apply(
            Entry(seat=seat, move=bot(TITLES[game.slug].heuristics, game.view(match.state, seat), seat, rng))
        )
    game.check(match.state)


@pytest.mark.long
@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_planners_finish_a_game_at_every_kind_of_table(game, seats, options):
    bots = [QUICK_HARD, *[BOTS["normal"]] * (seats - 1)]
    assert play_game(TITLES[game.slug].heuristics, bots, "whole", options).result.ending == "played"


def test_a_weight_that_has_not_been_tuned_is_the_games_own(monkeypatch):
    heuristics = TITLES["alien-frontiers"].heuristics
    monkeypatch.setattr(weights_file(heuristics), "by_name", {"ore": 9.0, "no-longer-a-weight": 1.0})
    assert tuned_weights(heuristics) == {**heuristics.weights, "ore": 9.0}
    assert tuned_weights(WAGER) == WAGER.weights


def test_every_stored_weight_belongs_to_its_game():
    assert weights_file(TITLES["planetoria"].heuristics).by_name
    for title in TITLES.values():
        assert weights_file(title.heuristics).by_name.keys() <= title.heuristics.weights.keys()
