"""The Virus's sheet, and where a propagation strikes it. A virus is known by its home quarter's number."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from games.titles.moon.rules.components import LETTERS
from games.titles.moon.rules.marks import Circles, Track
from games.titles.moon.rules.state import Sheet

INFECTED: Final = "infected"
QUARTER_SIZE = 5
GREY = "grey"


@dataclass(frozen=True)
class Quarter:
    number: int
    name: str
    spaces: range
    tank: int | None  # Its space.
    plants: Track
    energy: Track  # Besides the one that is circled from the start.
    virus: str  # The colour of the virus that is, or can be, at home here.

    def empty(self, sheet: Sheet) -> int:
        return sheet.spaces[self.spaces.start : self.spaces.stop].count(None)

    def written(self, sheet: Sheet) -> int:
        marks = sheet.spaces[self.spaces.start : self.spaces.stop]
        return QUARTER_SIZE - marks.count(None) - marks.count(INFECTED)

    def multiplier(self, sheet: Sheet) -> int:
        return 1 + self.energy.count(sheet)

    def score(self, sheet: Sheet) -> int:
        return self.written(sheet) * self.multiplier(sheet)


def _quarter(number: int, name: str, tank: int | None, plants: int, virus: str) -> Quarter:
    spaces = range(number * QUARTER_SIZE, (number + 1) * QUARTER_SIZE)
    tracks = Track(f"plants-{name}", plants), Track(f"energy-{name}", 2)
    return Quarter(number, name, spaces, None if tank is None else spaces[tank - 1], *tracks, virus)


QUARTERS = (
    _quarter(0, "1a", tank=1, plants=1, virus=GREY),
    _quarter(1, "1b", tank=2, plants=1, virus="red"),
    _quarter(2, "2a", tank=3, plants=2, virus="green"),
    _quarter(3, "2b", tank=5, plants=1, virus=GREY),
    _quarter(4, "3a", tank=3, plants=2, virus=""),
    _quarter(5, "3b", tank=None, plants=2, virus="purple"),
    _quarter(6, "3c", tank=4, plants=2, virus=""),
    _quarter(7, "4a", tank=2, plants=1, virus=GREY),
    _quarter(8, "4b", tank=3, plants=2, virus="blue"),
    _quarter(9, "5a", tank=2, plants=1, virus="yellow"),
    _quarter(10, "5b", tank=3, plants=1, virus=GREY),
)
QUARTER_NAMES = [quarter.name for quarter in QUARTERS]
SPACES = [f"{name}.{place}" for name in QUARTER_NAMES for place in range(1, QUARTER_SIZE + 1)]
FLOORS = [[quarter for quarter in QUARTERS if quarter.name[0] == floor] for floor in "12345"]
ZONES = [range(floor[0].spaces.start, floor[-1].spaces.stop) for floor in FLOORS]
HOMES = {quarter.virus: quarter.number for quarter in QUARTERS if quarter.virus not in ("", GREY)}
GREY_SPACES = [space for quarter in QUARTERS if quarter.virus == GREY for space in quarter.spaces]
MISSION_VIRUSES = dict(zip(LETTERS, (HOMES["red"], HOMES["purple"], HOMES["yellow"]), strict=True))

_NEIGHBOURS = {  # Each walkway once, at its earlier end.
    "1a": "1b 3a 4a",
    "1b": "2a 3a 3b",
    "2a": "2b 3b 3c",
    "2b": "3c 5b",
    "3a": "3b 4a 4b",
    "3b": "3c 4b 5a",
    "3c": "5a 5b",
    "4a": "4b",
    "4b": "5a",
    "5a": "5b",
}
WALKWAY_NAMES = [f"{start}-{end}" for start, ends in _NEIGHBOURS.items() for end in ends.split()]
WALKWAY_ENDS = [(QUARTER_NAMES.index(name[:2]), QUARTER_NAMES.index(name[3:])) for name in WALKWAY_NAMES]


@dataclass(frozen=True)
class Harvest:
    """The track that counts circled plants or tanks, with what each count reaches."""

    track: Track
    points: dict[int, int]
    bonus: str  # The verb of the question that each of those counts asks.
    virus_at: int
    virus: int
    alarms: dict[int, int]  # The number of each.

    def value(self, count: int) -> int:
        return max((points for needed, points in self.points.items() if needed <= count), default=0)


PLANTS = Harvest(
    Track("plants", 16),
    {2: 5, 4: 10, 7: 20, 10: 35, 13: 55, 16: 80},
    bonus="close",
    virus_at=5,
    virus=HOMES["green"],
    alarms={8: 0, 11: 1},
)
WATER = Harvest(
    Track("tanks", 10),
    {2: 10, 4: 20, 6: 35, 8: 55, 10: 80},
    bonus="energy",
    virus_at=3,
    virus=HOMES["blue"],
    alarms={5: 2, 7: 3},
)
HARVESTS = (PLANTS, WATER)
ALARM_NAMES = [f"{each.track.name}-{count}" for each in HARVESTS for count in each.alarms]

ASTRONAUTS = Track("astronaut", 6)
PLANNING = Track("planning", 6)
ERRORS_DUE = Track("errors-due", 2)  # The errors whose propagation is still to come.
CLOSED = Circles("closed")
TANKS = Circles("tanks")
EVACUATED = Circles("evacuated")
RELEASED, ACTIVE = Circles("released"), Circles("active")
SOUNDED, SPENT = Circles("sounded"), Circles("spent")
LOSSES = Circles("losses")  # A quarter's number, once for each space that is still to be infected there.


def quarter_of(space: int) -> Quarter:
    return QUARTERS[space // QUARTER_SIZE]


@lru_cache(maxsize=4096)
def exits(closed: tuple[int, ...]) -> list[dict[int, int]]:
    """For each quarter, its open walkways and the quarters that they lead to."""
    found: list[dict[int, int]] = [{} for _quarter in QUARTERS]
    for walkway, (start, end) in enumerate(WALKWAY_ENDS):
        if walkway not in closed:
            found[start][walkway], found[end][walkway] = end, start
    return found


def quarantined(sheet: Sheet) -> list[int]:
    return [number for number, open_ in enumerate(exits(CLOSED.on(sheet))) if not open_]


def strikes(sheet: Sheet, viruses: Iterable[int], propagations: int) -> list[tuple[int, int | None]]:
    """For each space that would be infected: its quarter, and the walkway that the virus takes to it."""
    empty, open_ = [quarter.empty(sheet) for quarter in QUARTERS], exits(CLOSED.on(sheet))
    found: list[tuple[int, int | None]] = []
    for home in sorted(viruses) * propagations:
        for walkway, quarter in [(None, home)] if empty[home] else open_[home].items():
            if empty[quarter]:
                empty[quarter] -= 1
                found.append((quarter, walkway))
    return found


def loose_viruses(sheet: Sheet) -> set[int]:
    """Those that strike in the next propagation, as far as this sheet shows."""
    return {*ACTIVE.on(sheet), *RELEASED.on(sheet)}
