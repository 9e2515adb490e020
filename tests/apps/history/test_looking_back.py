"""Stepping through a running game shows what the viewer has seen, and nothing else."""

import html
import re

import pytest

from games.apps.tables import seen
from games.infra.jobs.running import run_all_due
from tests.playing import fresh, move, play_out, seat_view, start, undo


def position(client, address):
    """The index of the step shown, the last one's, and the words for it."""
    at, last, words = re.search(
        r'id="status"[^>]*><b>(\d+) / (\d+)</b> ([^<]*)', client.get(address).text
    ).groups()
    return int(at), int(last), html.unescape(words)


def links_in(page, pattern):
    return [(html.unescape(text), html.unescape(url)) for text, url in re.findall(pattern, page)]


def test_a_private_move_is_a_step_only_for_its_seat(client, ada, ben):
    table = move(start(ada, ben), 0, "take 1", "bet 1", "take 2")
    address = f"/tables/{table.code}/look-back/"
    assert position(client, address) == (2, 2, "ada takes 2 ice.")
    client.force_login(ben)
    for asked in ("?at=2", "?at=2&seat=0", "?at=2&seat=all", "?at=99"):
        assert position(client, address + asked) == (2, 2, "ada takes 2 ice.")
        assert "bets" not in client.get(address + asked).text
    client.force_login(ada)
    assert position(client, f"{address}?at=2") == (2, 3, "ada bets on ben.")


def test_a_move_that_was_taken_back_is_no_step(client, ada, ben):
    table = move(start(ada, ben), 0, "take 1", "take 2")
    address = f"/tables/{table.code}/look-back/"
    assert position(client, address)[1] == 2
    undo(table, 0)
    assert position(client, address) == (1, 1, "ada takes 1 ice.")


def test_the_last_step_is_the_board_now_when_undo_crosses_a_rivals_move(ada, ben):
    table = start(ada, ben, game="moon")
    move(table, 0, seat_view(table, 0).moves[0])
    while offered := seat_view(table, 1).moves:
        move(table, 1, offered[0])
    table = undo(table, 0)
    for viewer in (0, 1, None):
        steps = seen.steps_seen(table, viewer)
        assert seen.view_at(table, viewer, steps[-1]) == seat_view(table, viewer).view
    assert len(seen.steps_seen(table, None)) == 2, "a spectator has seen only that ben confirmed"


def test_every_log_line_leads_to_its_step_even_after_more_moves(client, ada, ben, monkeypatch):
    monkeypatch.setattr("games.apps.tables.snapshot.RECENT_EVENTS", 5)
    table = move(start(ada, ben), 0, "bet 0", "take 1", "take 2", "rest")
    move(table, 1, "take 2", "bet 1", "rest")
    move(table, 0, "take 1", "take 2")
    client.force_login(ben)
    page = client.get(table.get_absolute_url()).text
    latest = links_in(page, r'<span>([^<]+)</span><a class="log-link" href="([^"]+)"')
    whole = links_in(client.get(f"/tables/{table.code}/log/").text, r'<li><a href="([^"]+)">([^<]+)</a>')
    move(table, 0, "rest")

    assert [position(client, url)[::2] for _, url in latest[:5]] == [
        (8 - back, text) for back, (text, _) in enumerate(latest[:5])
    ]
    assert [position(client, url)[::2] for url, _ in whole] == [
        (at, text) for at, (_, text) in enumerate(whole, 1)
    ]
    assert len(whole) == 8


def test_watching_starts_where_my_turn_ended(client, ada, ben):
    table = move(start(ada, ben), 0, "take 1", "rest")
    move(table, 1, "take 2", "take 1", "rest")
    assert position(client, f"/tables/{table.code}/look-back/?watch=1")[:2] == (2, 5)
    client.force_login(ada)
    address = re.search(r'id="watch"[^>]* href="([^"]+)"', client.get(table.get_absolute_url()).text)[1]
    assert position(client, html.unescape(address))[:2] == (2, 5)


def test_a_tab_that_outlives_its_game_still_steps(client, ada, ben):
    table = play_out(move(start(ada, ben, options={"ice": "6"}), 0, "take 1"))
    assert not fresh(table).moves.exists()
    assert position(client, f"/tables/{table.code}/look-back/?at=1")[2] == "ada takes 1 ice."


@pytest.mark.parametrize("query", ["event=x", "event=²", "event=" + "9" * 5000, "at=-4", "seat=7", "watch="])
def test_any_address_gives_a_position(client, ada, ben, query):
    assert position(client, f"/tables/{start(ada, ben).code}/look-back/?{query}") == (
        0,
        0,
        "The game begins.",
    )


def test_moves_revealed_together_are_watched_one_by_one_on_their_own_sheets(client, ada, ben):
    table = start(ada, ben, "easy", game="moon")
    run_all_due()
    for number in (0, 1):
        while (now := seat_view(table, number)).moves and now.view.public.round == 1:
            move(table, number, now.moves[0])
    client.force_login(ada)
    page = client.get(table.get_absolute_url()).text
    lines = links_in(page, r'<span>([^<]+)</span><a class="log-link" href="([^"]+)"')
    for number, name in enumerate(table.names):
        text, url = next((text, url) for text, url in reversed(lines) if f"{name} writes" in text)
        assert position(client, url)[2].startswith(text)
        small_sheets = set(re.findall(r'id="moon-rival(\d)"', client.get(url).text))
        assert small_sheets == {"0", "1", "2"} - {str(number)}
