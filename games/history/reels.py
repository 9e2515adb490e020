"""A past game as a row of positions to step through, from a table or from an uploaded record."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec
from django.urls import reverse
from msgspec import Raw

from games.boards.board import AnyBoard
from games.engine import Kit, Options, records
from games.engine.frames import Frame, decompress
from games.engine.match import Result
from games.history.models import Upload
from games.registry import BOARDS
from games.tables.frames import frames_of
from games.tables.models import Table


@dataclass(frozen=True)
class Reel:
    board: AnyBoard
    options: Options
    kits: Sequence[Kit]
    names: Sequence[str]  # By seat, then any built-in rivals.
    result: Result | None
    frames: Sequence[Frame]  # Read their states through `state`.
    url: str
    fork_url: str  # Empty if nobody may play on from it.
    seats: Sequence[int | None]  # The views on offer. None is everything shown.

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    @property
    def turns(self) -> list[int]:
        """The positions in which a turn begins, and the two ends."""
        return sorted({0, self.last, *(at for at, frame in enumerate(self.frames) if frame.ends_turn)})

    def state(self, at: int) -> Any:
        frame = self.frames[at]
        return self.board.game.decode(zlib.decompress(frame.state), frame.state_format)

    def view(self, at: int, seat: int | None) -> Any:
        game, state = self.board.game, self.state(at)
        return game.open_view(state) if seat is None else game.view(state, seat)


def of_table(table: Table) -> Reel:
    """A finished table's game. While it is sealed, nothing is shown that its seats could not see."""
    return Reel(
        board=table.board,
        options=table.options,
        kits=[seat.kit for seat in table.seated],
        names=table.names,
        result=msgspec.convert(table.result, Result),
        frames=_table_frames(table.code),
        url=reverse("history:replay", args=[table.code]),
        fork_url="" if table.is_sealed else reverse("history:fork", args=[table.code]),
        seats=[*range(table.size)] if table.is_sealed else [None, *range(table.size)],
    )


def of_upload(upload: Upload, record: records.Record) -> Reel:
    board = BOARDS[record.game]
    return Reel(
        board=board,
        options=record.options,
        kits=record.kits,
        names=names_in(record, board),
        result=record.result,
        frames=_upload_frames(upload.code),
        url=upload.get_absolute_url(),
        # A position that came from a file is good enough to look at, but not to hand to a table and its bots.
        fork_url="" if record.start else reverse("history:fork-upload", args=[upload.code]),
        seats=[None, *range(len(record.kits))],
    )


def names_in(record: records.Record, board: AnyBoard) -> list[str]:
    """A name for each seat, whether or not the record gives one, then the built-in rivals'."""
    given = dict(enumerate(record.players))
    seats = [given.get(seat, "").strip() or f"Player {seat + 1}" for seat in range(len(record.kits))]
    return [*seats, *board.game.rivals(len(seats))]


# Someone who steps through a game asks for one position after another, so the last few games stay
# unpacked. They never change, and they hold no names.


@lru_cache(maxsize=8)
def _table_frames(code: str) -> list[Frame]:
    return _shrunk(frames_of(Table.objects.get(code=code)))


@lru_cache(maxsize=2)
def _upload_frames(code: str) -> list[Frame]:
    return _shrunk(decompress(Upload.objects.get(code=code).frames))


def _shrunk(frames: list[Frame]) -> list[Frame]:
    for frame in frames:
        frame.state = Raw(zlib.compress(frame.state, 1))
    return frames
