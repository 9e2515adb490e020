"""Every registered game, at every size and with every option, under the contract."""

import os

import pytest

from games.core.bots import BOTS
from games.core.engine.selfplay import play_game
from games.core.testing import check_random_game
from games.titles.registry import BOARDS

FULL = bool(os.environ.get("FULL_RUN"))  # The counts that docs/development.md reports.


def tables(board):
    """Each number of seats with the default options, then each other value of each option."""
    game = board.game
    yield from ((seats, {}) for seats in game.seat_counts)
    for option in game.options:
        for value in [*option.values][1:]:
            yield (1 if option.solo_only else 2), {option.name: value}
            if option.rotates and 1 in game.seat_counts:
                yield 1, {option.name: value}


def variants(board):
    """The default game, and each that a rotating option makes."""
    return [{o.name: value} for o in board.game.options if o.rotates for value in o.values] or [{}]


def case(board, *rest):
    return pytest.param(board, *rest, id="-".join(map(str, (board.game.slug, *rest))))


@pytest.mark.parametrize(
    ("board", "seats", "options"),
    [case(board, *table) for board in BOARDS.values() for table in tables(board)],
)
def test_a_random_game_holds_to_the_contract(board, seats, options):
    check_random_game(board, seats, seed=1, options=options)


VARIANTS = [case(board, options) for board in BOARDS.values() for options in variants(board)]


@pytest.mark.slow
@pytest.mark.parametrize(("board", "options"), VARIANTS)
def test_many_random_games_hold_to_the_contract(board, options):
    sizes = board.game.seat_counts
    for seed in range(30 if FULL else 6):
        check_random_game(board, sizes[seed % len(sizes)], seed=100 + seed, options=options)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "options"), VARIANTS)
def test_random_games_end(board, options):
    sizes = board.game.seat_counts
    for seed in range(1000 if FULL else 30):
        record = play_game(board.game, [BOTS["random"]] * sizes[seed % len(sizes)], f"ends-{seed}", options)
        assert record.result.ending == "played"
