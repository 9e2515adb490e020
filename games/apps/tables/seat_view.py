"""What one viewer may see of a started table. Pages, sockets, the API and bots get this, never the state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.apps.tables.models import Seat, Table
from games.apps.tables.snapshot import Snapshot
from games.core.engine import Event, Move, Standing


@dataclass(frozen=True)
class SeatView:
    table: Table
    seat: Seat | None  # None for a spectator.
    view: Any
    standing: Standing
    to_move: tuple[int, ...]
    moves: list[Move]
    version: int
    can_undo: bool
    recent: list[tuple[Event, bool]]  # Oldest first, each with whether it came since the seat's last turn.
    first_recent: int  # The number of the oldest of those, among the events that this viewer has seen.

    @property
    def number(self) -> int | None:
        return None if self.seat is None else self.seat.number

    @property
    def news(self) -> list[Event]:
        return [event for event, is_news in self.recent if is_news]


def view_for(table: Table, seat: Seat | None) -> SeatView:
    snapshot = Snapshot.from_table(table)
    match, rules = snapshot.match(table), table.rules
    number = None if seat is None else seat.number
    over = match.ending is not None
    in_control = seat is not None and not (over or seat.forfeited or seat.stand_in)
    since = snapshot.length + 1 if number is None or over else snapshot.turn_ended_at[number]
    see = rules.open_view if over and not table.is_sealed else rules.view
    return SeatView(
        table=table,
        seat=seat,
        view=see(match.state, number),
        standing=rules.standing(match.state),
        to_move=match.to_move,
        moves=match.legal_moves(number) if in_control else [],
        version=0 if number is None else snapshot.versions[number],
        can_undo=in_control and number is not None and bool(snapshot.undoable[number]),
        recent=[
            (event, at >= since and event.seat != number)
            for at, event in snapshot.recent
            if over or event.audience in (None, number)
        ],
        first_recent=snapshot.events_before_recent(number),
    )


def seat_in_play(mine: Sequence[Seat], holding: int | None = None) -> Seat | None:
    """Which of one person's seats to show: `holding` while it is to move, else the next that is."""
    in_order = sorted(
        mine, key=lambda seat: (not seat.to_move or bool(seat.acting_bot), seat.number != holding)
    )
    return in_order[0] if in_order else None


def revision_for(revisions: Sequence[int], numbers: Sequence[int]) -> int:
    """A number that rises whenever the board changes for someone with these seats, or with none."""
    return sum(revisions[number] for number in numbers) if numbers else revisions[-1]
