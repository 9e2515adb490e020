"""A player's private plan: moves that the board offers them one by one, and never makes for them."""

from collections.abc import Sequence

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.models import User
from games.apps.tables.exceptions import Illegal, NotYours
from games.apps.tables.locking import locked
from games.apps.tables.models import Seat
from games.core.engine import Move
from games.infra.database import statements


class PlannedMove(Struct, omit_defaults=True):
    turn: int  # The seat's turn for which it is meant, as `Game.turn` numbers it.
    move: Move
    made_as: int | None = None  # The number of the frame in which the player made it. It is never shown.


def keep(code: str, by: User, number: int, moves: Sequence[PlannedMove]) -> int:
    """Replace the seat's plan. Returns how many of the moves can still come."""
    with locked(code) as table:
        seat = next((seat for seat in table.seats_of(by) if seat.number == number and seat.active), None)
        if seat is None:
            raise NotYours(_("You are no longer playing this game."))
        if not (to_come := _to_come(seat, moves)):
            raise Illegal(_("That line has no move of yours that is still to come, so no plan was kept."))
        _store(seat, to_come)
    return len(to_come)


def drop(code: str, seat: Seat) -> None:
    if seat.plan:
        with locked(code):
            _store(seat, [])


def next_move(seat: Seat) -> Move | None:
    """The first move that was meant for this turn and is not yet made. It may no longer be legal."""
    planned = _next(seat, _load(seat))
    return None if planned is None else planned.move


def export_of(user: User) -> list[dict[str, object]]:
    """Without `made_as`: a frame's number would tell how many private moves the rivals have made."""
    seats = user.seats.exclude(plan="").select_related("table").only("user", "number", "plan", "table__code")
    return [
        {
            "code": seat.table.code,
            "seat": seat.number,
            "moves": [{"turn": planned.turn, "move": planned.move} for planned in _load(seat)],
        }
        for seat in seats.order_by("table__created_at", "number")
    ]


# These are for the move service, which holds the table's lock.


def mark_made(seat: Seat, move: Move, frame_number: int) -> None:
    plan = _load(seat)
    if (planned := _next(seat, plan)) is not None and planned.move == move:
        planned.made_as = frame_number
        _store(seat, plan)


def mark_taken_back(seat: Seat, frame_number: int) -> None:
    plan = _load(seat)
    for planned in plan:
        if planned.made_as == frame_number:
            planned.made_as = None
            _store(seat, plan)


def _to_come(seat: Seat, plan: Sequence[PlannedMove]) -> list[PlannedMove]:
    return [
        planned
        for planned in plan
        if planned.made_as is None and (seat.turn is None or planned.turn >= seat.turn)
    ]


def _next(seat: Seat, plan: Sequence[PlannedMove]) -> PlannedMove | None:
    return next((planned for planned in _to_come(seat, plan) if planned.turn == seat.turn), None)


def _load(seat: Seat) -> list[PlannedMove]:
    return msgspec.json.decode(seat.plan, type=list[PlannedMove]) if seat.plan else []


def _store(seat: Seat, plan: Sequence[PlannedMove]) -> None:
    seat.plan = msgspec.json.encode(plan).decode() if plan else ""
    statements.update(seat, "plan")
