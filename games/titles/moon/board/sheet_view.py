"""One seat's side of a sheet, as the plain facts that the macros in `parts.jinja` draw."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from games.core.engine import Move, SeatNumber
from games.core.wording import gettext as _
from games.titles.moon.rules import zones
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.components import HIGHEST, LOWEST
from games.titles.moon.rules.marks import Circles, Reward, Track
from games.titles.moon.rules.state import Mark, Sheet


class Space(Struct, frozen=True, array_like=True):
    name: str
    mark: Mark
    fits: tuple[int, int] | None  # With counting help: the lowest and highest number, unless all fit.
    look: str
    tappable: bool

    def label(self, space: str) -> str:
        """For a screen reader, given what the sheet calls the space."""
        if self.mark is not None:
            return _("Space %(space)s: %(mark)s") % {"space": space, "mark": self.mark}
        if self.look == "closed":
            return _("Space %(space)s: out of reach") % {"space": space}
        if self.look == "only-x":
            return _("Space %(space)s: only an X fits") % {"space": space}
        if not self.fits:
            return _("Space %(space)s: empty") % {"space": space}
        low, high = self.fits
        if low == high:
            return _("Space %(space)s: only %(number)d fits") % {"space": space, "number": low}
        return _("Space %(space)s: %(low)d–%(high)d fit") % {"space": space, "low": low, "high": high}


class Count(NamedTuple):
    """A track's marks. Those past `before` are not revealed yet."""

    now: int
    before: int


class RewardState(Struct, frozen=True, array_like=True):
    status: str  # "open", or as in `Sheet.rewards`.
    is_news: bool


@dataclass(frozen=True)
class SheetView:
    adventure: Adventure
    sheet: Sheet
    before: Sheet  # As the others see it. What differs is drawn as "fresh".
    assisted: bool = False
    tappable: bool = False
    legal: Collection[Move] = ()
    news: Collection[str] = ()  # Spaces and rewards that changed in the last round, and "errors".
    chosen: int | None = None  # The space that waits for an astronaut's number.
    players: Sequence[tuple[SeatNumber, str]] = ()  # As `Seating.players`, with their names.
    solo: bool = False
    url: str = ""  # Of its close-up.
    other: "SheetView | None" = None  # The seat's other sheet, if it has two.

    @cached_property
    def spaces(self) -> list[Space]:
        adventure, tappable = self.adventure, self.tappable
        windows = adventure.windows(self.sheet) if self.assisted else []
        helps = {window: self._counting_help(window) for window in set(windows)}
        spaces, accessible = [], {*adventure.accessible(self.sheet)}
        for number, (name, mark) in enumerate(zip(adventure.spaces, self.sheet.spaces, strict=True)):
            fits, look = None, ""
            if mark is not None:
                is_fresh = self.before.spaces[number] is None
                look = "filled fresh" if is_fresh else "filled news" if name in self.news else "filled"
            elif number == self.chosen:
                look = "chosen"
            elif number not in accessible:
                look = "closed"
            elif windows:
                fits, look = helps[windows[number]]
            spaces.append(Space(name, mark, fits, look, tappable))
        return spaces

    def _counting_help(self, window: range) -> tuple[tuple[int, int] | None, str]:
        """`fits` and `look` for an empty space that allows these numbers."""
        shift = self.adventure.shift
        possible = range(max(LOWEST - shift, 0), HIGHEST + shift + 1)
        if not (fitting := zones.overlap(window, possible)):
            return None, "only-x"
        return None if fitting == possible else (fitting[0], fitting[-1]), ""

    def count(self, track: Track) -> Count:
        return Count(track.count(self.sheet), track.count(self.before))

    @property
    def errors(self) -> Count:
        return Count(self.sheet.errors, self.before.errors)

    def reward(self, reward: Reward) -> RewardState:
        status = self.sheet.rewards.get(reward.key, "open")
        return RewardState(status, status == "crossed" and reward.key in self.news)

    def look(self, circles: Circles, number: int, *, lost: bool = False) -> str:
        """How something that can be circled or drawn looks now."""
        if number not in circles.on(self.sheet):
            return "lost" if lost else "open"
        return "on" if number in circles.on(self.before) else "on fresh"

    def link(self, circles: Circles, number: int, move: Move) -> str:
        """How a wall or a tunnel looks. It is not drawn until it is built, or `move` can build it."""
        return "open" if move in self.legal else self.look(circles, number).removeprefix("open")
