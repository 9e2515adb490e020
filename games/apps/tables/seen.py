"""A game as one viewer has seen it: the steps that they could tell from the one before, and nothing else."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from games.apps.tables import frames
from games.apps.tables.models import Table
from games.apps.tables.snapshot import Snapshot
from games.core.engine import Event, Move, SeatNumber
from games.core.engine.frames import Frame
from games.core.engine.outcome import visible
from games.infra.caching import SizedCache

STEPS_KEPT = 50_000  # Some 40 MB.


class SeenStep(NamedTuple):
    number: int  # Of its frame. That counts others' private moves too, so it is never shown.
    scores: list[int]
    to_move: tuple[SeatNumber, ...]
    events: list[Event]
    ends_turn: bool
    own_move: Move = ""
    is_undo: bool = False


class Read(NamedTuple):
    """How far a table's log has been read for one viewer."""

    length: int = 0
    steps: tuple[SeenStep, ...] = ()
    last_frame: Frame | None = None


_read: SizedCache[Read] = SizedCache(STEPS_KEPT)


def steps_seen(table: Table, viewer: SeatNumber | None) -> tuple[SeenStep, ...]:
    """From the start until now. None is a spectator."""
    length = Snapshot.from_table(table).length + 1
    known = _read.get((table.code, viewer)) or Read()
    if known.length > length:  # Another request has already seen a later move.
        known = Read()
    if known.length < length:
        known = _read_on(table, viewer, known, length)
        _read.put((table.code, viewer), known, len(known.steps))
    return known.steps


def view_at(table: Table, viewer: SeatNumber | None, step: SeenStep) -> Any:
    return table.rules.view(frames.logged(table, step.number).position(table.rules), viewer)


def step_of_event(table: Table, viewer: SeatNumber | None, steps: Sequence[SeenStep], event: int) -> int:
    """The index of the step behind a line of the table's log. One that has left the log gives the oldest."""
    snapshot = Snapshot.from_table(table)
    numbers = [number for number, logged in snapshot.recent if logged.audience in (None, viewer)] or [0]
    index = min(max(event - snapshot.events_before_recent(viewer), 0), len(numbers) - 1)
    return bisect_right(steps, numbers[index], key=lambda step: step.number) - 1


def step_before_news(table: Table, viewer: SeatNumber | None, steps: Sequence[SeenStep]) -> int:
    """The index of the step after which others have moved since the viewer's turn, or in the latest turn."""
    latest_turn = max((at for at, step in enumerate(steps[:-1]) if step.ends_turn), default=0)
    if viewer is None:
        return latest_turn
    since = Snapshot.from_table(table).turn_ended_at[viewer]
    news = (
        at
        for at, step in enumerate(steps)
        if step.number >= since and any(event.seat != viewer for event in step.events)
    )
    return next(news, latest_turn + 1) - 1


def _read_on(table: Table, viewer: SeatNumber | None, known: Read, length: int) -> Read:
    steps, before = list(known.steps), known.last_frame
    unread = islice(frames.logged_from(table, known.length), length - known.length)
    for number, frame in enumerate(unread, known.length):
        if frame.undoes == (steps[-1].number if steps else -1):
            steps.pop()
        elif before is None or _can_tell(table, viewer, before, frame):
            if frame.undoes is not None:  # Others have moved since, so the step stays, without its lines.
                steps = [step._replace(events=[]) if step.number == frame.undoes else step for step in steps]
            own_move = frame.entry.move if frame.entry and frame.entry.seat == viewer else ""
            events, is_undo = visible(frame.events, viewer), frame.undoes is not None
            steps.append(
                SeenStep(number, frame.scores, frame.to_move, events, frame.ends_turn, own_move, is_undo)
            )
        before = frame
    return Read(length, tuple(steps), before)


def _can_tell(table: Table, viewer: SeatNumber | None, before: Frame, after: Frame) -> bool:
    if visible(after.events, viewer) or before.to_move != after.to_move:
        return True
    earlier, later = (table.rules.view(frame.position(table.rules), viewer) for frame in (before, after))
    return bool(earlier != later)
