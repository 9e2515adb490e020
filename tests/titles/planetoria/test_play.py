"""Whole games: with random decks, and between bots."""

import os
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from games.core.bots.selfplay import play_game, play_series, win_shares
from games.core.bots.simple import easy, random
from games.core.engine import records
from games.core.testing import check_random_game
from games.titles.planetoria import TITLE
from games.titles.planetoria.bot import HEURISTICS
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.decks import read_deck
from games.titles.planetoria.rules.moves import MAX_MOVES
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.planetoria.rules.view import cards_of
from tests.titles.planetoria.positions import PLAYABLE, Position, planet, random_deck, unit

FULL = bool(os.environ.get("FULL_RUN"))
RECORDS = sorted((Path(__file__).parents[2] / "records").glob("planetoria-*.json"))


def random_table(seed):
    rng = Random(seed)
    options = {"counters": rng.choice(["armed", "ask"]), "beginner": rng.choice(["no", "no", "yes"])}
    return options, [random_deck(rng), random_deck(rng)]


def check_cards_are_kept(seed):
    options, kits = random_table(seed)
    record = play_game(HEURISTICS, [random, random], f"decks-{seed}", options, kits)
    state = records.replay(GAME, record).state
    assert [Counter(cards_of(state, seat)) for seat in (0, 1)] == [read_deck(kit, NEWEST) for kit in kits]


def test_a_game_with_random_decks_holds_to_the_contract():
    check_random_game(TITLE, 2, 0, *random_table(0))


@pytest.mark.parametrize("seed", range(4))
def test_no_card_is_lost_or_made(seed):
    check_cards_are_kept(seed)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record_replays_to_its_result(path):
    record = records.read(path.read_bytes())
    assert records.replay(GAME, record).result() == record.result


def test_a_very_varied_deck_is_played_in_two_steps():
    game = Position(deck=PLAYABLE, turn=0)
    assert len(game.moves) < MAX_MOVES
    assert "pick picket" in game.refusal("place picket B1")
    assert game.play("pick picket", "place picket B1").own.fields["B1"].cards == ("picket",)


def play_turn(game):
    rng = Random(1)
    while game.match.to_move == (0,):
        game.play(easy(HEURISTICS, GAME.view(game.state, 0), 0, rng))
    return game


def test_easy_fills_its_fields_from_a_very_varied_deck():
    assert {"B5", "B6", "B7"} <= set(play_turn(Position(deck=PLAYABLE)).own.fields)


def test_easy_joins_just_enough_ships_to_break_a_shield_and_wins_with_the_rest():
    fleet = {"B1": unit(2), "B2": unit(2), "B3": unit(3), "B5": unit(4)}
    enemy = {"P": planet(7, 4), "B1": unit(None, 20, 20)}
    game = Position(fleet, enemy, deck=[], energy=0)
    game.own.size -= 1
    del game.own.fields["M"]
    assert play_turn(game).state.ending == "planet"


@pytest.mark.long
def test_many_games_with_random_decks():
    for seed in range(1, 31 if FULL else 5):
        check_random_game(TITLE, 2, seed, *random_table(seed))
    for seed in range(1000 if FULL else 30):
        check_cards_are_kept(seed)


@pytest.mark.long
def test_easy_beats_random():
    games = play_series(HEURISTICS, [("easy", easy), ("random", random)], 200 if FULL else 20, seed="easy")
    assert mean(win_shares(record)[record.players.index("easy")] for record in games) >= 0.95
