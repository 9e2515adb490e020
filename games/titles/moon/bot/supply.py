"""The numbers that the cards to come will offer, and how well they fill a gap."""

from collections.abc import Sequence
from itertools import accumulate
from math import exp

from games.titles.moon.rules.zones import ANY_NUMBER


class Supply:
    """Given for each number the share of the cards that offer it."""

    def __init__(self, shares: Sequence[float]) -> None:
        self.shares = shares
        self._below = [0.0, *accumulate(shares)]
        self._chances: dict[tuple[int, int, int], list[float]] = {}
        self._misfits: dict[int, float] = {}

    def share(self, start: int, stop: int) -> float:
        """About how many of the cards give a number in this range."""
        return self._below[stop] - self._below[start] if start < stop else 0.0

    def misfits(self, fitting: int) -> float:
        """The share of the cards whose number is not among these bits."""
        if (found := self._misfits.get(fitting)) is None:
            found = self._misfits[fitting] = sum([self.shares[n] for n in ANY_NUMBER if not fitting >> n & 1])
        return found

    def at_least(self, start: int, stop: int, cards: int) -> list[float]:
        """The chances that so many cards offer at least 1, 2, 3… different numbers of this range."""
        if start >= stop:
            return []
        if (chances := self._chances.get((start, stop, cards))) is None:
            without, comes = self.at_least(start, stop - 1, cards), 1 - exp(-cards * self.shares[stop - 1])
            chances = self._chances[start, stop, cards] = [
                enough + comes * (one_short - enough)
                for one_short, enough in zip([1.0, *without], [*without, 0.0], strict=True)
            ]
        return chances

    def fills(self, size: int, numbers: range, cards: int) -> float:
        """The chance that so many cards can fill a gap."""
        return self.at_least(numbers.start, numbers.stop, cards)[size - 1] if size <= len(numbers) else 0.0

    def shortfall(self, size: int, numbers: range, cards: int) -> float:
        """How many spaces of a gap so many cards are expected to leave empty."""
        return size - sum(self.at_least(numbers.start, numbers.stop, cards)[:size])

    def shifted(self, astronauts: float, reach: int) -> "Supply":
        """The same cards, if this share of them may change its number by up to `reach`."""
        return Supply(
            [
                share + astronauts * (sum(self.shares[max(number - reach, 0) : number + reach + 1]) - share)
                for number, share in enumerate(self.shares)
            ]
        )


def bits(numbers: range) -> int:
    """A set of numbers as the bits of an integer.

    >>> bin(bits(range(2, 5)))
    '0b11100'
    """
    return (1 << numbers.stop) - (1 << numbers.start) if numbers else 0
