"""How many groups a season has, in which tiers, and who is dealt into which."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import ceil
from string import ascii_uppercase
from typing import TypeVar

T = TypeVar("T")


def group_sizes(entrants: int, largest: int, seats: int) -> list[int]:
    """As few groups as will do, level to within one. None is smaller than a table.

    >>> group_sizes(60, 7, 4), group_sizes(3, 7, 4), group_sizes(7, 4, 4)
    ([7, 7, 7, 7, 7, 7, 6, 6, 6], [3], [7])
    """
    groups = max(1, min(ceil(entrants / largest), entrants // seats))
    size, larger = divmod(entrants, groups)
    return [size + 1] * larger + [size] * (groups - larger)


def tier_widths(groups: int) -> list[int]:
    """Each tier has twice the groups of the one above. A last tier smaller than that one joins it.

    >>> tier_widths(2), tier_widths(4), tier_widths(9), tier_widths(11)
    ([1, 1], [1, 3], [1, 2, 6], [1, 2, 4, 4])
    """
    widths: list[int] = []
    while left := groups - sum(widths):
        if widths and left < widths[-1]:
            widths[-1] += left
        else:
            widths.append(min(2 ** len(widths), left))
    return widths


def pyramid(entrants: int, largest: int, seats: int) -> list[list[int]]:
    """The sizes of the groups, tier by tier from the top.

    >>> pyramid(20, 7, 4)
    [[7], [7, 6]]
    """
    sizes = group_sizes(entrants, largest, seats)
    remaining = iter(sizes)
    return [list(islice(remaining, width)) for width in tier_widths(len(sizes))]


def snake(seeded: Sequence[T], sizes: Sequence[int]) -> list[list[T]]:
    """Deal players into groups of these sizes, there and back again, so that the groups are evenly matched.

    >>> snake("abcdefg", [4, 3])
    [['a', 'd', 'e', 'g'], ['b', 'c', 'f']]
    """
    assert len(seeded) == sum(sizes)
    groups: list[list[T]] = [[] for _ in sizes]
    there = range(len(sizes))
    with_room = (groups[at] for at in cycle([*there, *reversed(there)]) if len(groups[at]) < sizes[at])
    for player in seeded:
        next(with_room).append(player)
    return groups


def group_name(tier: int, index: int) -> str:
    """Tiers count from 1 at the top, and groups are lettered like a spreadsheet's columns.

    >>> group_name(1, 0), group_name(3, 1), group_name(7, 26)
    ('1A', '3B', '7AA')
    """
    lap, letter = divmod(index, 26)
    return f"{tier}{ascii_uppercase[lap - 1] if lap else ''}{ascii_uppercase[letter]}"
