import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from django.db import connection

from accounts.deletion import delete_account
from games.apps.daily import challenges
from games.apps.daily.models import Attempt, Challenge
from games.apps.tables import play
from games.apps.tables.models import Table
from games.titles.registry import GAMES
from tests.playing import play_out, seat_view

MIDNIGHT = datetime(2030, 3, 2, tzinfo=UTC)


def begin(user):
    return challenges.begin(challenges.todays_challenge(), user)


def finish(user, score):
    play_out(begin(user)).seats.update(score=score)


def board(challenge):
    return [(row.place, row.user.username, row.score) for row in challenges.leaderboard(challenge)]


def test_everyone_gets_the_same_deal_and_tomorrow_another(ada, ben, clock):
    first, second = begin(ada), begin(ben)
    assert first != second
    assert seat_view(first, 0).view == seat_view(second, 0).view
    assert (first.seed, first.size, first.sealed_until, first.public) == (second.seed, 1, MIDNIGHT, False)
    clock.move_to(MIDNIGHT)
    assert begin(ada).seed != first.seed


def test_the_days_take_the_rotating_values_in_turn(clock):
    [option] = [option for option in challenges.todays_challenge().board.game.options if option.rotates]
    dealt = []
    for _ in range(2 * len(option.values)):
        dealt.append(challenges.todays_challenge().options[option.name])
        clock.shift(timedelta(days=1))
    assert set(dealt) == set(option.values)
    assert dealt == 2 * dealt[: len(option.values)]


def test_a_day_that_was_shown_keeps_its_adventure_when_more_arrive(client, clock, monkeypatch, ada, ben):
    adventure, *others = GAMES["moon"].options
    while challenges.today().toordinal() % len(adventure.values) == 0:
        clock.shift(timedelta(days=1))
    with monkeypatch.context() as earlier:
        only_first = replace(adventure, values={"1": adventure.values["1"]})
        earlier.setattr(GAMES["moon"], "options", (only_first, *others))
        client.get("/daily/")
        first = begin(ada)
    assert begin(ben).options == first.options
    assert first.options["adventure"] == "1"
    assert adventure.values["1"] in client.get("/daily/").text


def test_the_day_is_utcs_wherever_one_lives(client, make_user):
    client.force_login(make_user("kiri", time_zone="Pacific/Auckland"))
    assert "Friday 1 March 2030" in client.get("/daily/").text


def test_only_an_account_gets_a_try_and_only_one(client, ada, make_user):
    assert "/accounts/login/" in client.post("/daily/begin/").url
    client.force_login(make_user("CalmComet7", is_guest=True))
    assert "/accounts/signup/" in client.post("/daily/begin/").url
    client.force_login(ada)
    url = client.post("/daily/begin/").url
    play.resign(Table.objects.get().code, ada, 0)
    assert client.post("/daily/begin/").url == url == Table.objects.get().get_absolute_url()


@pytest.mark.django_db(transaction=True)
def test_clicks_in_the_same_instant_make_one_table(ada):
    together = Barrier(4)

    def click(_):
        together.wait()
        try:
            return begin(ada).code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(click, range(4))) == {Table.objects.get().code}


def test_equal_scores_share_a_place(client, comet_alone, ada, ben, cleo, make_user):
    for user, score in [(ada, 0), (ben, 9), (cleo, 9), (make_user("dev"), -2)]:
        finish(user, score)
    assert board(challenges.todays_challenge()) == [
        (1, "ben", 9),
        (1, "cleo", 9),
        (3, "ada", 0),
        (4, "dev", -2),
    ]
    client.force_login(ada)
    assert "You scored <b>0</b>, and are <b>3rd</b> of 4." in client.get("/daily/").text


def test_only_a_try_played_out_before_midnight_counts(client, comet_alone, ada, ben, cleo, clock):
    challenge, in_time, late = challenges.todays_challenge(), begin(ada), begin(ben)
    play.resign(begin(cleo).code, cleo, 0)
    clock.move_to(MIDNIGHT - timedelta(seconds=1))
    score = play_out(in_time).result["scores"][0]
    clock.move_to(MIDNIGHT)
    assert play_out(late).result["ending"] == "played"

    assert board(challenge) == [(1, "ada", score)]
    client.force_login(ben)
    assert "does not count" in client.get("/daily/2030-03-01/").text


def test_an_earlier_day_is_linked_and_links_its_games(client, comet_alone, ada, clock):
    table = play_out(begin(ada))
    clock.move_to(MIDNIGHT)
    [link] = re.findall(r'href="(/daily/[\d-]+/)"', client.get("/daily/").text)
    assert link == table.event_url
    assert table.get_absolute_url() in client.get(link).text
    assert client.get(table.get_absolute_url()).status_code == 200


def test_a_deleted_account_leaves_the_leaderboard(comet_alone, ada, ben):
    finish(ada, 9), finish(ben, 5)
    delete_account(ada)
    assert board(challenges.todays_challenge()) == [(1, "ben", 5)]


@pytest.mark.parametrize("day", ["2030-03-02", "2030-02-30", "tomorrow"])
def test_no_other_day_is_dealt_by_asking(client, day):
    assert client.get(f"/daily/{day}/").status_code == 404
    assert not Challenge.objects.exists()


def test_a_site_with_no_solo_game_has_no_challenge(client, settings, ada):
    settings.GAMES_OFF = [slug for slug, game in GAMES.items() if 1 in game.seat_counts]
    client.force_login(ada)
    assert "There is none" in client.get("/daily/").text
    assert client.post("/daily/begin/").status_code == 404
    assert not Attempt.objects.exists()
