from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.apps.history.replays import from_table
from games.apps.tables import play, seating
from games.apps.tables.models import Seat
from games.infra.jobs.running import run_all_due
from games.titles.planetoria.rules.sets import NEWEST
from tests.apps.api.conftest import Caller
from tests.playing import draw_table, fresh, play_out, seat_view, start


def test_after_a_resignation_each_player_sees_the_others_cards(ada, ben):
    table = start(ada, ben, game="planetoria")
    assert seat_view(table, 1).view.enemy.secrets is None
    play.resign(table.code, ada, 0)
    view = seat_view(table, 1).view
    assert (view.seat, view.enemy.secrets) == (1, seat_view(table, 0).view.own.secrets)
    assert 'id="pl-stack-0-picket"' in (page := draw_table(fresh(table), ben))
    life = NEWEST["halcyon"].life
    assert f"<b>{life}/{life}</b>" in page, "the result shows a planet's life, not the stored 0"


def test_who_starts_is_drawn_only_once_both_decks_are_fixed(ada, ben, as_user):
    starters = set()
    for _ in range(12):
        table = seating.open_table(ada, "planetoria", 2, kit="Skarn Raid")
        Seat.objects.filter(table=table).update(number=0)
        room = as_user(ben).get(table.get_absolute_url()).text
        assert "drawn by lot as the game starts" in room
        assert "seat-0" not in room
        seating.join(table.code, ben, "Veyl Shadows")
        first = fresh(table).seated[0].user
        assert seat_view(table, 0).view.own.planet.cards == ("cinder" if first == ada else "umbra",)
        starters.add(first)
    assert starters == {ada, ben}


def test_the_api_names_no_seat_until_the_start_and_plays_the_newest_set(ada, ben):
    opened = Caller(ada).post("tables", game="planetoria", seats=2).json()
    assert opened["seat"] is None
    joined = Caller(ben).post(f"tables/{opened['code']}/join", b"").json()
    assert (joined["seat"], joined["view"]["card_set"]) == (joined["view"]["seat"], "2")
    assert Caller(ada).get(f"tables/{opened['code']}").json()["seat"] == 1 - joined["seat"]


@pytest.mark.parametrize("options", [{"cards": "1"}, {"cards": "2"}, {"beginner": "yes"}])
def test_profiles_and_charts_show_life_left_and_stored_scores_stay(ada, ben, client, options):
    table = play_out(start(ada, ben, game="planetoria", options=options), bot="easy")
    run_all_due()
    planets = [side.planet for side in seat_view(table, 0).view.sides]
    assert table.result["scores"] == [planet.life - planet.max_life for planet in planets]
    for user, planet in zip((ada, ben), planets, strict=True):
        page = client.get(f"/players/{user.username}/")
        assert f"Life left</span> <b>{planet.life}</b>" in page.text
        assert page.context["careers"][0].mean_score == page.context["careers"][0].best_score == planet.life
        assert user.outcomes.get().score == planet.life - planet.max_life
    assert from_table(table).score_offsets() == [planet.max_life for planet in planets]
    assert "Life left" in client.get(f"/tables/{table.code}/replay/").text


def test_a_game_counted_before_offsets_gets_its_own_in_the_rebuild_after_upgrading(ada, ben):
    table = start(ada, ben, game="planetoria", options={"cards": "1"})
    play.resign(table.code, ben, 1)
    run_all_due()
    ada.outcomes.update(score_offset=0)
    ada.tallies.update(total_score=0, best_score=0)
    migration = import_module("games.apps.history.migrations.0005_score_offset")
    migration.schedule_rebuild(apps, SimpleNamespace(connection=connection))
    run_all_due()
    assert ada.outcomes.get().shown_score == ada.tallies.get().best_score == 18
