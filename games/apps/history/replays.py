"""A past game as a row of positions to step through, from a table or from an uploaded record."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import Raw

from games.apps.history.models import Upload
from games.apps.history.timelines import Link, Timeline, query
from games.apps.tables import wording
from games.apps.tables.frames import frames_of
from games.apps.tables.models import Table
from games.core.bidi import isolated
from games.core.board import AnyBoard
from games.core.bots import BOTS
from games.core.engine import Event, Kit, Options, archives, records
from games.core.engine.frames import Frame
from games.core.engine.match import Result
from games.core.engine.outcome import visible
from games.infra.caching import SizedCache
from games.infra.pacing import checkpoint
from games.titles.registry import BOARDS


@dataclass(frozen=True)
class Replay(Timeline):
    options: Options
    kits: Sequence[Kit]
    bots: Sequence[str]  # By seat: the level of the bot that held it, if one did.
    steps: Sequence[Frame]  # Read their states through `state`.
    fork_url: str  # Empty if nobody may play on from it.

    def state(self, at: int) -> Any:
        frame = self.steps[at]
        return self.board.game.decode(zlib.decompress(frame.state), frame.state_format)

    def view(self, at: int, seat: int | None) -> Any:
        game, state = self.board.game, self.state(at)
        return game.open_view(state) if seat is None else game.view(state, seat)

    def events(self, at: int, seat: int | None) -> list[Event]:
        events = self.steps[at].events
        return events if seat is None else visible(events, seat)

    def score_offsets(self) -> list[int]:
        return [self.board.score_offset(kit, self.options) for kit in self.kits]

    def describe_silent_step(self, at: int, seat: int | None) -> str:
        entry = self.steps[at].entry
        if entry is None or entry.seat is None:
            return _("The game begins.")
        name, game = self.names[entry.seat], self.board.game
        # A board can put into words only those moves that today's rules still have.
        if seat in (None, entry.seat) and entry.move in game.legal_moves(self.state(at - 1), entry.seat):
            return f"{name}: {self.board.label(self.view(at - 1, entry.seat), entry.move, self.names)}"
        return _("%(name)s moves.") % {"name": name}

    def headline(self) -> str:
        if self.result is None:
            return ""
        forfeits = [frame.entry.seat for frame in self.steps if frame.entry and frame.entry.kind == "forfeit"]
        by_tie_break = wording.tie_break_decided(self.result, forfeits)
        return f"{wording.headline(self.names, self.result.places, by_tie_break=by_tie_break)}."

    def continue_link(self, at: int, seat: int | None) -> Link | None:
        if not self.fork_url:
            return None
        is_open = bool(self.board.game.to_move(self.state(at)))
        return Link(_("Play on from here"), self.fork_url + query(at, seat), is_open)


def from_table(table: Table) -> Replay:
    """A finished table's game. While it is sealed, nothing is shown that its seats could not see."""
    return Replay(
        board=table.board,
        options=table.game_options,
        kits=[seat.kit for seat in table.seated],
        names=table.names,
        bots=[seat.user.bot if seat.user else seat.bot for seat in table.seated],
        result=msgspec.convert(table.result, Result),
        steps=_cached(f"table:{table.code}", lambda: frames_of(table, _compressed)),
        url=reverse("history:replay", args=[table.code]),
        fork_url="" if table.is_sealed else reverse("history:fork", args=[table.code]),
        seats=[*range(table.size)] if table.is_sealed else [None, *range(table.size)],
    )


def from_upload(upload: Upload, record: records.Record) -> Replay:
    board = BOARDS[record.game]
    names = names_in(record, board)
    return Replay(
        board=board,
        options=board.game.stored_options(record.options),
        kits=record.kits,
        names=names,
        bots=[_level_named(name) for name in names[: len(record.kits)]],
        result=record.result,
        steps=_cached(f"upload:{upload.code}", lambda: [*map(_compressed, archives.unpack(upload.frames))]),
        url=upload.get_absolute_url(),
        # A position that came from a file is good enough to look at, but not to hand to a table and its bots.
        fork_url="" if record.start else reverse("history:fork-upload", args=[upload.code]),
        seats=[None, *range(len(record.kits))],
    )


def names_in(record: records.Record, board: AnyBoard) -> list[str]:
    """A name for each seat, whether or not the record gives one, then the built-in rivals'."""
    given = dict(enumerate(record.players))
    seats = [
        isolated(given.get(seat, "").strip()) or _("Player %(number)d") % {"number": seat + 1}
        for seat in range(len(record.kits))
    ]
    return [*seats, *board.game.rivals(len(seats))]


def _level_named(name: str) -> str:
    """A record tells a bot only by the name that a table, or self-play, gave it.

    >>> [_level_named(name) for name in ("Easy bot", "Hard bot 2", "random", "Hardy")]
    ['easy', 'hard', 'random', '']
    """
    level = re.sub(r" bot( \d+)?$", "", name).lower()
    return level if level in BOTS else ""


# Someone who steps through a game asks for one position after another, so the last few games stay
# unpacked. They never change, and they hold no names.
_unpacked: SizedCache[list[Frame]] = SizedCache(20_000)  # Frames, some 40 MB.


def _cached(key: str, read: Callable[[], list[Frame]]) -> list[Frame]:
    if (frames := _unpacked.get(key)) is None:
        frames = read()
        _unpacked.put(key, frames, len(frames))
    return frames


def _compressed(frame: Frame) -> Frame:
    checkpoint()
    frame.state = Raw(zlib.compress(frame.state, 1))
    return frame
