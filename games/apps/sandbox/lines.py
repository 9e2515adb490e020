"""A line of play that someone is trying out. It lives in their page's address, and is not stored."""

from dataclasses import dataclass
from typing import Any, Self

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.core import signing
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct
from msgspec.structs import replace

from accounts.models import User
from games.apps.tables import seen
from games.apps.tables.exceptions import Illegal, NotYours, Stale
from games.apps.tables.models import Seat, Table
from games.apps.tables.plans import PlannedMove
from games.core.engine import Move, SeatNumber
from games.core.engine.sandbox import Sandbox, Step
from games.infra.pacing import checkpoint

MAX_STEPS = 200  # Each request plays the whole line again, and an address must stay short.


class Line(Struct, frozen=True, array_like=True):
    owner: SeatNumber  # From whose view it starts.
    start: int  # The serial of a step that this seat has seen.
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
    """From the step with this index, or else from now."""
    steps = seen.steps_seen(seat.table, seat.number)
    return Line(seat.number, steps[-1 if start is None or start >= len(steps) else start].serial)


@dataclass
class Trial:
    """A line, played out."""

    seat: Seat
    line: Line
    sandbox: Sandbox
    is_behind: bool  # The table is no longer at the line's start.
    made_since: list[Move]  # The owner's moves at the table after that start.

    @classmethod
    def run(cls, seat: Seat, line: Line) -> Self:
        """Play the line as far as it is legal, and cut off the rest."""
        table = seat.table
        if (start := seen.step_by_serial(table, seat.number, line.start)) is None:  # As after a restore.
            raise Stale(_("The position that you tried moves from is no longer part of this game."))
        view = seen.view_at(table, seat.number, start)
        sandbox = Sandbox.open(table.rules, view, f"{line.start} {line.shuffle}")
        for step in line.steps:
            checkpoint()
            if not sandbox.play(step):
                break
        steps = seen.steps_seen(table, seat.number)
        return cls(
            seat,
            replace(line, steps=line.steps[: len(sandbox.played)]),
            sandbox,
            is_behind=steps[-1].serial != start.serial,
            made_since=[step.own_move for step in steps if step.serial > start.serial and step.own_move],
        )

    def play(self, step: Step) -> None:
        if len(self.line.steps) >= MAX_STEPS:
            limit = ngettext(
                "You can try at most %(count)d move in a row.",
                "You can try at most %(count)d moves in a row.",
                MAX_STEPS,
            )
            raise Illegal(limit % {"count": MAX_STEPS})
        if not self.sandbox.play(step):
            raise Illegal(self.sandbox.game.why_not(self.view(step.seat), step.move))
        self.line = replace(self.line, steps=(*self.line.steps, step))

    def began_next_turn(self) -> bool:
        """Whether the last move began another turn for the seat that made it."""
        last = self.sandbox.played[-1]
        return self.sandbox.game.turn(self.sandbox.state, last.step.seat) != last.turn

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
        has_diverged = False
        for move in self.made_since:
            if moves and move == moves[0].move:
                del moves[0]
            else:
                has_diverged = True
        if has_diverged and not self.seat.to_move:  # That turn went another way, and will not come again.
            return [planned for planned in moves if planned.turn != self.seat.turn]
        return moves
