import os
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import translation
from slow_orbit_comet.bot import HEURISTICS
from slow_orbit_comet.rules import State

from games.core.bots import BOTS
from games.core.bots.pool import Pool, PoolError
from games.core.wording import listed
from tests.core.bots import saboteurs

COMET = HEURISTICS
VIEW = COMET.game.view(State(ice=20, hauls=[0, 0], bets=[0, 0]), 0)
AMPLE = 60


@pytest.fixture(scope="module")
def pool():
    pool = Pool(niceness=1, move_timeout=AMPLE)
    yield pool
    pool.close()


def test_work_runs_in_one_child_at_the_given_niceness(pool):
    assert pool.run(os.getpid, timeout=AMPLE) == pool.run(os.getpid, timeout=AMPLE) != os.getpid()
    assert pool.run(os.nice, 0, timeout=AMPLE) == min(os.nice(0) + 1, 19)


def test_a_child_words_things_in_each_callers_language(pool):
    for language, words in [("de", "1 und 2"), ("en", "1 and 2"), ("de", "1 und 2")]:
        with translation.override(language):
            assert pool.run(listed, [1, 2], timeout=AMPLE) == words


@pytest.mark.parametrize("level", BOTS)
def test_every_level_moves(pool, level):
    assert pool.choose(level, COMET, VIEW, 0) in ("take 1", "take 2", "rest")


def test_threads_think_side_by_side(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        calls = [
            threads.submit(pool.run, saboteurs.meet, tmp_path, *names, timeout=AMPLE)
            for names in ("ab", "ba")
        ]
    assert [call.result() for call in calls] == ["a", "b"]


def test_more_threads_than_children_each_get_their_own_answer(pool):
    with ThreadPoolExecutor(8) as threads:
        assert [*threads.map(lambda n: pool.run(abs, -n, timeout=AMPLE), range(50))] == [*range(50)]


def test_work_that_overruns_is_really_stopped(pool):
    child = pool.run(os.getpid, timeout=AMPLE)
    with pytest.raises(PoolError, match="out of time"):
        pool.run(saboteurs.stall, timeout=0.1)
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
    assert pool.run(abs, -1, timeout=AMPLE) == 1


@pytest.mark.parametrize(
    ("bot", "told"), [(saboteurs.crash, "KeyError"), (saboteurs.die, "died"), (saboteurs.cheat, "illegal")]
)
def test_easy_moves_for_a_bot_that_fails_and_the_log_shows_no_secret(pool, monkeypatch, caplog, bot, told):
    monkeypatch.setitem(BOTS, "hard", bot)
    monkeypatch.setitem(BOTS, "easy", saboteurs.rest)
    assert pool.choose("hard", COMET, VIEW, 0) == "rest"
    [record] = caplog.records
    assert "The hard bot failed in comet" in record.message
    assert told in record.message
    assert saboteurs.SECRET not in caplog.text


def test_random_moves_when_easy_overruns_too(monkeypatch, caplog):
    monkeypatch.setitem(BOTS, "hard", saboteurs.stall)
    monkeypatch.setitem(BOTS, "easy", saboteurs.stall)
    monkeypatch.setitem(BOTS, "random", saboteurs.rest)
    assert Pool(niceness=0, move_timeout=0.05).choose("hard", COMET, VIEW, 0) == "rest"
    assert [record.args[0] for record in caplog.records] == ["hard", "easy"]


def test_a_busy_child_dies_with_its_parent():
    command = [sys.executable, "-u", "-c", "from tests.core.bots.saboteurs import be_a_parent; be_a_parent()"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as parent:
        assert parent.stdout.readline() == b"thinking\n"
        parent.kill()
        # The child writes to the same pipe, which so stays open for as long as it lives.
        assert select.select([parent.stdout], [], [], AMPLE)[0]
        assert parent.stdout.read() == b""
