"""A table's whole log, in words. The API gives it with every move, so worded lines are cached."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from django.utils.translation import get_language

from games.apps.tables import frames, wording
from games.apps.tables.models import Seat, Table
from games.apps.tables.snapshot import Snapshot
from games.core.bidi import plain
from games.core.engine.frames import Frame
from games.infra.caching import SizedCache

Line = tuple[int | None, str]  # Its audience and its text.

STEPS_KEPT = 100_000  # Some 30 MB, and room for all 200 tables of a program that polls them.
TABLE_SIZE = 10  # What an entry takes up by itself, counted in steps.


class Worded(NamedTuple):
    length: int  # How many frames have been read.
    steps: dict[int, tuple[Line, ...]]  # By number: those that have lines and were not taken back.
    last_undo: int = 0  # The number of the latest frame that took a move back.


_worded: SizedCache[Worded] = SizedCache(STEPS_KEPT)


def whole_log(table: Table, seat: Seat | None) -> list[str]:
    """Every line that this viewer may read, oldest first. A finished game hides none."""
    reader = None if seat is None else seat.number
    return [
        line
        for lines in _steps(table).values()
        for audience, line in lines
        if audience is None or audience == reader or table.result is not None
    ]


def log_from(table: Table, seat: Seat | None, start: int, *, recent_only: bool = False) -> list[str]:
    """This viewer's lines from the one with this index on, for a program: without marks round names."""
    lines = _lines_from(table, seat, start, recent_only)
    return lines if "".join(table.names).isascii() else [plain(line) for line in lines]


def _lines_from(table: Table, seat: Seat | None, start: int, recent_only: bool) -> list[str]:
    """The latest come from the table's row alone."""
    snapshot, reader = Snapshot.from_table(table), None if seat is None else seat.number
    readable = [*range(table.size), None] if table.result is not None else {reader, None}
    older = None
    if counts := snapshot.older_lines:
        older = sum(counts[-1 if audience is None else audience] for audience in readable)
    if recent_only and start == 0:
        older = 0
    if older is None or (start < older and not recent_only):
        return whole_log(table, seat)[start:]
    events = (event for _, event in snapshot.recent if event.audience in readable)
    return wording.lines(table.board, table.names, events)[max(start - older, 0) :]


def _steps(table: Table) -> dict[int, tuple[Line, ...]]:
    names, length = tuple(table.names), Snapshot.from_table(table).length + 1
    key = (table.code, names, get_language())
    known = _worded.get(key) or Worded(0, {})
    if known.length == length:
        return known.steps
    is_newer = known.length < length  # Otherwise another request has already seen a later move.
    if not is_newer and known.last_undo < length:
        return {number: lines for number, lines in known.steps.items() if number < length}
    start, steps = (known.length, dict(known.steps)) if is_newer else (0, {})
    last_undo = known.last_undo
    for number, frame in enumerate(islice(frames.logged_from(table, start), length - start), start):
        if frame.undoes is not None:
            steps.pop(frame.undoes, None)
            last_undo = number
        if lines := _lines(table, names, frame):
            steps[number] = lines
    if is_newer:
        _worded.put(key, Worded(length, steps, last_undo), TABLE_SIZE + len(steps))
    return steps


def _lines(table: Table, names: Sequence[str], frame: Frame) -> tuple[Line, ...]:
    lines = ((event.audience, wording.describe(table.board, names, event)) for event in frame.events)
    return tuple((audience, line) for audience, line in lines if line)
