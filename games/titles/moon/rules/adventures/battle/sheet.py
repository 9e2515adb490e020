"""The Battle's sheet, and the ring in which neighbours share it.

A side has its player's half under plain names, and the neighbour's under the same names with `RIVAL_PREFIX`.
A sheet is stored as the side of whoever plays on it in odd rounds, and `flip` gives the other's.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Final

from games.core.engine import SeatNumber
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Circles, Track, scale
from games.titles.moon.rules.seating import Seating
from games.titles.moon.rules.state import Mark, Public, Sheet

OWN: Final = "own"
RIVAL: Final = "rival"
RIVAL_PREFIX = "rival-"
MOON_SPOTS = 2

PLANTS = scale("plant", 0, 2, 4, 7, 10, 13, 17, 21, 25, 30, 35, 40)
WATER = scale("water", 0, 3, 6, 10, 14, 19, 24, 30, 37, 45)
HARVESTS = {Action.PLANT: PLANTS, Action.WATER: WATER}
GREEN = scale("green", 2, 3, 4, 6, 8)
BLUE = scale("blue", 2, 4, 6, 8, 10)
GREY = scale("grey", 4, 5, 6, 9, 12)
VALUES = (GREEN, BLUE, GREY)
PLANNING = scale("planning", 0, 3, 6, 10, 15, 21, 28, 36)
ASTRONAUTS = Track("astronaut", 6)
ASTRONAUTS_SPENT = Track("astronauts-spent", 6)
CONTROLLED = Circles("controlled")  # By the planet's place in PLANETS.
RIVAL_CONTROLLED = Circles(RIVAL_PREFIX + CONTROLLED.name)

_HALF_BELT = (
    (),
    (Action.PLANT,),
    (Action.WATER,),
    (Action.PLANT,),
    (Action.WATER, Action.ENERGY),
    (Action.ENERGY, Action.ENERGY),
)
BELT = (*_HALF_BELT, (Action.PLANNING, Action.PLANNING), *reversed(_HALF_BELT))  # Each asteroid's bonuses.
ASTEROIDS = Track("asteroids", len(BELT))


def rival_count(track: Track, sheet: Sheet) -> int:
    return sheet.tracks.get(RIVAL_PREFIX + track.name, 0)


def free(track: Track, sheet: Sheet) -> int:
    """What is left of something that both players take from: the belt, a moon or a stock."""
    return track.left(sheet) - rival_count(track, sheet)


@dataclass(frozen=True, eq=False)
class Planet:
    index: int
    name: str
    value: Track  # Of its type.
    numbers: range
    spaces: range
    bonuses: dict[int, Action]  # By space.
    stock: dict[Action, Track]  # What a side has taken of it.
    moon: Track

    def marks(self, sheet: Sheet) -> list[Mark]:
        return sheet.spaces[self.spaces.start : self.spaces.stop]

    def next_space(self, sheet: Sheet) -> int | None:
        left = self.marks(sheet).count(None)
        return self.spaces.stop - left if left else None

    def insignia(self, sheet: Sheet) -> tuple[int, int]:
        """The side's own and the rival's, those on the moon included."""
        marks = self.marks(sheet)
        return marks.count(OWN) + self.moon.count(sheet), marks.count(RIVAL) + rival_count(self.moon, sheet)

    def holders(self, sheet: Sheet) -> tuple[bool, bool]:
        """Whether the side and the rival control it, or would if it were decided now."""
        own, rival = self.insignia(sheet)
        return own >= max(rival, 1), rival >= max(own, 1)

    def is_closed(self, sheet: Sheet) -> bool:
        """A full planet is still open while the bonus of its last space is taken."""
        return self.index in CONTROLLED.on(sheet) or self.index in RIVAL_CONTROLLED.on(sheet)

    def has_moon_spot(self, sheet: Sheet) -> bool:
        return free(self.moon, sheet) > 0 and not self.is_closed(sheet)


def _planets(*rows: tuple[Track, int, int, str, int, int]) -> tuple[Planet, ...]:
    planets, start = [], 0
    for index, (value, low, high, chain, plants, water) in enumerate(rows):
        name, bonuses = str(index + 1), dict(zip(count(start), chain.split()))
        planets.append(
            Planet(
                index,
                name,
                value,
                range(low, high + 1),
                range(start, start + len(bonuses)),
                {space: Action(bonus) for space, bonus in bonuses.items() if bonus != "-"},
                {Action.PLANT: Track(f"plants-{name}", plants), Action.WATER: Track(f"water-{name}", water)},
                Track(f"moon-{name}", MOON_SPOTS),
            )
        )
        start += len(bonuses)
    return tuple(planets)


PLANETS = _planets(
    # Type, lowest and highest number, each space's bonus, plants and water in stock.
    (GREEN, 0, 3, "- - plant", 1, 1),
    (GREY, 3, 5, "- - - - robot", 1, 1),
    (BLUE, 5, 7, "- - robot - water", 2, 1),
    (GREY, 7, 9, "plant - - - plant - robot", 2, 1),
    (GREEN, 9, 11, "- - - water plant", 2, 1),
    (BLUE, 11, 13, "- - - - water", 2, 1),
    (GREEN, 13, 17, "- - plant", 2, 0),
)
PLANET_NAMES = [planet.name for planet in PLANETS]
PLANET_AT = [planet for planet in PLANETS for _space in planet.spaces]
SPACES = [f"{planet.name}.{place + 1}" for planet in PLANETS for place in range(len(planet.spaces))]


def stored_astronauts(sheet: Sheet) -> int:
    return ASTRONAUTS.count(sheet) - ASTRONAUTS_SPENT.count(sheet)


def controlled(sheet: Sheet) -> list[Planet]:
    return [PLANETS[index] for index in CONTROLLED.on(sheet)]


_FLIPPED_MARKS: dict[Mark, Mark] = {OWN: RIVAL, RIVAL: OWN, None: None}
_RIVAL_ERRORS = RIVAL_PREFIX + "errors"


def _flipped_name(name: str) -> str:
    return name.removeprefix(RIVAL_PREFIX) if name.startswith(RIVAL_PREFIX) else RIVAL_PREFIX + name


def flip(sheet: Sheet, missions: dict[str, int] | None = None) -> Sheet:
    """The same sheet from the other end, with these mission boxes."""
    tracks = {_flipped_name(name): marks for name, marks in sheet.tracks.items()}
    errors = tracks.pop("errors", 0)
    if sheet.errors:
        tracks[_RIVAL_ERRORS] = sheet.errors
    return Sheet(
        [*map(_FLIPPED_MARKS.__getitem__, sheet.spaces)],
        tracks,
        {_flipped_name(name): circled for name, circled in sheet.circled.items()},
        missions={**(missions or {})},
        errors=errors,
    )


class Ring(Seating):
    """Sheet k lies between seat k and the next. Solo, ASTRA sits where a second player would."""

    def sheet_count(self, seats: int) -> int:
        return max(seats, 2)

    def sheets_of(self, public: Public, seat: SeatNumber) -> Sequence[int]:
        return seat, (seat - 1) % len(public.sheets)

    def active_sheet(self, public: Public, seat: SeatNumber) -> int:
        return self.sheets_of(public, seat)[(public.round + 1) % 2]

    def players(self, public: Public, number: int, seat: SeatNumber) -> Sequence[SeatNumber]:
        return seat, (seat + 1) % len(public.sheets) if number == seat else number

    def side(self, public: Public, number: int, seat: SeatNumber) -> Sheet:
        return public.sheets[number] if number == seat else flip(public.sheets[number])

    def store(self, public: Public, number: int, seat: SeatNumber, side: Sheet) -> None:
        public.sheets[number] = side if number == seat else flip(side, public.sheets[number].missions)
