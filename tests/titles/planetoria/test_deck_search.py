"""The search for decks, and the commands that report on decks."""

import shlex
from io import StringIO
from random import Random
from statistics import mean, median

import pytest
from django.core.management import CommandError, call_command

from games.core.bots.planner import normal, quick
from games.core.engine import records
from games.titles.planetoria.bot import deck_search, reports
from games.titles.planetoria.bot.breeding import offspring, random_deck
from games.titles.planetoria.bot.trials import STARTER_DECKS, Arena, wins_of
from games.titles.planetoria.rules import GAME, decks
from games.titles.planetoria.rules.sets import SETS

OPTIONS = GAME.settle(2, {})


def run(line):
    out = StringIO()
    call_command(*shlex.split(line), stdout=out)
    return out.getvalue()


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(deck_search, "POPULATION", 5)
    monkeypatch.setattr(deck_search, "SURVIVORS", 2)


@pytest.mark.parametrize("cards", SETS.values(), ids=SETS)
def test_every_new_deck_is_legal_and_every_card_can_come_up(cards):
    rng, seen = Random(1), set()
    deck = random_deck(cards, rng)
    for _ in range(150):
        deck = offspring([deck, random_deck(cards, rng)], cards, rng)
        assert decks.problems(deck, cards) == []
        seen |= deck.keys()
    assert seen == cards.keys()


def test_a_game_is_reported_as_it_was_played():
    aurel, skarn = STARTER_DECKS[:2]
    game = Arena(OPTIONS, "report").play((aurel, skarn), [quick(normal)] * 2)
    state, moves = records.replay(GAME, game.record).state, [e.move.split() for e in game.record.entries]
    assert (game.rounds, game.planet_destroyed) == (state.turn // 2, state.ending == "planet")
    assert game.ship_repaired == any(move[0] in ("repair", "cure") and move[1] != "M" for move in moves)
    assert {"halcyon", "bastion"} <= game.used[0] <= decks.read_deck(aurel.kit, SETS["2"]).keys()
    assert wins_of(skarn, [game]) == [float(game.record.result.places[1] == 1)]
    assert reports.distinct([game, game]) == [game]


@pytest.mark.slow
def test_a_search_for_the_quickest_kill_saves_a_record_that_replays(small, tmp_path):
    told = run(f"searchdecks planetoria --option cards=1 --quickest --games 10 --save {tmp_path}")
    state = records.replay(GAME, records.read((tmp_path / "quickest.json").read_bytes())).state
    assert state.ending == "planet"
    assert f", in round {state.turn // 2}." in told


@pytest.mark.long
def test_the_search_finds_a_first_round_win_in_set_1_and_saves_it(tmp_path):
    told = run(f"searchdecks planetoria --option cards=1 --quickest --games 160 --save {tmp_path}")
    assert ", in round 1." in told
    state = records.replay(GAME, records.read((tmp_path / "quickest.json").read_bytes())).state
    assert (state.card_set, state.turn // 2, state.ending) == ("1", 1, "planet")


@pytest.mark.long
def test_a_whole_search_repeats_and_reports_by_round_deck_and_card(small, tmp_path):
    first, second = (run(f"searchdecks planetoria --games 6 --trials 1 --save {tmp_path}") for _ in range(2))
    assert first == second
    assert all(part in first for part in ("| Planets destroyed in round |", "| Deck |", "| Seraph |"))
    assert all(GAME.check_kit(path.read_text(), OPTIONS) for path in tmp_path.glob("*.txt"))


def test_balance_plays_each_pairing_and_each_mirror_with_a_given_deck_too(tmp_path):
    (tmp_path / "Mine.txt").write_text(GAME.kits["Skarn Raid"].replace("Warlord", "Ravager"))
    told = run(f"balance planetoria --games 1 --bot random --deck {tmp_path}/Mine.txt")
    assert "| Distinct games | 15 |" in told
    assert "| Veyl Shadows – Mine |" in told
    assert "| Mine – Mine |" in told


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("balance moon", "invalid choice: 'moon'"),
        ("balance planetoria --deck nowhere.txt", "Cannot read nowhere.txt"),
        (f"searchdecks planetoria --deck {__file__}", "is not a legal deck"),
        (f"searchdecks planetoria --save {__file__}", "Cannot write to"),
        ("searchdecks planetoria --option cards=3", "cannot be '3'"),
    ],
)
def test_a_bad_argument_is_explained_before_any_game(line, message):
    with pytest.raises(CommandError, match=message):
        run(line)


@pytest.mark.long
@pytest.mark.parametrize("beginner", ["no", "yes"])
def test_games_between_starters_are_varied_decisive_and_fair(beginner):
    """Wider than the measured figures, since it plays far fewer games."""
    arena = Arena(GAME.settle(2, {"beginner": beginner}), "test")
    pairs = [(first, second) for first in STARTER_DECKS for second in STARTER_DECKS]
    played = [arena.play(pair, [quick(normal)] * 2) for pair in pairs * 8]
    assert len(reports.distinct(played)) == len(played)
    assert 5 <= median(game.rounds for game in played) <= 10
    assert mean(game.planet_destroyed for game in played) >= 0.85
    assert 0.35 <= mean(game.wins[0] for game in played) <= 0.65
    assert all(0.3 <= mean(wins_of(deck, played)) <= 0.7 for deck in STARTER_DECKS)
