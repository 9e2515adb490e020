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
FRAME_SIZE = 20  # What the frame that each entry holds takes up, counted in steps.


class SeenStep(NamedTuple):
    number: int  # Of its frame. That counts others' private moves too, so it is never shown.
    serial: int  # Its place among all that the viewer has seen. Unlike an index, it survives an undo.
    scores: list[int]
    to_move: tuple[SeatNumber, ...]
    events: list[Event]
    ends_turn: bool
    own_move: Move = ""
    is_undo: bool = False
    focus: SeatNumber | None = None  # Whose part it is, of a frame that shows several seats' moves at once.


class _Progress(NamedTuple):
    """How far a table's log has been read for one viewer."""

    length: int = 0
    steps: tuple[SeenStep, ...] = ()
    ever_seen: tuple[SeenStep, ...] = ()  # By serial, with the steps that were taken back.
    last_frame: Frame | None = None


_progress: SizedCache[_Progress] = SizedCache(STEPS_KEPT)


def steps_seen(table: Table, viewer: SeatNumber | None) -> tuple[SeenStep, ...]:
    """From the start until now. None is a spectator."""
    return _read(table, viewer).steps


def step_by_serial(table: Table, viewer: SeatNumber | None, serial: int) -> SeenStep | None:
    """A step that the viewer has seen, even if it was taken back since."""
    ever_seen = _read(table, viewer).ever_seen
    return ever_seen[serial] if serial < len(ever_seen) else None


def view_at(table: Table, viewer: SeatNumber | None, step: SeenStep) -> Any:
    return table.rules.view(frames.logged(table, step.number).position(table.rules), viewer)


def step_of_event(table: Table, viewer: SeatNumber | None, steps: Sequence[SeenStep], event: int) -> int:
    """The index of the step behind a line of the table's log. One that has left the log gives the oldest."""
    snapshot = Snapshot.from_table(table)
    numbers = [number for number, logged in snapshot.recent if logged.audience in (None, viewer)] or [0]
    index = min(max(event - snapshot.events_before_recent(viewer), 0), len(numbers) - 1)
    at = bisect_right(steps, numbers[index], key=lambda step: step.number) - 1
    later_in_frame = numbers[index + 1 :].count(numbers[index])
    while steps[at].focus is not None and later_in_frame >= len(steps[at].events):
        later_in_frame -= len(steps[at].events)
        at -= 1
    return at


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


def _read(table: Table, viewer: SeatNumber | None) -> _Progress:
    length = Snapshot.from_table(table).length + 1
    known = _progress.get((table.code, viewer)) or _Progress()
    if known.length > length:  # Another request has already seen a later move.
        known = _Progress()
    if known.length < length:
        known = _read_on(table, viewer, known, length)
        _progress.put((table.code, viewer), known, FRAME_SIZE + len(known.ever_seen))
    return known


def _read_on(table: Table, viewer: SeatNumber | None, known: _Progress, length: int) -> _Progress:
    steps, ever_seen, before = list(known.steps), list(known.ever_seen), known.last_frame
    unread = islice(frames.logged_from(table, known.length), length - known.length)
    for number, frame in enumerate(unread, known.length):
        if steps and frame.undoes == steps[-1].number:
            steps.pop()
        elif before is None or _can_tell(table, viewer, before, frame):
            if frame.undoes is not None:  # Others have moved since, so the step stays, without its move.
                steps = [
                    step._replace(events=[], own_move="") if step.number == frame.undoes else step
                    for step in steps
                ]
            ever_seen.append(_step(frame, number, len(ever_seen), viewer))
            steps += _by_seat(table, ever_seen[-1]) if table.rules.simultaneous else ever_seen[-1:]
        before = frame
    return _Progress(length, tuple(steps), tuple(ever_seen), before)


def _step(frame: Frame, number: int, serial: int, viewer: SeatNumber | None) -> SeenStep:
    return SeenStep(
        number=number,
        serial=serial,
        scores=frame.scores,
        to_move=frame.to_move,
        events=visible(frame.events, viewer),
        ends_turn=frame.ends_turn,
        own_move=frame.entry.move if frame.entry and frame.entry.seat == viewer else "",
        is_undo=frame.undoes is not None,
    )


def _by_seat(table: Table, step: SeenStep) -> list[SeenStep]:
    """Moves that were revealed together become a step each, so that each can be watched by itself."""
    parts: list[SeenStep] = []
    for event in step.events:
        seat = event.seat if event.seat in range(table.size) else None
        if not parts or seat not in (None, parts[-1].focus):
            parts.append(step._replace(events=[], ends_turn=False, own_move="", focus=seat))
        parts[-1].events.append(event)
    if len({part.focus for part in parts} - {None}) < 2:
        return [step]
    return [*parts[:-1], step._replace(events=parts[-1].events, focus=parts[-1].focus)]


def _can_tell(table: Table, viewer: SeatNumber | None, before: Frame, after: Frame) -> bool:
    if visible(after.events, viewer) or before.to_move != after.to_move:
        return True
    earlier, later = (table.rules.view(frame.position(table.rules), viewer) for frame in (before, after))
    return bool(earlier != later)
