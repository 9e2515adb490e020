"""How well the cards to come will fill the gaps of a sheet."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp
from typing import NamedTuple

from games.titles.moon.bot.judge import Features, HandValues
from games.titles.moon.bot.outlook import OFFERED, Outlook
from games.titles.moon.bot.placing import IN_TIME, SOON, filled
from games.titles.moon.bot.supply import bits
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Mark, Sheet
from games.titles.moon.rules.zones import Zone, gaps, marks_in

FEW, SOME, MANY = 6, 16, 40  # Cards that a gap may get to choose from.
CROWDING = (
    "short of few",
    "short of some",
    "short of many",
    "short by the end",
    "tight spaces",
    "dead",
    "gaps",
    "lone spaces",
    "empty",
    "short in turn, soon",
    "short in turn",
)
ROOM_VALUES: HandValues = {
    "short of few": (-0.5, -1.0),
    "short of some": (-1.3, -1.3, -1.3, -0.6),
    "short of many": (-1.1, -1.1, -1.0, -0.2),
    "gaps": (0.5, 0.1),
    "empty": (1.5, 1.5, 1.2, 0.2),
    "misfit": -4.0,
    "error risk": -7.0,
    "harm": -2.0,
    "one zone fits": -2.0,
}


class ZoneOdds(NamedTuple):
    crowding: tuple[float, ...]  # In the order of CROWDING.
    fitting: int  # The bits of the numbers that fit somewhere.
    harmless: int  # And of those that fit without leaving a space that no number can fill.
    full: float  # The chance that it gets filled.
    leeway: list[float]  # By place, the share of the cards that leave room for the rest of its gap,
    chances: list[float]  # and the chance that it gets filled.


class Room(NamedTuple):
    features: Features
    zones: list[ZoneOdds]
    leeway: list[float]  # By space.
    chances: list[float]


def room(
    zones: Sequence[Zone], sheet: Sheet, outlook: Outlook, reachable: Iterable[int] | None = None
) -> Room:
    """For zones that share no space. If `reachable` is given, only those spaces can be written in now."""
    spaces = sheet.spaces
    odds = odds_of(zones, spaces, outlook)
    leeway, chances = [0.0] * len(spaces), [1.0] * len(spaces)
    once = twice = harmless = 0
    for zone, each in zip(zones, odds, strict=True):
        if isinstance(zone, range) and zone.step == 1:
            leeway[zone.start : zone.stop], chances[zone.start : zone.stop] = each.leeway, each.chances
        else:
            for space, share, chance in zip(zone, each.leeway, each.chances, strict=True):
                leeway[space], chances[space] = share, chance
    within = None if reachable is None else {*reachable}
    for zone, each in zip(zones, odds, strict=True):
        fitting = each.fitting if within is None else _fitting(zone, spaces, within)
        twice |= once & fitting
        once |= fitting
        harmless |= each.harmless & fitting
    features: Features = defaultdict(float, crowding(odds))
    features.update(choice(once, sheet.errors, outlook))
    features["one zone fits"] = outlook.plain.misfits(twice) ** 2
    features["harm"] = outlook.plain.misfits(harmless) ** 2
    return Room(features, odds, leeway, chances)


def _fitting(zone: Zone, spaces: Sequence[Mark], within: set[int]) -> int:
    fitting = 0
    for places, numbers in gaps(marks_in(zone, spaces)):
        if not within.isdisjoint(map(zone.__getitem__, places)):
            fitting |= bits(numbers)
    return fitting


def odds_of(zones: Iterable[Zone], spaces: Sequence[Mark], outlook: Outlook) -> list[ZoneOdds]:
    return [zone_odds(marks_in(zone, spaces), outlook) for zone in zones]


@lru_cache(maxsize=4_000)
def zone_odds(marks: tuple[Mark, ...], outlook: Outlook) -> ZoneOdds:
    rows: list[tuple[float, ...]] = [(0,) * len(CROWDING)]
    fitting, harmless, full, leeway, chances = 0, 0, 1.0, [0.0] * len(marks), [1.0] * len(marks)
    for places, numbers in gaps(marks):
        row, fits, chance, by_place = _gap_odds(len(places), numbers.start, numbers.stop, outlook)
        rows.append(row)
        fitting |= fits
        harmless |= fits if len(places) <= len(numbers) else 0
        full *= chance
        for place, each in zip(places, by_place, strict=True):
            leeway[place], chances[place] = each
    return ZoneOdds(tuple(map(sum, zip(*rows, strict=True))), fitting, harmless, full, leeway, chances)


@lru_cache(maxsize=4_000)
def _gap_odds(
    size: int, start: int, stop: int, outlook: Outlook
) -> tuple[tuple[float, ...], int, float, list[tuple[float, float]]]:
    supply, numbers = outlook.shifted, range(start, stop)
    shortfalls = [supply.shortfall(size, numbers, n) for n in (FEW, SOME, MANY, 2 * outlook.rounds_left)]
    shares = [0.0] * size
    if size <= len(numbers):
        shares = [supply.share(start + n, stop - size + n + 1) for n in range(size)]
    tight = sum([exp(-6 * share) for share in shares])
    in_turn = [size - filled(size, start, stop, count) for count in (SOON, IN_TIME)]
    row = (*shortfalls, tight, max(size - len(numbers), 0), 1, size == 1, size, *in_turn)
    by_place = [(share, in_time(share, outlook)) for share in shares]
    return row, bits(numbers), supply.fills(size, numbers, SOME), by_place


def in_time(leeway: float, outlook: Outlook) -> float:
    """A rough chance that a space gets filled, by a number or by an X."""
    return 0.9 - 0.72 * exp(-min(1.5 * outlook.rounds_left, 7) * leeway)


def enough(needed: float, expected: float) -> float:
    """A rough chance of getting so many of something, if about `expected` come.

    >>> enough(0, 0), round(enough(2, 1), 1), round(enough(2, 4), 1)
    (1.0, 0.3, 0.9)
    """
    return 1 / (1 + exp(1.7 * (needed - 0.5 - expected) / (expected + 0.1) ** 0.5)) if needed else 1.0


def crowding(zones: Sequence[ZoneOdds]) -> Features:
    totals = map(sum, zip(*[zone.crowding for zone in zones], strict=True))
    return dict(zip(CROWDING, totals, strict=False))


@lru_cache(maxsize=1_000)
def choice(fitting: int, errors: int, outlook: Outlook) -> Features:
    """How often the three cards of a round will leave little choice, or none."""
    misfit, astronauts = outlook.plain.misfits(fitting), outlook.next_cards[Action.ASTRONAUT]
    shifted = fitting | fitting << 1 | fitting << 2 | fitting >> 1 | fitting >> 2
    misfits = outlook.next_numbers.misfits
    risk = misfits(fitting) ** max(OFFERED - astronauts, 0) * misfits(shifted) ** astronauts
    return {
        "misfit": misfit,
        "error risk": misfit**3,
        "error risk, by errors": misfit**3 * errors,
        "error next round": risk,
    }
