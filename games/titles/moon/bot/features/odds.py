"""How well the cards to come will fill the gaps of a sheet."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import exp
from typing import NamedTuple

from games.titles.moon.rules.components import CARDS, Action
from games.titles.moon.rules.state import Mark
from games.titles.moon.rules.zones import ANY_NUMBER, Zone, gaps, marks_in

Features = dict[str, float]

ACTION_SHARES = {action: sum(card.action is action for card in CARDS) / len(CARDS) for action in Action}
FEW, SOME, MANY = 6, 16, 40  # Cards that a gap may get to choose from.


class Supply:
    """The numbers that the cards offer, where an astronaut may change one by up to `shift`."""

    def __init__(self, shift: int) -> None:
        def share(number: int, reach: int) -> float:
            return sum(abs(card.number - number) <= reach for card in CARDS) / len(CARDS)

        astronaut = ACTION_SHARES[Action.ASTRONAUT]
        self.shares = [(1 - astronaut) * share(n, 0) + astronaut * share(n, shift) for n in ANY_NUMBER]
        self.below = [0.0, *accumulate(self.shares)]
        self.at_least = cache(self._at_least)

    def share(self, start: int, stop: int) -> float:
        """About how many of the cards give a number in this range."""
        return self.below[stop] - self.below[start] if start < stop else 0.0

    def _at_least(self, numbers: range, cards: int) -> list[float]:
        """The chances that so many cards offer at least 1, 2, 3… different ones of these numbers."""
        chances = [1.0] + [0.0] * len(numbers)
        for number in numbers:
            comes = 1 - exp(-cards * self.shares[number])
            for count in range(len(numbers), 0, -1):
                chances[count] += comes * (chances[count - 1] - chances[count])
        return chances[1:]

    def fills(self, size: int, numbers: range, cards: int) -> float:
        """The chance that so many cards can fill a gap."""
        return self.at_least(numbers, cards)[size - 1] if size <= len(numbers) else 0.0

    def shortfall(self, size: int, numbers: range, cards: int) -> float:
        """How many spaces of a gap so many cards are expected to leave empty."""
        return size - sum(self.at_least(numbers, cards)[:size])


PLAIN, SHIFTED = Supply(shift=0), Supply(shift=2)


def bits(numbers: range) -> int:
    """A set of numbers as the bits of an integer.

    >>> bin(bits(range(2, 5)))
    '0b11100'
    """
    return (1 << numbers.stop) - (1 << numbers.start) if numbers else 0


@lru_cache(maxsize=20_000)
def misfits(fitting: int) -> float:
    """The share of the cards whose number is not among these bits."""
    return sum(share for number, share in enumerate(PLAIN.shares) if not fitting >> number & 1)


class ZoneOdds(NamedTuple):
    crowding: tuple[float, ...]  # In the order of CROWDING.
    fitting: int  # The bits of the numbers that fit somewhere.
    harmless: int  # And of those that fit without leaving a space that no number can fill.
    full: float  # The chance that it gets filled.
    leeway: tuple[float, ...]  # By place, the share of the cards that leave room for the rest of its gap.


CROWDING = ("short of few", "short of some", "short of many", "dead", "gaps", "lone spaces", "empty")


@lru_cache(maxsize=20_000)
def zone_odds(marks: tuple[Mark, ...]) -> ZoneOdds:
    rows: list[tuple[float, ...]] = [(0,) * len(CROWDING)]
    fitting, harmless, full, leeway = 0, 0, 1.0, [0.0] * len(marks)
    for places, numbers in gaps(marks):
        row, chance, shares = _gap_odds(len(places), numbers)
        rows.append(row)
        fitting |= bits(numbers)
        harmless |= bits(numbers) if chance else 0
        full *= chance
        for place, share in zip(places, shares, strict=True):
            leeway[place] = share
    return ZoneOdds(tuple(map(sum, zip(*rows, strict=True))), fitting, harmless, full, tuple(leeway))


@cache
def _gap_odds(size: int, numbers: range) -> tuple[tuple[float, ...], float, list[float]]:
    shortfalls = [SHIFTED.shortfall(size, numbers, cards) for cards in (FEW, SOME, MANY)]
    row = (*shortfalls, max(size - len(numbers), 0), 1, size == 1, size)
    shares = [SHIFTED.share(numbers.start + n, numbers.stop - size + n + 1) for n in range(size)]
    return row, SHIFTED.fills(size, numbers, SOME), shares


def odds_of(zones: Iterable[Zone], spaces: Sequence[Mark]) -> list[ZoneOdds]:
    return [zone_odds(marks_in(zone, spaces)) for zone in zones]


def crowding(zones: Sequence[ZoneOdds]) -> Features:
    totals = map(sum, zip(*(zone.crowding for zone in zones), strict=True))
    return dict(zip(CROWDING, totals, strict=True))


def choice(fitting: int, errors: int) -> Features:
    """How often the three cards of a round will leave little choice, or none."""
    misfit = misfits(fitting)
    return {"misfit": misfit, "error risk": misfit**3, "error risk, by errors": misfit**3 * errors}


def choice_in(zones: Sequence[ZoneOdds], errors: int) -> Features:
    """The same for zones that share no space, with how often a number will do harm."""
    once = twice = harmless = 0
    for zone in zones:
        twice |= once & zone.fitting
        once |= zone.fitting
        harmless |= zone.harmless
    return {**choice(once, errors), "one zone fits": misfits(twice) ** 2, "harm": misfits(harmless) ** 2}


def in_time(leeway: float) -> float:
    """A rough chance that a space gets filled, by a number or by an X."""
    return 1 - 0.8 * exp(-7 * leeway)
