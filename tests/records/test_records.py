"""A played game is a regression test: put its record in this folder."""

from pathlib import Path

import pytest

from games.core.engine import records
from games.titles.registry import GAMES

RECORDS = sorted(Path(__file__).parent.rglob("*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_record_replays_to_its_result(path):
    record = records.read(path.read_bytes())
    assert record.result is not None
    assert records.replay(GAMES[record.game], record).result() == record.result
