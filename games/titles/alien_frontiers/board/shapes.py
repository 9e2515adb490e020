"""Geometry that never changes: the territories' outlines, and the pips of the dice."""

from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

from games.titles.alien_frontiers.rules import components as box

PLANET_RADIUS = 240
DESERT_RADIUS = 84
LABEL_RADIUS = 166
# Clockwise from the top, around Burroughs Desert. planet.svg draws the terrain to match.
RING = (box.BRADBURY, box.LEM, box.HEINLEIN, box.POHL, box.VAN_VOGT, box.ASIMOV, box.HERBERT)


class Region(NamedTuple):
    outline: str
    x: int
    y: int


def _point(radius: float, sector: float) -> tuple[int, int]:
    angle = tau * sector / len(RING)
    return round(radius * sin(angle)), round(-radius * cos(angle))


def _line(points: list[tuple[int, int]]) -> str:
    return " ".join(f"{x} {y}" for x, y in points)


def _shore(sector: int) -> list[tuple[int, int]]:
    """Where a sector meets the Desert, clockwise."""
    steps = [sector - 0.5 + step / 4 for step in range(5)]
    return [_point(DESERT_RADIUS + 4 * sin(tau * 9 * step / len(RING)), step) for step in steps]


def _border(sector: int) -> list[tuple[int, int]]:
    """The wandering line before a sector, from the Desert outwards."""
    sector %= len(RING)
    stride = (PLANET_RADIUS - DESERT_RADIUS) / 8
    bends = [
        _point(DESERT_RADIUS + stride * step, sector - 0.5 + 0.03 * sin(1.9 * step + 2.3 * sector))
        for step in range(1, 8)
    ]
    return [_shore(sector)[0], *bends, _point(PLANET_RADIUS, sector - 0.5)]


def _sector(sector: int) -> Region:
    inwards = [*reversed(_border(sector + 1)), *reversed(_shore(sector)[1:-1])]
    rim = f"A{PLANET_RADIUS} {PLANET_RADIUS} 0 0 1 {_line(inwards[:1])}"
    return Region(f"M{_line(_border(sector))}{rim}L{_line(inwards[1:])}z", *_point(LABEL_RADIUS, sector))


REGIONS = {
    **{territory: _sector(sector) for sector, territory in enumerate(RING)},
    box.BURROUGHS: Region(f"M{_line([point for s in range(len(RING)) for point in _shore(s)[:-1]])}z", 0, 0),
}

# A seat's pips have its shape, so that its dice are known without their colour. The Relic's are round.
PIP_SHAPES = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-3.5-3.5h7v7h-7z",
    "m0-4.2 4.4 7.7h-8.8z",
    "m0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z",
)
FACES = ("", "4", "26", "246", "0268", "02468", "023568")  # Cells of a 3 by 3 grid, by value.


@cache
def pips(value: int, seat: int) -> str:
    """One path for a face that is 40 units wide.

    >>> pips(1, 3)
    'M20 20m0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z'
    """
    cells = [divmod(int(cell), 3) for cell in FACES[value]]
    return "".join(f"M{10 + 10 * column} {10 + 10 * row}{PIP_SHAPES[seat]}" for row, column in cells)
