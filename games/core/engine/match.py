"""One game in progress: entries go in, events and at last a result come out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal, Self

from msgspec import Struct

from games.core.engine.chance import SeededChance
from games.core.engine.game import AnyGame, Kit, Move, SeatNumber
from games.core.engine.options import Options
from games.core.engine.outcome import Event, rank
from games.core.wording import gettext

Ending = Literal["played", "forfeit", "draw", "abandon", "stop"]


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move or a forfeit by a seat; or the table's draw, abandonment or stop at a deadline."""

    kind: Literal["move", "forfeit", "draw", "abandon", "stop"] = "move"
    seat: SeatNumber | None = None
    move: Move = ""
    stand_in: bool = False  # A bot made this move for the seat's player.
    level: bool = False  # This forfeit came in the same instant as the one before, and shares its place.


class Result(Struct, frozen=True):
    """Scores and places by seat, then any built-in rivals. An abandoned game has no places."""

    scores: list[int]
    places: list[int]
    ending: Ending


class IllegalEntry(ValueError):
    """The entry cannot be made in this position. The message says why, and nothing has changed."""


@dataclass
class Match:
    game: AnyGame
    seats: int
    state: Any
    chance: SeededChance
    forfeits: list[SeatNumber] = field(default_factory=list)  # In the order in which they came.
    ending: Ending | None = None
    level: list[SeatNumber] = field(default_factory=list)  # Forfeits that tie with the one before.

    @classmethod
    def start(cls, game: AnyGame, kits: Sequence[Kit], options: Options, chance: SeededChance) -> Self:
        return cls(game, len(kits), game.setup(kits, options, chance), chance)

    @property
    def to_move(self) -> tuple[SeatNumber, ...]:
        return () if self.ending else self.game.to_move(self.state)

    def legal_moves(self, seat: SeatNumber | None) -> list[Move]:
        if seat is None or seat not in self.to_move:
            return []
        return self.game.legal_moves(self.state, seat)

    def apply(self, entry: Entry) -> list[Event]:
        if self.ending:
            raise IllegalEntry(gettext("The game is over."))
        if entry.level and not (entry.kind == "forfeit" and self.forfeits):
            raise IllegalEntry(gettext("Only a forfeit can be level, and only with an earlier one."))
        if entry.kind == "move":
            return self._move(self._seat_of(entry), entry.move)
        if entry.kind == "forfeit":
            self._forfeit(self._seat_of(entry), level=entry.level)
        elif entry.seat is not None:
            raise IllegalEntry(gettext("Only a move or a forfeit is made by a seat."))
        else:
            self.ending = entry.kind
        return [Event(f"table-{entry.kind}", entry.seat)]

    def _seat_of(self, entry: Entry) -> SeatNumber:
        if entry.seat is None or not 0 <= entry.seat < self.seats:
            raise IllegalEntry(gettext("There is no such seat."))
        return entry.seat

    def _move(self, seat: SeatNumber, move: Move) -> list[Event]:
        if seat not in self.to_move:
            raise IllegalEntry(gettext("It is not your turn."))
        if move not in self.game.legal_moves(self.state, seat):
            raise IllegalEntry(self.game.why_not(self.game.view(self.state, seat), move))
        events = self.game.play(self.state, seat, move, self.chance)
        if not self.to_move:
            self.ending = "played"
        return events

    def _forfeit(self, seat: SeatNumber, *, level: bool) -> None:
        if seat in self.forfeits:
            raise IllegalEntry(gettext("This seat has already forfeited."))
        self.forfeits.append(seat)
        if level:
            self.level.append(seat)
        if self.seats - len(self.forfeits) <= 1:
            self.ending = "forfeit"

    def result(self) -> Result | None:
        """How it ended, or None while it goes on. Who forfeits comes last, the earliest lowest."""
        if self.ending is None:
            return None
        standing = self.game.standing(self.state)
        if self.ending == "abandon":
            return Result(standing.scores, [], self.ending)
        instants = accumulate(int(seat not in self.level) for seat in self.forfeits)
        left_at = dict(zip(self.forfeits, instants, strict=True))
        keys = [
            (0, left_at[seat]) if seat in left_at else (1, 0 if self.ending == "draw" else -place)
            for seat, place in enumerate(standing.places)
        ]
        return Result(standing.scores, rank(keys), self.ending)
