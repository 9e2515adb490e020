"""One sheet, ready to be drawn."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import msgspec

from games.core.engine import Move
from games.titles.moon.board.places import as_printed
from games.titles.moon.board.sheets import DESIGNS, Design
from games.titles.moon.rules import moves, zones
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import HIGHEST, LOWEST
from games.titles.moon.rules.marks import Circles
from games.titles.moon.rules.state import Sheet


class Space(NamedTuple):
    name: str
    mark: str
    hint: str  # The numbers that still fit, in a few characters.
    label: str
    look: str
    mine: bool


_encode = msgspec.msgpack.Encoder(order="deterministic").encode


@dataclass(eq=False)
class Pad:
    """Equal pads are drawn alike, so a drawing can be reused. Do not change one."""

    key: str  # Its adventure's.
    sheet: Sheet
    before: Sheet  # As the others see it. What differs is drawn as not yet revealed.
    assisted: bool = False
    mine: bool = False  # Its spaces can be tapped.
    targets: Mapping[Move, str] = field(default_factory=dict)  # The moves that are one tap, with labels.
    news: Collection[str] = ()  # Spaces and rewards that changed in the last round, and "errors".
    chosen: int | None = None  # The space that waits for an astronaut's number.

    def __post_init__(self) -> None:
        self._contents = _encode(vars(self))

    def __hash__(self) -> int:
        return hash(self._contents)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pad) and self._contents == other._contents

    @property
    def adventure(self) -> Adventure:
        return ADVENTURES[self.key]

    @property
    def design(self) -> Design:
        return DESIGNS[self.key]

    @cached_property
    def windows(self) -> Sequence[range]:
        return moves.windows(self.adventure, self.sheet)

    def space(self, number: int) -> Space:
        name, mark = self.adventure.spaces[number], self.sheet.spaces[number]
        title = f"Space {as_printed(name)}"
        if mark is not None:
            look = "fresh" if self.before.spaces[number] is None else "news" if name in self.news else ""
            return Space(name, str(mark), "", f"{title}: {mark}", f"filled {look}".strip(), self.mine)
        hint, words = self._fitting(number) if self.assisted else ("", "empty")
        look = "chosen" if number == self.chosen else "dead" if hint == "X" else ""
        return Space(name, "", hint, f"{title}: {words}", look, self.mine)

    def _fitting(self, number: int) -> tuple[str, str]:
        shift = self.adventure.shift
        possible = range(max(LOWEST - shift, 0), HIGHEST + shift + 1)
        fitting = zones.overlap(self.windows[number], possible)
        if not fitting:
            return "X", "only an X fits"
        if fitting == possible:
            return "", "any number fits"
        if len(fitting) == 1:
            return str(fitting[0]), f"only {fitting[0]} fits"
        span = f"{fitting[0]}–{fitting[-1]}"
        return span, f"{span} fit"

    def look(self, circles: Circles, number: int, *, lost: bool = False) -> str:
        """How something that can be circled or drawn looks now."""
        if number not in circles.on(self.sheet):
            return "lost" if lost else "open"
        return "on" if number in circles.on(self.before) else "on fresh"
