"""A line of play that someone is trying out. It lives in their page's address, and is not stored."""

from dataclasses import dataclass
from typing import Any, Self

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.core import signing
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from accounts.models import User
from games.apps.tables import seen
from games.apps.tables.exceptions import Illegal, NotYours, Stale
from games.apps.tables.models import Seat, Table
from games.apps.tables.plans import PlannedMove
from games.core.engine import SeatNumber
from games.core.engine.sandbox import Sandbox, Step
from games.infra.pacing import checkpoint

MAX_STEPS = 200  # Each request plays the whole line again, and an address must stay short.


class Line(Struct, frozen=True, array_like=True):
    owner: SeatNumber  # From whose view it starts.
    start: int  # The index of one of the steps that this seat has seen.
    shuffle: int = 0  # Another number makes up other hidden cards and other luck.
    steps: tuple[Step, ...] = ()

    def sign(self, table: Table) -> str:
        return _signer(table).sign_object(msgspec.to_builtins(self), compress=True)

    @classmethod
    def unsign(cls, table: Table, token: str) -> Self:
        try:
            return msgspec.convert(_signer(table).unsign_object(token), cls)
        except (signing.BadSignature, msgspec.ValidationError):
            raise Illegal(_("That link to a sandbox is damaged. Choose “Try it out” again.")) from None


def _signer(table: Table) -> signing.Signer:
    return signing.Signer(salt=f"sandbox {table.code}")


def check_access(table: Table, user: User | AnonymousUser, number: SeatNumber | None) -> Seat:
    """The seat with this number, if it is the user's and the sandbox is open at this table."""
    seat = next((seat for seat in table.seats_of(user) if seat.number == number), None)
    if seat is None:
        raise NotYours(_("Only a player can try moves out, from their own seat."))
    if table.result is not None:
        raise Stale(_("The game is over. Its replay lets you play on from any position."))
    if not table.has_sandbox:
        raise NotYours(_("“Try it out” is off at this table."))
    return seat


def empty_line(seat: Seat, start: int | None) -> Line:
    """From this step, or else from now."""
    now = len(seen.steps_seen(seat.table, seat.number)) - 1
    return Line(seat.number, now if start is None else min(start, now))


@dataclass
class Trial:
    """A line, played out."""

    seat: Seat
    line: Line
    sandbox: Sandbox
    since: tuple[seen.SeenStep, ...]  # What has really happened after the line's start.

    @classmethod
    def run(cls, seat: Seat, line: Line) -> Self:
        """Play the line as far as it is legal, and cut off the rest."""
        table, steps = seat.table, seen.steps_seen(seat.table, seat.number)
        if (at := line.start) >= len(steps):
            raise Stale(_("The position that you tried moves from has been taken back."))
        view = seen.view_at(table, seat.number, steps[at])
        sandbox = Sandbox.open(table.rules, view, f"{at} {line.shuffle}")
        for step in line.steps:
            checkpoint()
            if not sandbox.play(step):
                break
        return cls(seat, replace(line, steps=line.steps[: len(sandbox.played)]), sandbox, steps[at + 1 :])

    def play(self, step: Step) -> None:
        if len(self.line.steps) >= MAX_STEPS:
            raise Illegal(_("You can try at most %(count)d moves in a row.") % {"count": MAX_STEPS})
        if not self.sandbox.play(step):
            raise Illegal(self.sandbox.game.why_not(self.view(self.seat_in_play(step.seat)), step.move))
        self.line = replace(self.line, steps=(*self.line.steps, step))

    def with_changes(self, **changes: Any) -> Self:
        return self.run(self.seat, replace(self.line, **changes))

    def seat_in_play(self, holding: SeatNumber | None) -> SeatNumber:
        """Whose view to show: the seat in hand while it is to move, else the owner, else the next."""
        to_move = self.sandbox.game.to_move(self.sandbox.state)
        return next(
            (seat for seat in (holding, self.line.owner, *to_move) if seat is not None and seat in to_move),
            self.line.owner,
        )

    def view(self, seat: SeatNumber) -> Any:
        return self.sandbox.game.view(self.sandbox.state, seat)

    def own_moves(self) -> list[PlannedMove]:
        """The owner's moves in the line, without those that they have meanwhile made at the table."""
        moves = [
            PlannedMove(played.turn, played.step.move)
            for played in self.sandbox.played
            if played.step.seat == self.line.owner
        ]
        for step in self.since:
            if moves and step.own_move == moves[0].move:
                del moves[0]
        return moves
