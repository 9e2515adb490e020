from random import Random

import pytest

from games.core.bots import selfplay, simple
from games.core.engine.chance import SeededChance
from games.titles.alien_frontiers.bot import HEURISTICS
from games.titles.alien_frontiers.rules import GAME


@pytest.mark.parametrize("seats", GAME.seat_counts)
def test_the_only_choice_of_one_is_to_end_the_turn(seats):
    rng, chance = Random(seats), SeededChance(str(seats))
    for _ in range(5):
        state = GAME.setup([""] * seats, GAME.settle(seats, {}), chance)
        while not state.over:
            moves = GAME.legal_moves(state, state.active)
            assert len(moves) > 1 or moves == ["end"]
            GAME.play(state, state.active, rng.choice(moves), chance)


@pytest.mark.parametrize("games", [6, pytest.param(200, marks=pytest.mark.long)])
def test_easy_beats_random(games):
    series = selfplay.play_series(
        HEURISTICS, [("easy", simple.easy), ("random", simple.random)], games, seed=1
    )
    assert sum(selfplay.win_shares(record)[record.players.index("easy")] for record in series) >= 0.95 * games
