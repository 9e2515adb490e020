"""Games that the first release stored are worded when read, so they read in any language."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

from django.utils import translation

from games.core.engine import archives, records
from games.titles.alien_frontiers.board import BOARD
from tests.site import DATABASE, ROOT

RELEASE = ROOT / "tests/fixtures/0.1.0"
ARCHIVE = "SELECT frames FROM tables_archive JOIN tables_table ON id = table_id WHERE seed = ?"


def test_a_stored_game_reads_as_it_did_in_english_and_line_for_line_in_german(tmp_path):
    record = records.read((RELEASE / "alien-frontiers.json").read_bytes())
    with (
        ZipFile(RELEASE / "site.zip") as site,
        closing(sqlite3.connect(site.extract(DATABASE, tmp_path))) as db,
    ):
        [packed] = db.execute(ARCHIVE, [record.seed]).fetchone()
    events = [event for frame in archives.unpack(packed) if frame.entry for event in frame.events]

    def log():
        return [line for event in events if (line := BOARD.describe(event, record.players))]

    assert log() == record.log
    with translation.override("de"):
        german = log()
    assert german[0] == "ada dockt mit 4 am Colonist Hub an und erreicht Kreis 1."
    assert len(german) == len(record.log)
    assert not set(german) & set(record.log)
