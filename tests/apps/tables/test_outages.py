"""No clock pays for a restart, or for a jump of the machine's own."""

from datetime import date, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.apps.tables import holidays, timekeeping
from games.apps.tables.clocks import DAY, HOUR, MINUTE, PRESETS
from games.infra.jobs import heartbeat
from games.infra.jobs.models import Task
from games.infra.jobs.registry import Lane
from games.infra.jobs.running import run_all_due
from tests.playing import NOON, fresh, move, start

LIVE, SLOW = PRESETS["live"], PRESETS["slow"]


def left(table, number=0):
    return fresh(table).seated[number].deadline - timezone.now()


def test_a_restart_takes_as_many_queries_with_many_games_as_with_one(wait, clock, ada, ben):
    counts = []
    for games in (1, 20):
        for _ in range(games):
            start(ada, ben, clock=SLOW), start(ada, ben, clock=LIVE)
        heartbeat.record()
        clock.shift(MINUTE)
        with CaptureQueriesContext(connection) as queries:
            heartbeat.record(starting=True)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_even_a_quick_restart_is_given_back(wait, clock, ada, ben):
    table = start(ada, ben, clock=LIVE)
    heartbeat.record()
    clock.shift(timedelta(seconds=2))
    heartbeat.record(starting=True)
    assert left(table) == LIVE.bank
    run_all_due()
    assert fresh(table).revisions > table.revisions


def test_an_outage_and_a_holiday_are_not_both_given_back(wait, clock, ada, ben):
    table = start(ada, ben, clock=SLOW)
    holidays.book(ada, date(2027, 3, 2), date(2027, 3, 3))
    heartbeat.record()
    clock.shift(2 * DAY)
    heartbeat.record()
    assert left(table) == 12 * HOUR + SLOW.bank


def test_a_notice_names_the_deadline_as_it_is_after_an_outage(wait, clock, ada, ben):
    start(ada, ben, clock=SLOW)
    wait(HOUR)
    heartbeat.record()
    clock.shift(DAY)
    heartbeat.record()
    run_all_due()
    assert ada.notices.get().deadline == NOON + 4 * DAY


def test_a_turn_that_ends_just_after_a_jump_forward_keeps_its_bank(wait, clock, ada, ben):
    table = start(ada, ben, clock=LIVE)
    wait(MINUTE)
    heartbeat.record()
    clock.shift(HOUR)
    move(table, 0, "rest")
    heartbeat.record()
    assert (fresh(table).seated[0].bank, left(table, 1)) == (LIVE.bank, LIVE.bank)


def test_a_jump_back_neither_gives_nor_takes_time(wait, clock, ada, ben):
    table = start(ada, ben, clock=LIVE)
    wait(MINUTE)
    heartbeat.record()
    clock.shift(-HOUR)
    heartbeat.record()
    assert left(table) == 4 * MINUTE
    wait(4 * MINUTE)
    assert fresh(table).result["ending"] == "forfeit"


def test_a_bot_moves_on_after_a_jump_back(wait, clock, ada):
    table = move(start(ada, "easy"), 0, "rest")
    heartbeat.record()
    clock.shift(-HOUR)
    heartbeat.record()
    run_all_due()
    assert fresh(table).seated[0].to_move


def test_turn_notices_stay_out_of_the_deadlines_lane(wait, clock, ada, ben):
    table = start(ada, ben, clock=SLOW)
    clock.shift(HOUR)
    assert not Task.objects.filter(lane=Lane.QUICK, due_at__lte=timezone.now()).exists()
    timekeeping.apply_time_outs(table.code)
    assert not ada.notices.exists()
    run_all_due([Lane.NOTICES])
    assert ada.notices.exists()
