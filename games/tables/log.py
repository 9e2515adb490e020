"""A table's whole log, in words. The API gives it with every move, so each step is worded only once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.engine.frames import Frame
from games.tables import frames, wording
from games.tables.models import Seat, Table
from games.tables.snapshot import Snapshot


class Step(NamedTuple):
    undoes: int | None
    lines: list[tuple[int | None, str]]  # Each with its audience.


def whole_log(table: Table, seat: Seat | None) -> list[str]:
    """Every line that this viewer may read, oldest first. A finished game hides none."""
    names, count = tuple(table.names), Snapshot.of(table).length + 1
    known = _known_steps(table.code, names)
    if (start := len(known)) < count:
        known |= {
            number: _step(table, names, frame)
            for number, frame in enumerate(frames.logged_from(table, start), start)
        }
    steps = [known[number] for number in range(count)]
    undone = {step.undoes for step in steps}
    reader = None if seat is None else seat.number
    return [
        line
        for number, step in enumerate(steps)
        if number not in undone
        for audience, line in step.lines
        if audience is None or audience == reader or table.result is not None
    ]


@lru_cache(maxsize=100)
def _known_steps(code: str, names: tuple[str, ...]) -> dict[int, Step]:
    """By number, for the caller to add to. A log only grows, so they stay true."""
    return {}


def _step(table: Table, names: Sequence[str], frame: Frame) -> Step:
    lines = ((event.audience, wording.describe(table.board, names, event)) for event in frame.events)
    return Step(frame.undoes, [(audience, line) for audience, line in lines if line])
