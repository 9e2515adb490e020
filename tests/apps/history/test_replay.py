import re
import subprocess
import sys
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone
from slow_orbit_comet.rules import Comet

from games.apps.history import luck
from games.apps.history.models import Rating
from games.apps.tables import play
from games.apps.tables.frames import frames_of, record_of
from games.apps.tables.log import whole_log
from games.apps.tables.models import Table
from games.core.engine import records
from games.infra.jobs.running import run_all_due
from games.titles.registry import GAMES
from tests.apps.history.games import finish, upload, win
from tests.playing import fresh, move, play_out, seat_view, start, undo


def page(client, table, name="replay", **query):
    return client.get(f"/tables/{table.code}/{name}/", query)


def status(response):
    return re.search(r'id="status".*?<b>(.*?)</b> (.*?)</span>', response.text).groups()


def link(response, name):
    return unescape(re.search(rf'id="{name}".*?href="(.*?)"', response.text)[1])


def fork(client, table, **fields):
    response = client.post(f"/tables/{table.code}/fork/", fields)
    assert response.status_code == 302, response.context["form"].errors
    return Table.objects.get(code=response.url.split("/")[2])


def run_recipe(response):
    recipe, output = (
        unescape(re.search(rf'id="{name}".*?>(.*?)</pre>', response.text, re.S)[1])
        for name in ("recipe", "output")
    )
    printed = subprocess.run([sys.executable, "-I", "-c", recipe], capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == output
    return output.splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_replayed_checked_uploaded_and_played_on(client, ada, ben, game):
    table = play_out(start(ada, ben, game=game), moves=40)
    if table.result is None:
        play.resign(table.code, ben, 1)
    run_all_due()
    table = fresh(table)
    middle = len(frames_of(table)) // 2
    opened = upload(client, page(client, table, "record").content).request["PATH_INFO"]
    for address in (f"/tables/{table.code}/replay/", opened):
        for at, seat in [(0, "all"), (1, 1), (middle, 0), (middle, "all"), (9999, "all")]:
            response = client.get(address, {"at": at, "seat": seat})
            assert response.status_code == 200
            for close_up in re.findall(r'href="([^"]*peek=[^"]*)"', response.text)[:1]:
                assert client.get(unescape(close_up)).status_code == 200
    turns = [
        re.search('data-turns="(.*?)"', client.get(address).text)[1]
        for address in (f"/tables/{table.code}/replay/", opened)
    ]
    assert turns[0] == turns[1]
    assert run_recipe(page(client, table, "fairness"))[0] == table.seed_hash

    client.force_login(ada)
    again = play_out(fork(client, table, at=middle, seat=0, player_1="me"), moves=10)
    if again.result is None:
        play.resign(again.code, ada, 0)
    record = record_of(fresh(again))
    assert records.replay(table.rules, record).result() == record.result
    assert "Replay of" in upload(client, record).text


def test_steps_are_plain_links_by_move_and_by_turn(client, ada, ben):
    table = move(start(ada, ben), 0, "take 1", "take 2", "rest")
    move(table, 1, "take 1", "rest")
    play.resign(table.code, ada, 0)
    response = page(client, table, at=4, seat=1)
    assert status(response) == ("4 / 6", "ben takes 1 ice.")
    assert [link(response, f"step-{name}") for name in ("turn-back", "back", "on", "turn-on")] == [
        f"?at={at}&seat=1" for at in (3, 3, 5, 5)
    ]
    assert link(page(client, table), "step-turn-on") == "?at=3&seat=all"
    assert status(page(client, table, at=6)) == ("6 / 6", "ben wins.")


@pytest.mark.parametrize("at", ["", "-4", "x", "1e3", "²", "9" * 5000])
def test_an_address_that_names_no_position_shows_the_start(client, ada, ben, at):
    assert status(page(client, win(ada, ben), at=at, seat="7"))[1] == "The game begins."


def test_a_seats_view_hides_what_that_seat_could_not_see(client, ada, ben):
    table = win(ada, ben)
    seen = {seat: "ada bets on ben" in page(client, table, at=2, seat=seat).text for seat in (0, 1, "all")}
    assert seen == {0: True, 1: False, "all": True}
    assert status(page(client, table, at=1, seat=1))[1] == "ada moves."


def test_a_move_that_was_taken_back_is_no_position(client, ada, ben):
    table = move(start(ada, ben, options={"ice": "6"}), 0, "take 1")
    undo(table, 0)
    assert status(page(client, finish(table), at=1))[1] == "ada bets on ben."


def test_a_replay_never_plays_a_move_again(client, ada, ben, monkeypatch):
    table = win(ada, ben)
    monkeypatch.setattr(Comet, "play", None)
    monkeypatch.setattr(Comet, "rules_version", 2)
    assert status(page(client, table, at=3))[1] == "ada takes 2 ice."
    fairness = page(client, table, "fairness")
    assert "version 1 of the rules" in fairness.text
    assert run_recipe(fairness) == [table.seed_hash]


@pytest.mark.parametrize("name", ["replay", "fork", "fairness", "record", "ratings"])
def test_a_running_game_gives_nothing_away(client, ada, ben, name):
    table = start(ada, ben)
    client.force_login(ada)
    assert page(client, table, name).status_code == 403


@pytest.mark.parametrize(
    ("name", "for_its_player"), [("replay", 200), ("fork", 403), ("fairness", 403), ("record", 403)]
)
def test_a_sealed_game_opens_at_its_time(client, clock, ada, ben, name, for_its_player):
    table = win(ada, ben, sealed_until=timezone.now() + timedelta(hours=1))
    assert page(client, table, name).status_code == 404
    client.force_login(ada)
    response = page(client, table, name)
    assert response.status_code == for_its_player
    assert table.seed not in response.text
    assert client.post(f"/tables/{table.code}/fork/", {"at": 1, "seat": 0}).status_code == 403
    client.logout()
    clock.shift(timedelta(hours=1))
    assert page(client, table, name).status_code == 200


def test_playing_on_begins_at_the_position_with_fresh_luck_and_counts_for_nothing(client, ada, ben, cleo):
    table = win(ada, ben)
    client.force_login(cleo)
    again = fork(client, table, at=2, seat=0)
    assert (again.names, again.public, again.rated) == (["cleo", "Normal bot"], False, False)
    assert again.seed != table.seed
    assert seat_view(again, 0).view.hauls == [2, 0]
    play_out(again)
    assert cleo.outcomes.get().verdict == "practice"


def test_playing_on_with_a_friend_waits_for_them_and_is_unrated(client, ada, ben):
    table = win(ada, ben)
    client.force_login(ben)
    again = fork(client, table, at=2, seat=1, player_0="open")
    assert again.status == "open"
    client.force_login(ada)
    client.post(f"/tables/{again.code}/join/")
    again = play_out(again)
    assert (again.names, again.rated) == (["ada", "ben"], False)
    assert whole_log(again, None)
    assert Rating.objects.get(user=ada).games == 1


def test_a_visitor_plays_on_as_a_guest(client, ada, ben):
    assert fork(client, win(ada, ben), at=0, seat=1).seated[1].user.is_guest


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"at": 999}, "less than or equal"),
        ({"seat": 2}, "valid choice"),
        ({"player_1": "genius"}, "valid choice"),
        ({}, "The game is over"),
    ],
)
def test_a_fork_that_cannot_be_says_why(client, ada, ben, fields, why):
    table = win(ada, ben)
    response = client.post(
        f"/tables/{table.code}/fork/", {"at": len(frames_of(table)) - 1, "seat": 0, **fields}
    )
    assert response.status_code == 422
    assert why in response.text
    assert Table.objects.count() == 1


def test_the_fairness_page_counts_the_rolls_that_the_game_had(client, ada, ben):
    table = start(ada, ben)
    for turn in range(6):
        move(table, turn % 2, "rest")
    play.resign(table.code, ada, 0)
    rolls = [event.facts["melted"] for frame in frames_of(table) for event in frame.events if event.facts]
    response = page(client, table, "fairness")
    assert response.context["luck"].sources[0].counts == [
        (str(face), rolls.count(face), 2) for face in (1, 2, 3)
    ]
    assert run_recipe(response) == [table.seed_hash, str(rolls)]


def test_a_card_is_expected_by_its_share_of_the_shuffle_that_placed_it():
    chance = luck.TracingChance("seed")
    pile = chance.shuffle("deck", ["ore", "ore", "ore", "gem"])
    drawn = [chance.draw(pile), chance.draw(pile)]
    counts = luck.cards_drawn(Comet(), chance.drawn).counts
    assert counts == [("gem", drawn.count("gem"), 0.5), ("ore", drawn.count("ore"), 1.5)]
