"""Owners take turns, and work that fails holds up nothing."""

from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.infra import pacing
from games.infra.jobs import claiming, heartbeat, running
from games.infra.jobs.models import Task
from games.infra.jobs.owners import Owner, acting_for
from games.infra.jobs.registry import JOBS, Lane
from games.infra.jobs.worker import Worker
from tests.infra.jobs.declaring import job

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _only_these_jobs():
    others = dict(JOBS)
    JOBS.clear()
    yield
    JOBS.clear()
    JOBS.update(others)


def work(most=1000, lane=Lane.QUICK):
    for _ in range(most):
        if task := claiming.claim([lane], "worker"):
            running.run(task)
        else:
            return


def work_for(hours, clock):
    for _ in range(hours * 6):
        work()
        clock.shift(timedelta(minutes=10))


@pytest.mark.parametrize("stranger", [Owner("a", "1"), Owner("m", "0"), Owner("m", "9"), Owner("z", "1")])
def test_a_heap_of_one_owners_work_delays_a_stranger_by_one_task(stranger, clock):
    ran = []
    note = job("note")(ran.append)
    with acting_for(Owner("m", "5")):
        for key in range(20):
            note.schedule(key)
    work(3)
    with acting_for(stranger):
        note.schedule("stranger", timezone.now() + timedelta(seconds=1))
    clock.shift(timedelta(seconds=1))
    work()
    assert "stranger" in ran[3:5]
    assert [key for key in ran if key != "stranger"] == [str(key) for key in range(20)]


def test_many_guests_at_one_address_get_no_more_turns_than_one_person():
    ran = []
    note = job("note")(ran.append)
    for number in range(10):
        with acting_for(Owner("crowd", str(number))):
            note.schedule(f"guest {number}")
        note.schedule(f"person {number}", whose="person")
    work(10)
    assert sum(key.startswith("person") for key in ran) == 5


def test_bots_of_an_owner_who_is_over_their_share_wait_while_others_play(settings, monkeypatch):
    settings.PROCESSOR_SHARE = 0.1
    seconds, ran = SimpleNamespace(monotonic=lambda: 0), []
    monkeypatch.setattr(pacing, "time", seconds)
    monkeypatch.setattr(pacing, "_moving_accounts", pacing._RecentMovers())
    monkeypatch.setattr(claiming, "_budget", pacing.Budget())
    pacing._moving_accounts.note("somebody")
    bot = job("bot", Lane.BOTS)(ran.append)
    bot.schedule("heavy", whose="heavy")
    for _ in range(6):
        claiming.charge(Task.objects.get(), 0.2)
    bot.schedule("light", whose="light")
    work(lane=Lane.BOTS)
    assert ran == ["light"]
    seconds.monotonic = lambda: 3
    work(lane=Lane.BOTS)
    assert ran == ["light", "heavy"]


def test_what_a_task_schedules_belongs_to_its_owner():
    second = job("second", Lane.LONG)(print)
    job("first")(second.schedule).schedule("a", whose="league:1")
    work()
    assert Task.objects.get().owner == Owner("league:1")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's own steps.")
def test_claiming_costs_the_same_at_any_queue_length():
    def steps_with(count):
        now = timezone.now()
        Task.objects.all().delete()
        Task.objects.bulk_create(
            Task(job="note", key=f"{state}{n}", lane=Lane.QUICK, state=state, due_at=at, group=f"g{n % 2}")
            for state, at in (("ready", now), ("planned", now + HOUR), ("set-aside", now))
            for n in range(count)
        )
        step = Mock(return_value=0)
        connection.connection.set_progress_handler(step, 10)
        assert all(claiming.claim([Lane.QUICK], "worker") for _ in range(4))
        connection.connection.set_progress_handler(None, 0)
        return step.call_count

    assert steps_with(500) < 1.5 * steps_with(10)


def test_a_task_that_keeps_failing_is_set_aside_with_its_reason(clock, caplog):
    fails = Mock(side_effect=ZeroDivisionError)
    job("fails")(fails).schedule("a")
    work_for(5, clock)
    assert fails.call_count == running.TRIES
    assert "fails a keeps failing, and is set aside" in caplog.records[-1].getMessage()
    assert caplog.records[-1].exc_info[0] is ZeroDivisionError


@pytest.mark.parametrize("chance", ["scheduled anew", "a start"])
def test_a_task_that_was_set_aside_gets_another_chance(chance, clock, monkeypatch):
    fails = Mock(side_effect=ValueError)
    job("fails")(fails).schedule("a")
    work_for(2, clock)
    fails.side_effect = None
    if chance == "a start":
        monkeypatch.setattr("games.infra.jobs.worker.threading.Thread", Mock())
        Worker().start()
    else:
        JOBS["fails"].schedule("a")
    work()
    assert not Task.objects.exists()


@pytest.mark.parametrize(
    ("declared", "error"),
    [({"vital": True}, ValueError), ({"every": 24 * HOUR}, ValueError), ({}, OperationalError)],
    ids=["a deadline", "a periodic job", "the database is away"],
)
def test_some_work_is_never_given_up(declared, error, clock):
    fails = Mock(side_effect=error)
    job("fails", **declared)(fails).schedule(*([] if "every" in declared else [""]))
    work_for(4, clock)
    fails.reset_mock(side_effect=True)
    work_for(2, clock)
    assert fails.call_count == 1


def test_a_worker_that_lost_its_lease_leaves_the_task_to_the_new_one(clock):
    job("note")(print).schedule("a")
    slow = claiming.claim([Lane.QUICK], "slow")
    clock.shift(2 * claiming.LEASE)
    assert claiming.claim([Lane.QUICK], "quick")
    JOBS["note"].schedule("a")
    running.finish(slow)
    assert claiming.claim([Lane.QUICK], "third") is None


def test_a_clock_that_goes_back_lengthens_no_pause_and_moves_no_date(clock):
    ran = []
    note, bot = job("note")(ran.append), job("bot", Lane.BOTS)(ran.append)
    heartbeat.record()
    note.schedule("leased")
    assert claiming.claim([Lane.QUICK], "dies")
    note.schedule("due")
    note.schedule("dated", timezone.now() + timedelta(seconds=1))
    bot.schedule("paced", timezone.now() + timedelta(seconds=1))
    clock.shift(-HOUR)
    heartbeat.record()
    clock.shift(2 * claiming.LEASE)
    work()
    work(lane=Lane.BOTS)
    assert ran == ["leased", "due", "paced"]


@pytest.mark.parametrize("jump", [HOUR, -HOUR], ids=["forward", "back"])
def test_after_the_clock_jumps_a_worker_runs_nothing_until_its_pulse_has_noticed(jump, clock, monkeypatch):
    monkeypatch.setattr(heartbeat, "resumed", Mock())  # Its receivers' jobs are not declared here.
    ran, worker = [], Worker()
    worker.stop()  # So that its steps do not rest.
    worker._send_heartbeat()
    job("note")(ran.append).schedule("a")
    clock.shift(jump)
    worker._work(Lane.QUICK)
    assert ran == []
    worker._send_heartbeat()
    worker._work(Lane.QUICK)
    assert ran == ["a"]
