"""Solo games of Adventures 1 to 4 as version 0.1.0 stored them.

Each line of `released_games.jsonl` has a record, and the position after its first `at` entries. Later in each
game an effect card asks for the one reward that is left, which today's rules would cross out unasked.
"""

from pathlib import Path

import msgspec
import pytest

from games.core.board import Scene
from games.core.engine import records
from games.core.engine.chance import SeededChance
from games.core.engine.match import Match
from games.titles.moon.rules import GAME
from games.titles.registry import BOARDS
from tests.playing import draw_board


class Stored(msgspec.Struct):
    record: records.Record
    at: int
    rolls: int
    position: records.Position


LINES = Path(__file__).with_name("released_games.jsonl").read_bytes().splitlines()
GAMES = [msgspec.json.decode(line, type=Stored) for line in LINES]
every_game = pytest.mark.parametrize("stored", GAMES, ids=lambda stored: stored.record.options["adventure"])


@every_game
@pytest.mark.parametrize("rules", [1, 2], ids=["finished before the upgrade", "finished after it"])
def test_its_record_replays(stored, rules):
    record = msgspec.structs.replace(stored.record, rules=rules)
    assert records.replay(GAME, record).result() == record.result


@every_game
def test_its_position_is_drawn_and_plays_on_to_the_same_result(stored):
    state = GAME.decode(msgspec.json.encode(stored.position.state), stored.position.state_format)
    match, asked = Match(GAME, 1, state, SeededChance(stored.record.seed, stored.rolls)), []
    assert draw_board(BOARDS["moon"], Scene(GAME.view(state, 0), 0, ["ada", "ASTRA"], match.legal_moves(0)))
    for entry in stored.record.entries[stored.at :]:
        asked.append(match.legal_moves(0))
        match.apply(entry)
    assert any(len(moves) == 1 and moves[0].startswith("cross") for moves in asked)
    assert match.result() == stored.record.result
