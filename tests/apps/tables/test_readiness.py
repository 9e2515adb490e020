"""A live game starts only when its players are there."""

import pytest
from django.utils import timezone

from accounts import tokens
from games.apps.notices.models import Kind
from games.apps.tables import seating
from games.apps.tables.clocks import DAY, MINUTE, PRESETS
from games.apps.tables.exceptions import Refused
from games.apps.tables.models import Table
from games.infra.messages import Verbatim
from tests.playing import fresh, start, told

LIVE = PRESETS["live"]


@pytest.fixture
def table(wait, ada, ben):
    """It waited for days, and ben has just filled it."""
    table = seating.open_table(ada, "comet", 2, clock=LIVE)
    wait(3 * DAY)
    return seating.join(table.code, ben)


def seated(table):
    return sorted(seat.name for seat in fresh(table).seated)


def test_the_clock_starts_with_the_last_answer(table, wait, ada, as_user):
    wait(MINUTE)
    assert fresh(table).status == "open"
    as_user(ada).post(f"/tables/{table.code}/ready/")
    assert fresh(table).seated[0].deadline == timezone.now() + LIVE.bank
    assert told(ada) == []


def test_the_call_is_a_notice_and_stands_on_every_page(table, ada, ben, as_user):
    assert [(notice.kind, notice.deadline) for notice in ada.notices.all()] == [(Kind.READY, table.ready_by)]
    elsewhere = start(ada, "easy")
    for path in (
        "/",
        "/rules/",
        "/settings/",
        "/tables/calls/",
        f"/tables/{elsewhere.code}/",
        f"/tables/{table.code}/",
    ):
        assert as_user(ada).get(path).text.count("I am ready") == 1, path
        assert "I am ready" not in as_user(ben).get(path).text


def test_who_does_not_answer_loses_the_seat_and_no_game(table, wait, ada, ben, as_user):
    wait(DAY)
    assert (fresh(table).status, seated(table), fresh(table).host) == ("open", ["ben"], ben)
    assert told(ada) == ["You did not say that you were ready, so your seat at Comet with ben is free again."]
    assert not ada.ratings.exists()
    late = as_user(ada).post(f"/tables/{table.code}/ready/", follow=True)
    assert "You no longer have a seat" in late.text


def test_an_answer_is_forgotten_when_a_seat_is_free_again(wait, ada, ben, cleo):
    table = seating.open_table(ada, "comet", 3, clock=LIVE)
    seating.join(table.code, ben)
    seating.join(table.code, cleo)
    seating.say_ready(table.code, ada)
    seating.leave(table.code, ben)
    assert told(ben) == []
    wait(DAY)
    assert seated(table) == ["ada", "cleo"]
    seating.join(table.code, ben)
    seating.say_ready(table.code, cleo)
    assert fresh(table).status == "open"
    seating.say_ready(table.code, ada)
    assert fresh(table).status == "playing"


def test_a_full_table_takes_nobody_else(table, ada, cleo):
    for act in (lambda: seating.join(table.code, cleo), lambda: seating.add_bot(table.code, ada, "easy")):
        with pytest.raises(Refused, match="seat"):
            act()
    assert seated(table) == ["ada", "ben"]


def test_a_host_who_seats_the_last_bot_is_ready(wait, ada):
    table = seating.open_table(ada, "comet", 2, clock=LIVE)
    seating.add_bot(table.code, ada, "easy")
    assert fresh(table).status == "playing"


def test_a_seat_taken_through_the_api_is_always_ready(wait, ada, ben, cleo, client):
    table = seating.open_table(ada, "comet", 3, clock=LIVE)
    client.post(
        f"/api/v1/tables/{table.code}/join",
        content_type="application/json",
        headers={"Authorization": f"Bearer {tokens.issue(ben, 'Bot')}"},
    )
    seating.join(table.code, cleo)
    seating.say_ready(table.code, ada)
    assert fresh(table).status == "playing"


def test_an_events_live_game_starts_at_once_and_calls_until_it_is_opened(wait, ada, ben, as_user):
    table, browser = start(ada, ben, clock=LIVE, event=Verbatim("The final")), as_user(ada)
    assert table.status == Table.Status.PLAYING
    assert told(ada) == ["Comet with ben has begun, on a live clock."]
    assert "Go to the game" in browser.get("/lobby/").text
    browser.get(table.get_absolute_url())
    assert "Go to the game" not in browser.get("/lobby/").text
    assert told(ada) == []
