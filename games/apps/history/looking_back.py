"""A running game as a timeline, made only of what one viewer has seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.urls import reverse
from django.utils.translation import gettext as _

from games.apps.history.timelines import Link, Timeline
from games.apps.tables import hooks, seen
from games.apps.tables.models import Seat, Table
from games.core.engine import Event


@dataclass(frozen=True)
class LookBack(Timeline):
    steps: Sequence[seen.SeenStep]
    table: Table
    seat: Seat | None  # None for a spectator.

    @classmethod
    def for_viewer(cls, table: Table, seat: Seat | None) -> Self:
        viewer = None if seat is None else seat.number
        url = reverse("history:look-back", args=[table.code])
        return cls(table.board, table.names, None, seen.steps_seen(table, viewer), url, [viewer], table, seat)

    @property
    def viewer(self) -> int | None:
        return self.seats[0]

    def view(self, at: int, seat: int | None) -> Any:
        return seen.view_at(self.table, self.viewer, self.steps[at])

    def events(self, at: int, seat: int | None) -> list[Event]:
        return self.steps[at].events

    def score_offsets(self) -> list[int]:
        return [seat.score_offset for seat in self.table.seated]

    def focus(self, at: int) -> int | None:
        return self.steps[at].focus

    def describe_silent_step(self, at: int, seat: int | None) -> str:
        step = self.steps[at]
        if at == 0:
            return _("The game begins.")
        if step.is_undo:
            return _("A move is taken back.")
        if (
            step.own_move
            and self.viewer is not None
            and self.board.game.knows_rules(self.table.rules_version)
        ):
            label = self.board.label(self.view(at - 1, seat), step.own_move, self.names)
            return f"{self.names[self.viewer]}: {label}"
        done = [self.names[number] for number in self.steps[at - 1].to_move if number not in step.to_move]
        return _("%(name)s moves.") % {"name": done[0]} if done else _("The board changes.")

    def continue_link(self, at: int, seat: int | None) -> Link | None:
        if self.seat is None or not self.table.has_sandbox:
            return None
        return Link(_("Try it out"), hooks.sandbox_url.ask(self.seat, at))
