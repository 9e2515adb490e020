"""Real processes and threads, on both databases."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.apps.leagues import inside
from tests.infra.hosting.services import Postgres
from tests.site import Site

pytestmark = pytest.mark.slow

ONE_SET = {"status": "playing", "groups": 9, "fixtures": 60, "tables": 60, "games each": [4], "told": 60}


@pytest.fixture(params=[pytest.param("sqlite", marks=pytest.mark.long), "postgres"])
def site(request, tmp_path):
    if request.param == "sqlite":
        yield Site(tmp_path).with_database()
    else:
        with Postgres() as server:
            yield Site(tmp_path, DATABASE_URL=server.new_database())


@pytest.mark.long
def test_a_start_that_is_killed_and_then_run_twice_at_once_gives_one_set_of_tables(site):
    site.call(inside.prepare, 60)
    site.call(inside.close_signup)
    site.launch(
        "shell", "-c", "from tests.apps.leagues.inside import work_until_killed; work_until_killed(5)"
    )
    assert site.process.wait(400) == -signal.SIGKILL, site.log.read_text()
    cut_off = site.call(inside.census)
    assert cut_off["status"] == "starting"
    assert 5 <= cut_off["tables"] == cut_off["fixtures"] < 60

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda _: site.call(inside.work_beside_another, str(site.folder)), range(2)))
    assert site.call(inside.census) == ONE_SET


def test_two_workers_that_both_draw_the_groups_give_one_set_of_tables(site):
    site.call(inside.prepare, 60)
    site.call(inside.close_signup)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda _: site.call(inside.work_beside_another, str(site.folder)), range(2)))
    assert site.call(inside.census) == ONE_SET


def test_a_last_move_a_resignation_and_a_time_out_give_one_result_and_one_rating_change(site):
    once = {"endings": 1, "points": [0, 2], "outcomes": 2, "rated games": [1, 1]}
    assert site.call(inside.race, 8) == [once] * 8
