"""A started game as its table stores it: one value, so that a move reads and writes one row."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

import msgspec
from msgspec import Raw, Struct, field

from games.apps.tables.models import Table
from games.core.engine import Event
from games.core.engine.chance import SeededChance
from games.core.engine.match import Match

RECENT_EVENTS = 60  # How many events each viewer's board can show.


class Logged(NamedTuple):
    number: int  # Of the move that it came from. It counts private moves too, so it is never shown.
    event: Event


class Snapshot(Struct):
    state_format: int
    state: Raw
    rolls: int
    forfeits: list[int]
    length: int  # The number of the last move.
    versions: list[int]  # By seat, like the next two.
    undoable: list[list[int]]  # The numbers of the moves that can be taken back.
    turn_ended_at: list[int] = field(name="rested_at")  # The number of the move that ended its last turn.
    recent: list[Logged]
    level: list[int] = []  # The forfeits that share a place with the one before.
    # How many lines of the log are older than `recent`: each seat's private ones, then the public ones.
    # None if they were not counted.
    older_lines: list[int] | None = None
    older_events: list[int] = []  # The same for events. An upgraded game counts from its upgrade.

    @classmethod
    def from_table(cls, table: Table) -> Self:
        return msgspec.json.decode(table.snapshot, type=cls)

    @classmethod
    def opening(cls, match: Match) -> Self:
        seats = range(match.seats)
        return cls(
            state_format=match.game.state_format,
            state=Raw(match.game.encode(match.state)),
            rolls=match.chance.rolls,
            forfeits=[],
            length=0,
            versions=[0 for _ in seats],
            undoable=[[] for _ in seats],
            turn_ended_at=[0 for _ in seats],
            recent=[Logged(0, event) for event in match.game.opening_events(match.state)],
            older_lines=[0] * (match.seats + 1),
        )

    def match(self, table: Table) -> Match:
        """A fresh copy of the game, to look at or play on."""
        state = table.rules.decode(self.state, self.state_format)
        ending = table.result["ending"] if table.result else None
        chance = SeededChance(table.seed, self.rolls)
        return Match(table.rules, table.size, state, chance, [*self.forfeits], ending, [*self.level])

    def forget(self, number: int) -> None:
        """Drop the events of a move that is taken back."""
        if (
            self.older_lines
            and any(self.older_lines)
            and not (self.recent and self.recent[0].number < number)
        ):
            self.older_lines = None  # Some of its lines may be among them.
        self.recent = [logged for logged in self.recent if logged.number != number]

    def advance(self, match: Match, events: Iterable[Event], is_line: Callable[[Event], object]) -> None:
        """Take in the game after one more move. `is_line` tells whether the log shows an event."""
        self.length += 1
        self.state_format, self.state = match.game.state_format, Raw(match.game.encode(match.state))
        self.rolls, self.forfeits, self.level = match.chance.rolls, match.forfeits, match.level
        self.recent += [Logged(self.length, event) for event in events]
        # Only public events push old ones out. If private ones did, others could count them.
        public = [index for index, logged in enumerate(self.recent) if logged.event.audience is None]
        if len(public) > RECENT_EVENTS:
            self.older_events = self.older_events or [0] * (match.seats + 1)
            for _, event in self.recent[: public[-RECENT_EVENTS]]:
                audience = -1 if event.audience is None else event.audience
                self.older_events[audience] += 1
                if self.older_lines and is_line(event):
                    self.older_lines[audience] += 1
            del self.recent[: public[-RECENT_EVENTS]]

    def events_before_recent(self, viewer: int | None) -> int:
        """Added to an event's place among the viewer's recent ones, this gives it a number that stays."""
        counts = self.older_events
        return counts[-1] + (0 if viewer is None else counts[viewer]) if counts else 0
