"""A long game, or many games, cost their reader little."""

import lzma
import tracemalloc

import msgspec
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.apps.tables import frames, play
from games.apps.tables.log import whole_log
from games.apps.tables.models import Table
from games.core.engine import archives
from tests import playing
from tests.benchmarks.long_games import lengthen

pytestmark = pytest.mark.django_db


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.long
def test_a_game_with_thousands_of_undos_is_packed_and_read_in_little_memory(client, ada, ben):
    table = lengthen(playing.start(ada, ben, game="alien-frontiers"), 10_000)
    play.resign(table.code, ada, 0)
    table.refresh_from_db()
    whole = sum(len(frame.state) for frame in frames.logged_from(table))

    def read(page):
        assert client.get(f"/tables/{table.code}/{page}/").status_code == 200

    client.get(table.get_absolute_url())  # Templates and routes are loaded once.
    assert peak_bytes(lambda: frames.pack(table)) < whole + 10e6  # The compressor's own 10 MB.
    for page in ("record", "log", "replay", "fairness"):
        assert peak_bytes(lambda page=page: read(page)) < whole / 2, page


@pytest.mark.parametrize("read_bytes", [1, 97, 100_000])
def test_an_archive_is_one_json_list_wherever_it_is_cut(ada, ben, monkeypatch, read_bytes):
    logged = list(frames.logged_from(playing.move(playing.start(ada, ben), 0, "take 1", "rest")))
    logged[1].events[0].facts["note"] = ',{"at":"now","state_format":1,"state":]'
    monkeypatch.setattr(archives, "READ_BYTES", read_bytes)
    packed = archives.pack(logged)
    assert lzma.decompress(packed) == msgspec.json.encode(logged)
    assert list(archives.unpack(packed)) == logged


def test_a_game_that_is_packed_while_it_is_read_is_read_whole(ada, ben, monkeypatch):
    table = playing.move(playing.start(ada, ben), 0, "take 1", "take 1", "rest")
    monkeypatch.setattr(frames, "BATCH_SIZE", 2)
    logged, reading = list(frames.logged_from(table)), frames.logged_from(table)
    first = next(reading)
    frames.pack(table)
    assert [first, *reading] == logged


def test_polling_all_200_tables_reads_no_log_again(ada, ben):
    tables = [playing.start(ada, ben) for _ in range(200)]
    first = [whole_log(table, None) for table in tables]
    with CaptureQueriesContext(connection) as queries:
        assert [whole_log(table, None) for table in tables] == first
    assert len(queries) == 0


def test_a_reader_of_an_older_position_gets_that_positions_log(ada, ben):
    older = playing.move(playing.start(ada, ben), 0, "take 1")
    lines = whole_log(older, None)
    play.undo(older.code, ada, 0, playing.seat_view(older, 0).version)
    assert whole_log(Table.objects.get(), None) == lines[:-1]
    assert whole_log(older, None) == lines
