"""Absence is neither punished beyond the rules, nor rewarded."""

from datetime import date, time

import pytest
from django.utils import timezone

from accounts import tokens
from accounts.deletion import delete_account
from games.apps.notices.models import Kind, Preferences
from games.apps.tables import frames, holidays, play, stalling
from games.apps.tables.clocks import DAY, HOUR, MINUTE, PRESETS
from games.apps.tables.exceptions import Refused
from games.infra.jobs.running import run_all_due
from tests.playing import NOON, fresh, move, seat_view, start, told, undo


def ratings(*users):
    return [[rating.points for rating in user.ratings.all()] for user in users]


def test_a_time_out_in_a_game_that_was_never_opened_is_not_rated(wait, ada, ben):
    table = start(ada, ben, clock=PRESETS["live"])
    wait(HOUR)
    assert fresh(table).result["places"] == [2, 1]
    assert ratings(ada, ben) == [[], []]


@pytest.mark.parametrize("path", ["/tables/{}/", "/api/v1/tables/{}", "/api/v1/me/tables"])
def test_who_has_looked_at_the_game_is_rated(wait, ada, ben, as_user, path):
    table = start(ada, ben, clock=PRESETS["live"])
    as_user(ada).get(path.format(table.code), headers={"Authorization": f"Bearer {tokens.issue(ada, 'Bot')}"})
    wait(HOUR)
    assert ratings(ada, ben) == [[1447], [1553]]


def test_looking_after_the_forfeit_changes_nothing(wait, ada, ben, cleo, as_user):
    table = start(ada, ben, cleo, clock=PRESETS["live"])
    wait(5 * MINUTE)
    as_user(ada).get(table.get_absolute_url())
    play.resign(table.code, ben, 1)
    run_all_due()
    assert ratings(ada, ben, cleo) == [[], [1447], [1553]]


def test_resigning_an_unopened_game_is_rated(wait, ada, ben):
    play.resign(start(ada, ben).code, ada, 0)
    run_all_due()
    assert ratings(ada, ben) == [[1447], [1553]]


def test_the_form_proposes_a_slow_clock(client, db):
    assert '<option value="slow" selected>' in client.get("/tables/new/").text


@pytest.fixture
def reminded(wait, ada, ben):
    """With no clock, ada has left ben waiting for two weeks."""
    table = move(start(ada, ben), 0, "take 1")
    wait(14 * DAY - HOUR)
    assert [notice.kind for notice in ada.notices.all()] == [Kind.TURN]
    wait(HOUR)
    return table


def test_a_reminder_names_the_day_from_which_the_forfeit_can_be_claimed(reminded, wait, ada, ben, as_user):
    assert ada.notices.get().deadline == NOON + 17 * DAY
    assert "may claim your forfeit" in ada.notices.get().text
    wait(3 * DAY - MINUTE)
    with pytest.raises(Refused):
        stalling.claim(reminded.code, ben, "forfeit")
    assert "Claim the forfeit" not in as_user(ben).get(reminded.get_absolute_url()).text
    wait(HOUR)
    assert "You may claim the forfeit" in ben.notices.get().text
    assert "Claim the forfeit" in as_user(ben).get(reminded.get_absolute_url()).text
    wait(100 * DAY)
    assert fresh(reminded).status == "playing"


@pytest.mark.parametrize(
    ("ending", "places", "rated"), [("forfeit", [2, 1], [[1447], [1553]]), ("abandon", [], [[], []])]
)
def test_who_waits_may_then_end_the_game(reminded, wait, ada, ben, as_user, ending, places, rated):
    wait(3 * DAY)
    as_user(ada).post(f"/tables/{reminded.code}/claim/", {"ending": ending})
    assert fresh(reminded).status == "playing"
    as_user(ben).post(f"/tables/{reminded.code}/claim/", {"ending": ending})
    run_all_due()
    assert (fresh(reminded).result["places"], ratings(ada, ben)) == (places, rated)
    assert not any("claim" in text for text in told(ada) + told(ben))


def test_a_player_who_comes_back_in_time_is_safe_from_an_old_page(reminded, wait, ada, ben):
    wait(4 * DAY)
    move(reminded, 0, "rest")
    assert told(ben) == []
    move(reminded, 1, "rest")
    wait(13 * DAY)
    with pytest.raises(Refused):
        stalling.claim(reminded.code, ben, "forfeit")


def test_a_move_that_can_be_taken_back_buys_no_time(reminded, wait, ben):
    wait(3 * DAY)
    undo(reminded, 0)
    move(reminded, 0, "take 1")
    stalling.claim(reminded.code, ben, "abandon")
    assert fresh(reminded).status == "finished"


def test_a_move_that_stands_begins_the_two_weeks_again(wait, ada, ben):
    table = start(ada, ben, game="alien-frontiers")
    table.rules.is_final = lambda view, move: True
    try:
        wait(10 * DAY)
        move(table, 0, seat_view(table, 0).moves[0])
    finally:
        del table.rules.is_final
    assert seat_view(table, 0).moves
    wait(13 * DAY)
    assert fresh(table).seated[0].deadline is None
    wait(DAY)
    assert fresh(table).seated[0].deadline == timezone.now() + 3 * DAY


def test_a_holiday_puts_the_reminder_and_the_claim_off(wait, ada, ben):
    table = start(ada, ben)
    holidays.book(ada, date(2027, 3, 5), date(2027, 3, 14))
    wait(23 * DAY)
    assert fresh(table).seated[0].deadline is None
    wait(DAY)
    holidays.book(ada, date(2027, 3, 26), date(2027, 3, 27))
    assert fresh(table).seated[0].deadline == timezone.now() + 5 * DAY


def test_nobody_is_reminded_of_a_game_against_a_bot(wait, ada):
    start(ada, "easy")
    wait(30 * DAY)
    assert told(ada) == []


def test_the_last_warning_comes_before_quiet_hours_that_would_hold_it_back(wait, ada, ben):
    Preferences.objects.create(user=ada, quiet_from=time(22), quiet_until=time(8))
    wait(17 * HOUR)
    start(ada, ben, clock=PRESETS["slow"])  # It runs out at 5 in the morning.
    wait(48 * HOUR)
    wait(16 * HOUR + 45 * MINUTE)
    assert timezone.now().time() == time(21, 45)
    assert ada.notices.filter(kind=Kind.TIME_LOW).count() == 2


def test_the_opponent_of_a_deleted_account_is_told_of_the_win(wait, ada, ben):
    start(ada, ben)
    delete_account(ada)
    run_all_due()
    assert told(ben) == ["Comet with a former player is over: you won."]


def test_a_third_players_turn_notice_outlives_a_deleted_account(wait, ada, ben, cleo):
    start(cleo, ada, ben)
    wait(HOUR)
    delete_account(ada)
    run_all_due()
    assert told(cleo) == ["It is your turn in Comet with a former player and ben."]


def test_the_end_of_a_holiday_is_announced_once(wait, ada, ben):
    start(ada, ben, clock=PRESETS["slow"])
    holidays.book(ada, date(2027, 3, 2), date(2027, 3, 3))
    holidays.book(ada, date(2027, 3, 4), date(2027, 3, 4))
    wait(3 * DAY)
    assert not ada.notices.filter(kind=Kind.TABLE).exists()
    wait(12 * HOUR)
    wait(HOUR)
    assert ada.notices.get(kind=Kind.TABLE).text.endswith("clocks run again. 1 game waits for your move.")


def test_a_notices_deadline_follows_a_holiday(wait, ada, ben):
    start(ada, ben, clock=PRESETS["slow"])
    wait(HOUR)
    holiday = holidays.book(ada, date(2027, 3, 2), date(2027, 3, 11))
    assert ada.notices.get().deadline == NOON + 13 * DAY
    holidays.end_early(holiday)
    assert ada.notices.get().deadline == NOON + 3 * DAY


@pytest.mark.parametrize("leaves", ["resigns", "runs out of time"])
def test_an_unconfirmed_draft_is_dropped_and_not_played(wait, ada, ben, cleo, leaves):
    table = start(ada, ben, cleo, game="moon", clock=PRESETS["slow"])
    move(table, 0, seat_view(table, 0).moves[0])
    if leaves == "resigns":
        play.resign(table.code, ada, 0)
    wait(MINUTE if leaves == "resigns" else 3 * DAY)
    entries = [frame.entry for frame in frames.frames_of(fresh(table)) if frame.entry]
    moves = [entry for entry in entries if entry.seat == 0 and entry.kind == "move"]
    assert moves
    assert all(entry.stand_in for entry in moves)
