import json
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from games.apps.coach import reviews
from games.apps.coach.judging import Judgement
from games.apps.coach.models import Review
from games.apps.tables import frames, play
from games.apps.tables.models import Table
from games.infra.jobs.running import run_all_due
from games.infra.messages import Verbatim
from games.titles.registry import GAMES
from tests.playing import fresh, move, play_out, seat_view, start

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _as_ada_with_a_quick_coach(client, ada, monkeypatch):
    client.force_login(ada)
    monkeypatch.setattr(reviews, "GAME_STEPS", 2_000)


def test_a_hint_is_the_strong_move(client, ada):
    table = start(ada, "easy")
    assert "Hint: Take 2 ice" in client.post(f"/tables/{table.code}/hint/", follow=True).text
    answer = client.post(f"/tables/{table.code}/hint/", headers=HTMX)
    assert json.loads(answer["HX-Trigger"]) == {"board:hint": {"move": "take 2", "text": "Hint: Take 2 ice"}}
    assert seat_view(table, 0).view.ice == 30


def test_a_game_with_a_hint_says_so_and_sets_no_best_score(client, ada):
    table = start(ada, "easy")
    assert client.get(f"/tables/{table.code}/hint/").status_code == 405, "a fetched link must cost nothing"
    assert "no longer counts" in client.post(f"/tables/{table.code}/hint/", headers=HTMX)["HX-Trigger"]
    play_out(table)
    run_all_due()
    [career] = client.get("/players/ada/").context["careers"]
    assert (career.games, career.best_score) == (1, None)


def test_no_hint_against_people_or_when_something_is_at_stake(client, ada, ben):
    tomorrow = timezone.now() + timedelta(days=1)
    for table in (
        start(ada, ben),
        start(ada, ben, "easy"),
        start(ben, "easy"),
        start(ada, "easy", sealed_until=tomorrow),
        start(ada, "easy", event=Verbatim("A league")),
    ):
        assert client.post(f"/tables/{table.code}/hint/", headers=HTMX).status_code == 403
        assert not table.seats.filter(hinted=True).exists()
        assert 'id="hint"' not in client.get(table.get_absolute_url()).text


def test_a_review_finds_the_wasted_turn_and_plays_on_from_it(client, ada, ben):
    table = start(ada, ben)
    move(table, 0, "take 2", "take 2", "rest")
    move(table, 1, "take 2", "take 2", "rest")
    move(table, 0, "rest")
    table = play_out(table, "easy")
    address = f"/tables/{table.code}/review/"

    assert "<progress" in client.post(address, follow=True).text
    run_all_due()
    page = client.get(address)

    worst = page.context["mistakes"][0][0]
    assert (worst.turn, worst.played, worst.better[:2]) == (2, ["Rest"], ["Take 2 ice", "Take 2 ice"])
    assert Review.objects.get().chances[-1] == [float(place == 1) for place in table.result["places"]]
    client.post(f"/tables/{table.code}/fork/", {"at": worst.at, "seat": 0})
    again = Table.objects.latest("pk")
    assert frames.frames_of(again)[0].position(again.rules).hauls == [4, 4]
    assert seat_view(again, 0).moves


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_reviewed(client, ada, ben, game, caplog):
    table = play_out(start(ada, ben, game=game), moves=30)
    if table.result is None:
        play.resign(table.code, ada, 0)
    client.post(f"/tables/{table.code}/review/")
    run_all_due()
    assert "Your costliest turns" in client.get(f"/tables/{table.code}/review/").text
    assert not caplog.records


def test_a_solo_review_names_the_boards_rounds_and_both_lines(client, ada):
    table = play_out(start(ada, game="moon"))
    turn = next(at for at, frame in enumerate(frames.frames_of(table)) if frame.ends_turn and at > 9)
    judgement = {"cost": 0.5, "entry": turn, "played": ["Rest"] * 8, "better": ["Work"]}
    Review.objects.create(seat=table.seated[0], turns=1, chances=[[0.5], [0.0]], judgements=[judgement])
    page = client.get(f"/tables/{table.code}/review/").text
    assert f"<h3>Round {frames.frames_of(table)[turn].position(table.rules).public.round}</h3>" in page
    assert "ASTRA: from 50% to 100%" in page
    assert "At most the first eight moves" in page


def test_a_game_resigned_before_any_move_has_an_empty_review(client, ada, ben):
    table = start(ada, ben)
    play.resign(table.code, ada, 0)
    client.post(f"/tables/{table.code}/review/")
    run_all_due()
    assert "No turn of yours" in client.get(f"/tables/{table.code}/review/").text


def test_no_review_of_a_running_sealed_or_foreign_game(client, ada, ben, cleo):
    sealed = play_out(start(ada, "easy", sealed_until=timezone.now() + timedelta(days=1)))
    for table in (start(ada, ben), sealed, play_out(start(ben, cleo))):
        assert client.post(f"/tables/{table.code}/review/").status_code == 403
    assert not Review.objects.exists()


def test_no_review_under_other_rules(client, ada, ben):
    table = play_out(start(ada, ben))
    Table.objects.update(rules_version=0)
    assert "older rules" in client.post(f"/tables/{fresh(table).code}/review/", follow=True).text


def test_a_review_that_new_rules_overtake_is_dropped(client, ada, ben):
    table = start(ada, ben)
    play.resign(table.code, ada, 0)
    client.post(f"/tables/{table.code}/review/")
    Table.objects.update(rules_version=0)
    run_all_due()
    assert not Review.objects.exists()


@pytest.fixture
def reviewed(client, ada, ben):
    """The address of a review of a few moves on the Moon, whose labels have their German."""
    table = play_out(start(ada, ben, game="moon", seed="5" * 64), moves=4)
    play.resign(table.code, ada, 0)
    played = [frame.entry for frame in frames.frames_of(fresh(table)) if frame.entry]
    entry = next(index for index, one in enumerate(played) if one.seat == 0)
    judgement = Judgement(0.5, entry, [entry], [played[entry].move])
    Review.objects.create(seat=table.seated[0], turns=1, judgements=[msgspec.to_builtins(judgement)])
    return f"/tables/{table.code}/review/"


def costliest_turn(client, address, language):
    return client.get(address, headers={"Accept-Language": language}).context["mistakes"][0][0]


def test_one_stored_review_reads_in_each_language(client, reviewed):
    english, german = (costliest_turn(client, reviewed, language) for language in ("en", "de"))
    assert english.played == english.better != german.better == german.played


def test_a_move_that_the_rules_have_lost_is_shown_as_it_was_stored(client, reviewed):
    review = Review.objects.get()
    review.judgements[0]["better_moves"] = ["fly 7"]
    review.save()
    assert costliest_turn(client, reviewed, "de").better == ["fly 7"]


def test_a_review_stored_in_english_is_judged_again_for_a_german_reader(client, ada, ben):
    table = start(ada, ben)
    move(table, 0, "rest")
    play.resign(table.code, ada, 0)
    address = f"/tables/{table.code}/review/"
    worded = {"cost": 0.5, "played": ["Old words"], "better": ["Better words"]}
    Review.objects.create(seat=table.seated[0], turns=1, judgements=[worded])
    assert costliest_turn(client, address, "en").played == ["Old words"]

    assert "geht deine Züge durch" in client.get(address, headers={"Accept-Language": "de"}).text
    run_all_due()
    (judgement,) = Review.objects.get().judgements
    assert judgement.keys() == {"cost", "played_entries", "better_moves"}
    assert judgement["better_moves"][0] == "take 2"
    assert "Deine teuersten Züge" in client.get(address, headers={"Accept-Language": "de"}).text
