from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from django.apps import apps
from django.db import connection

from games.apps.tables import frames
from games.apps.tables.models import Table as StoredTable
from games.apps.tables.snapshot import Snapshot
from games.core.engine import records
from games.core.engine.match import Entry
from games.titles.moon.rules import GAME, steps
from games.titles.moon.rules.adventures.launch import ROCKETS
from games.titles.moon.rules.components import SOLO_ROUNDS
from games.titles.registry import BOARDS
from tests import playing
from tests.titles.moon.positions import P, Q, Table
from tests.titles.moon.test_launch import prepare, rocket

BOARD = BOARDS["moon"]
FULL_FLOOR = "1 2 3 4 5 6 7 8 9 10"  # It meets mission B1, as five open errors meet C2.


def bar(table, seat=P):
    view = GAME.view(table.state, seat)
    return " ".join([BOARD.prompt(view), *(BOARD.label(view, move, []) for move in table.moves(seat))])


def test_in_the_last_round_a_met_mission_is_claimed_without_asking():
    table = prepare(rocket(missions="A1 B1 C1"), F7=FULL_FLOOR)
    prepare(table, Q, errors=8).offer("6 water").finish()
    assert table.standing().over
    assert [*table.sheet().missions] == ["B1"]
    assert any("claims mission B" in BOARD.describe(event, ["Al", "Bo"]) for event in table.events)


def test_so_it_is_in_a_solo_games_last_round():
    table = prepare(Table(1, seats=1, missions="A1 B1 C1"), F7=FULL_FLOOR).offer("6 water")
    table.public.round, table.draft().gift = SOLO_ROUNDS, 0
    table.finish()
    assert table.standing().over
    assert [*table.sheet().missions] == ["B1"]


def test_the_claims_are_made_in_the_order_that_pays_most():
    table = prepare(rocket(missions="A1 B1 C2"), rockets=31, errors=5, F7=FULL_FLOOR)
    prepare(table, Q, errors=8).offer("6 water").finish()
    assert [*table.sheet().missions] == ["C2", "B1"]  # B1's rockets would cross off an error that C2 needs.


def test_a_mission_left_for_later_is_claimed_if_a_rivals_claim_ends_the_game():
    table = prepare(prepare(rocket(missions="A1 B1 C2"), F7=FULL_FLOOR), Q, F7=FULL_FLOOR)
    table.sheet(Q).missions.update(A1=3, C2=3)
    table.offer("6 water").finish()
    assert "Leave it for later" in bar(table)
    table.play(P, "confirm")
    table.play(Q, "claim B1", "confirm")
    assert table.standing().over
    assert table.sheet().missions["B1"] == table.sheet(Q).missions["B1"]


def test_who_ends_the_game_with_one_claim_is_not_offered_a_later_round_for_another():
    table = prepare(
        rocket(missions="A2 B1 C1"), F4="1 2 3 4 5", F5="1 2 3 4 5", F6="1 2 3 4 5 6", F7=FULL_FLOOR
    )
    ROCKETS.mark(table.sheet(), ROCKETS.left(table.sheet()) - 1)
    table.offer("6 water").finish()
    table.play(P, "claim A2")
    assert table.moves() == ["confirm", "claim B1"]
    assert "later" not in bar(table)
    table.play(P, "confirm")
    assert [*table.sheet().missions] == ["A2", "B1"]


# A game under version 1 of the rules whose last round has claims to make.
OLD = records.read((Path(__file__).parents[2] / "records" / "moon-last-claims-by-hand.json").read_bytes())


def stored_before_the_upgrade(users, entries):
    """A running table at this point of the old game, whose position does not say what its rules are."""
    table = playing.start(*users, game="moon", options=OLD.options, seed=OLD.seed)
    StoredTable.objects.update(rules_version=1)

    def edit(change):
        snapshot = msgspec.json.decode(playing.fresh(table).snapshot)
        change(snapshot["state"]["public"])
        StoredTable.objects.update(snapshot=msgspec.json.encode(snapshot))

    edit(lambda public: public.update(claims_by_hand=True))
    for entry in entries:
        playing.move(table, entry.seat, entry.move)
    edit(lambda public: public.pop("claims_by_hand"))
    return table


def last_claims_begin():
    match = records.begin(GAME, OLD)
    for number, _ in enumerate(records.steps(match, OLD), 1):
        if match.state.public.phase == "claim" and steps.is_last_round(match.state.public):
            return number
    raise AssertionError("The record has no claim in its last round.")


@pytest.mark.parametrize(
    ("moves_before", "rules"), [(1, 2), (0, 1)], ids=["before its claims", "in its claims"]
)
def test_a_game_that_runs_through_the_upgrade_ends_and_replays(ada, ben, settings, moves_before, rules):
    settings.MOVES_PER_SECOND = 10_000
    table = stored_before_the_upgrade([ada, ben], OLD.entries[: last_claims_begin() - moves_before])
    migration = import_module("games.apps.history.migrations.0003_moon_rules_2")
    migration.move_to_new_rules(apps, SimpleNamespace(connection=connection))

    while not (table := playing.fresh(table)).result:
        match = Snapshot.from_table(table).match(table)
        view = GAME.view(match.state, match.to_move[0])
        assert "later" not in BOARD.prompt(view) + BOARD.label(view, "confirm", [])
        playing.move(table, match.to_move[0], "confirm")
    record = frames.record_of(table)
    assert record.rules == rules
    assert record.entries[-1] == Entry(seat=record.entries[-1].seat, move="confirm")
    assert records.replay(GAME, record).result() == record.result
