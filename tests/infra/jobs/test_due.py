import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.infra.jobs import claiming, running
from games.infra.jobs.models import Task
from games.infra.jobs.registry import JOBS, Lane
from games.infra.jobs.running import run_all_due
from games.infra.jobs.worker import Worker
from tests.infra.jobs.declaring import job
from tests.site import wait_for

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _only_these_jobs():
    others = dict(JOBS)
    JOBS.clear()
    yield
    JOBS.clear()
    JOBS.update(others)


def test_a_job_runs_once_when_its_last_plan_is_due(clock):
    ran = []
    note = job("note")(ran.append)
    note.schedule("a")
    note.schedule("a", timezone.now() + timedelta(hours=1))
    assert run_all_due() == 0
    clock.shift(timedelta(hours=1))
    run_all_due()
    assert ran == ["a"]
    assert not Task.objects.exists()


def test_work_goes_with_the_transaction_that_caused_it():
    note = job("note")(print)
    with transaction.atomic():
        note.schedule("a")
        transaction.set_rollback(True)
    assert run_all_due() == 0


def test_a_task_scheduled_again_while_it_runs_is_run_again():
    ran = []

    @job("twice")
    def twice(key):
        ran.append(key)
        if len(ran) == 1:
            twice.schedule(key)

    twice.schedule("a")
    run_all_due()
    assert ran == ["a", "a"]


def test_a_dead_workers_task_is_free_when_its_lease_ends(clock):
    job("note")(print).schedule("a")
    assert claiming.claim([Lane.QUICK], "dies")
    assert claiming.claim([Lane.QUICK], "lives") is None
    clock.shift(claiming.LEASE + timedelta(seconds=1))
    assert claiming.claim([Lane.QUICK], "lives").key == "a"


def test_a_failing_task_waits_longer_each_time(clock):
    job("fails")(int).schedule("no number")
    pauses = []
    for _ in range(3):
        running.run(claiming.claim([Lane.QUICK], "worker"))
        pauses.append(Task.objects.get().due_at - timezone.now())
        clock.shift(pauses[-1])
    assert [pause.seconds for pause in pauses] == [1, 2, 4]


def test_a_periodic_job_comes_back(clock):
    job("tick", every=timedelta(days=1))(print)
    assert (run_all_due(), run_all_due()) == (1, 0)
    clock.shift(timedelta(days=1))
    assert run_all_due() == 1


@pytest.mark.django_db(transaction=True)
def test_two_workers_share_tasks_and_a_busy_lane_holds_up_no_other():
    ran, done = [], threading.Event()
    job("hangs", Lane.BOTS)(lambda key: done.wait(60)).schedule("")
    job("tables.show-clocks")(print)  # The second start counts as the end of an outage.
    note = job("note")(ran.append)
    for key in range(30):
        note.schedule(key)
    workers = [Worker(), Worker()]
    try:
        for worker in workers:
            worker.start()
        wait_for(lambda: not Task.objects.filter(job="note").exists())
    finally:
        done.set()
        for worker in workers:
            worker.stop()
        wait_for(lambda: not any(thread.name.startswith("worker-") for thread in threading.enumerate()))
    assert sorted(map(int, ran)) == list(range(30))
