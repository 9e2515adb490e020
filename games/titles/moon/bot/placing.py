"""How many spaces the best placing fills, where numbers come one by one and none can be taken back.

The cards may well hold enough numbers for a gap, and still bring them in an order that wastes its spaces.
"""

from collections.abc import Iterable
from functools import cache

from games.titles.moon.bot.outlook import SHIFTED
from games.titles.moon.rules.zones import ANY_NUMBER

SOON, IN_TIME = 8, 30  # How many more numbers are expected to come.


def _by_best_choice(offers: Iterable[tuple[float, float]], numbers: int) -> float:
    """What a position is worth, given each offer's worth and chance. One that is worth less is let pass."""
    total, weight = 0.0, 1 / numbers  # The game ends before the next offer with these odds.
    for worth, chance in sorted(offers, reverse=True):
        if worth * weight <= total:
            break
        total, weight = total + worth * chance, weight + chance
    return total / weight


@cache
def filled(size: int, start: int, stop: int, numbers: int) -> float:
    """The expected count of a gap's spaces that get a number.

    >>> filled(1, 7, 8, SOON) == SHIFTED.shares[7] / (SHIFTED.shares[7] + 1 / SOON)
    True
    """
    if size > max(stop - start, 0):
        return filled(max(stop - start, 0), start, stop, numbers)
    if not size:
        return 0.0

    def after(number: int) -> float:
        return 1 + max(
            filled(below, start, number, numbers) + filled(size - 1 - below, number + 1, stop, numbers)
            for below in range(size)
        )

    return _by_best_choice([(after(n), SHIFTED.shares[n]) for n in range(start, stop)], numbers)


@cache
def filled_in_order(size: int, start: int, numbers: int) -> float:
    """The same for spaces that must be filled one after another, with the numbers from `start` up."""
    if not size:
        return 0.0
    offers = [(1 + filled_in_order(size - 1, n + 1, numbers), SHIFTED.shares[n]) for n in ANY_NUMBER[start:]]
    return _by_best_choice(offers, numbers)


@cache
def full_in_order(size: int, start: int, numbers: int) -> float:
    """The chance that all such spaces get a number."""
    if not size:
        return 1.0
    offers = [(full_in_order(size - 1, n + 1, numbers), SHIFTED.shares[n]) for n in ANY_NUMBER[start:]]
    return _by_best_choice(offers, numbers)
