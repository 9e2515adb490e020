"""Events are stored as keys and read in any language, and so are those that were stored in English.

`english_events.jsonl` has events of every kind as they were stored, each with its line of the log.
"""

import json
import re
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from random import Random
from zipfile import ZipFile

import msgspec
import pytest
from django.utils import translation

from games.apps.tables.snapshot import Snapshot
from games.core.engine import Event, archives
from games.core.engine.frames import Frame
from games.titles.moon.board import BOARD
from games.titles.moon.rules import GAME
from games.titles.moon.rules.adventures import ADVENTURES
from tests.playing import draw_board
from tests.site import DATABASE
from tests.titles.moon.positions import P, Table
from tests.titles.moon.test_board import scene

HERE = Path(__file__).parent
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
STORED = [*map(json.loads, (HERE / "english_events.jsonl").read_text("utf-8").splitlines())]
ENGLISH = re.compile(r"\b(the|of|and|for|space|floor|room|top|bottom|robot|plant|water|energy|Fill|Circle)\b")


def in_german(event):
    with translation.override("de"):
        return BOARD.describe(event, NAMES)


def assert_reads_in_german(events):
    lines = [in_german(event) for event in events if BOARD.describe(event, NAMES)]
    assert lines
    assert [line for line in lines if not line or ENGLISH.search(line)] == []


@pytest.mark.parametrize("adventure", "1234")
def test_events_stored_in_english_read_as_they_did_and_in_german(adventure):
    stored = [each for each in STORED if each["adventure"] == adventure]
    events = [msgspec.convert(each["event"], Event) for each in stored]
    assert [BOARD.describe(event, NAMES) for event in events] == [each["line"] for each in stored]
    assert_reads_in_german(events)


@pytest.mark.parametrize(
    "backup", sorted(HERE.parents[1].glob("fixtures/*/site.zip")), ids=lambda path: path.parent.name
)
def test_the_games_of_a_kept_backup_read_in_german(backup, tmp_path):
    with ZipFile(backup) as files, closing(sqlite3.connect(files.extract(DATABASE, tmp_path))) as database:
        of_moon = "where table_id in (select id from tables_table where game = 'moon')"
        packed = database.execute(f"select frames from tables_archive {of_moon}").fetchall()
        moves = database.execute(f"select frame from tables_move {of_moon}").fetchall()
        snapshots = database.execute("select snapshot from tables_table where game = 'moon'").fetchall()
    assert_reads_in_german(
        [event for (blob,) in packed for frame in archives.unpack(blob) for event in frame.events]
    )
    frames = [msgspec.json.decode(zlib.decompress(blob), type=Frame) for (blob,) in moves]
    running = [event for frame in frames for event in frame.events]
    recent = [
        event for (blob,) in snapshots if blob for _, event in msgspec.json.decode(blob, type=Snapshot).recent
    ]
    assert_reads_in_german(running + recent)


def test_a_move_begun_in_english_is_shown_and_revealed_in_german():
    table = Table(4)
    table.offer("8 robot").play(P, "write 8 robot 13", "robot S1")
    table.draft().notes[-1].update(part="a robot", building="the plant workshop")
    words = "8 (Roboter) in Feld 13 eingetragen und Roboter in der Pflanzenwerkstatt markiert."
    with translation.override("de"):
        assert f"Dein Zug: {words}" in draw_board(BOARD, scene(table))
    table.finish()
    assert in_german(table.events[0]) == f"Runde 1, Ann: {words}"


@pytest.mark.parametrize("seats", [1, 3])
@pytest.mark.parametrize("adventure", ADVENTURES)
def test_a_game_stores_no_words_and_is_played_in_german(adventure, seats):
    table, rng, said = Table(adventure, seats), Random(1), set()
    with translation.override("de"):
        while waiting := table.state.waiting():
            view, move = GAME.view(table.state, waiting[0]), rng.choice(table.moves(waiting[0]))
            said |= {BOARD.prompt(view), BOARD.label(view, move, NAMES), GAME.why_not(view, "nonsense")}
            table.play(waiting[0], move)
    assert [words for words in said if ENGLISH.search(words)] == []
    assert b" " not in msgspec.json.encode([table.events, table.state])
    assert_reads_in_german(table.events)
