"""The table's pages, as a browser asks for them."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Block
from games.apps.tables import chat
from games.apps.tables.clocks import PRESETS
from games.apps.tables.models import Table
from games.titles.registry import BOARDS
from tests.playing import fresh, move, play_out, seat_view, start

HTMX = {"HX-Request": "true"}


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def table(ada, ben):
    return start(ada, ben)


def post(client, table, path="moves/", headers=HTMX, **fields):
    return client.post(f"/tables/{table.code}/{path}", fields, headers=headers)


def test_the_table_leads_to_the_rules_and_marks_what_is_news(table, ben):
    page = client_of(ben).get(table.get_absolute_url()).text
    assert '<a href="/rules/comet/?variant=' in page
    assert "Since your last turn" not in page
    move(table, 0, "take 2", "rest")
    assert "Since your last turn" in client_of(ben).get(table.get_absolute_url()).text


def test_with_a_clock_too_the_scores_say_which_player_i_am(ada, ben, cleo):
    table = start(ada, ben, clock=PRESETS["slow"])
    for user, mine in [(ada, ["ada"]), (ben, ["ben"]), (cleo, [])]:
        assert re.findall(r">You</b> (\w+)", client_of(user).get(table.get_absolute_url()).text) == mine


@pytest.mark.parametrize(("scores", "headline"), [([4, 4], "ben wins on a tie-break"), ([3, 4], "ben wins")])
def test_the_headline_says_if_a_tie_break_decided(table, ada, scores, headline):
    table = play_out(table)
    Table.objects.update(result={"scores": scores, "places": [2, 1], "ending": "played"})
    assert f">{headline}</h2>" in client_of(ada).get(table.get_absolute_url()).text


def test_a_move_is_answered_with_the_new_board(table, ada):
    answer = post(client_of(ada), table, seat=0, version=0, move="take 2")
    assert answer.status_code == 200
    assert "28 ice" in answer.text
    assert "<html" not in answer.text


@pytest.mark.parametrize(
    ("fields", "status", "why"),
    [
        ({"version": 5}, 409, "moved on"),
        ({"move": "<script>"}, 422, "not a move here"),
        ({"move": "take\x00"}, 422, "not a move"),
        ({"version": "x"}, 422, "not a move"),
        ({"seat": 1}, 403, "not yours"),
        ({"undo": "1"}, 422, "nothing"),
    ],
)
def test_a_refusal_says_why_and_shows_the_board(table, ada, fields, status, why):
    answer = post(client_of(ada), table, **{"seat": 0, "version": 0, "move": "take 2", **fields})
    assert answer.status_code == status
    assert why in json.loads(answer["HX-Trigger"])["refused"]["why"]
    assert "30 ice" in answer.text


def test_a_move_after_signing_out(table, client):
    answer = post(client, table, seat=0, version=0, move="take 2")
    assert (answer.status_code, seat_view(table, 0).view.ice) == (403, 30)
    assert "signed out" in answer["HX-Trigger"]


def test_too_many_moves_a_second(table, ada, settings, clock):
    settings.MOVES_PER_SECOND = 1
    answers = [post(client_of(ada), table, seat=0, version=version, move="take 1") for version in (0, 1)]
    assert [answer.status_code for answer in answers] == [200, 429]


def test_without_javascript_a_refusal_shows_on_the_page(table, ada):
    page = client_of(ada).post(
        f"/tables/{table.code}/moves/", {"seat": 0, "version": 9, "move": "rest"}, follow=True
    )
    assert "moved on" in page.text


def test_naming_a_seat_gives_no_view_of_it(table, ben, client):
    move(table, 0, "bet 1")
    for visitor in (client, client_of(ben)):
        for path in ("", "log/"):
            page = visitor.get(f"/tables/{table.code}/{path}?seat=0")
            assert page.status_code == 200
            assert "bet on" not in page.text
            assert "bets on" not in page.text
            assert table.seed not in page.text


def test_a_sealed_table_is_its_players_alone_until_its_time(ada, client, clock):
    table = start(ada, "easy", sealed_until=timezone.now() + timedelta(hours=1))
    assert client.get(table.get_absolute_url()).status_code == 404
    assert client_of(ada).get(table.get_absolute_url()).status_code == 200
    clock.shift(timedelta(hours=1))
    assert client.get(table.get_absolute_url()).status_code == 200


def test_resigning_asks_first(table, ada):
    assert "Resign as ada?" in client_of(ada).get(f"/tables/{table.code}/resign/").text
    assert fresh(table).result is None
    post(client_of(ada), table, "resign/", headers={})
    assert "ben wins" in client_of(ada).get(table.get_absolute_url()).text


@pytest.mark.parametrize("game", BOARDS)
def test_every_game_is_drawn_for_players_and_spectators(game, ada, ben, client):
    table = start(ada, ben, game=game)
    assert client.get(f"/tables/new/?game={game}").status_code == 200
    for moves in (0, 25, 20_000):
        table = play_out(table, moves=moves)
        for visitor in (client, client_of(ada)):
            page = visitor.get(table.get_absolute_url()).text
            assert 'id="board"' in page
            assert ('id="result"' in page) == (table.result is not None)
            assert " style=" not in page


def test_chat_stays_text_and_among_the_players(table, ada, ben, cleo):
    post(client_of(ada), table, "chat/", text='=1+1 <img src=x>\r\n"hi"')
    page = client_of(ben).get(table.get_absolute_url()).text
    assert "=1+1 &lt;img src=x&gt;<br>&quot;hi&quot;" in page
    assert "1 new in chat" in page
    assert "=1+1" not in client_of(cleo).get(table.get_absolute_url()).text
    assert post(client_of(cleo), table, "chat/", text="hello").status_code == 403


def test_unread_marks(table, ada, ben):
    def unread(user):
        return user.seats.annotate(unread=chat.has_unread(user)).get().unread

    chat.say(table, ada, "hello")
    assert (unread(ada), unread(ben)) == (False, True)
    post(client_of(ben), table, f"chat/{table.chat.get().pk}/read/")
    assert not unread(ben)
    Block.objects.create(by=ben, whom=ada)
    chat.say(table, ada, "hello?")
    assert not unread(ben)
    assert chat.lines_for(table, ben) == []


@pytest.mark.parametrize(("path", "field", "limit"), [("chat/", "text", 1_000), ("note/", "note", 10_000)])
def test_text_past_its_limit_is_refused_and_handed_back(table, ada, path, field, limit):
    text = "a\r\n" + "b" * (limit - 2)
    assert post(client_of(ada), table, path, **{field: text}).status_code == 200
    refusal = post(client_of(ada), table, path, headers={}, **{field: text + "c"})
    assert refusal.status_code == 422
    assert f"at most {limit:,} characters" in refusal.text
    assert text + "c" in refusal.text


def test_chat_is_rate_limited(table, ada, clock):
    client = client_of(ada)
    assert [post(client, table, "chat/", text="hi").status_code for _ in range(21)] == [200] * 20 + [429]


def test_a_note_is_private(table, ada, ben):
    post(client_of(ada), table, "note/", note="go for the ice")
    assert "go for the ice" in client_of(ada).get(table.get_absolute_url()).text
    assert "go for the ice" not in client_of(ben).get(table.get_absolute_url()).text


def test_the_host_removes_a_chat_line(table, ada, capsys):
    chat.say(table, ada, "rude")
    chat.say(table, ada, "kind")
    call_command("remove_chat", table.code, str(table.chat.first().pk))
    assert [line.text for line in table.chat.all()] == ["kind"]
    assert "ada: 'kind'" in capsys.readouterr().out


def test_booking_a_holiday_by_the_form(ada, clock):
    today = timezone.localdate()
    page = client_of(ada).post("/settings/holidays/", {"first": today, "last": today}, follow=True)
    assert "29 of 30 days" in page.text
