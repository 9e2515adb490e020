"""The one rule of writing: within a zone, numbers rise strictly."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.titles.moon.rules.state import Mark

Zone = Sequence[int]  # Its spaces, in the direction in which numbers rise.
ANY_NUMBER = range(18)  # An astronaut can take a card's 1 to 15 as far as 0 and 17.
NO_NUMBER = range(0)


@lru_cache(maxsize=4096)
def gaps(marks: tuple[Mark, ...]) -> tuple[tuple[tuple[int, ...], range], ...]:
    """The empty places between each two numbers of a zone, with the numbers that fit there.

    >>> gaps((2, None, "X", None, 7, None))
    (((1, 3), range(3, 7)), ((5,), range(8, 18)))
    """
    found = []
    places: list[int] = []
    lowest = ANY_NUMBER.start
    for place, mark in enumerate((*marks, ANY_NUMBER.stop)):
        if mark is None:
            places.append(place)
        elif isinstance(mark, int):
            if places:
                found.append((tuple(places), range(lowest, mark)))
            places, lowest = [], mark + 1
    return tuple(found)


def marks_in(zone: Zone, spaces: Sequence[Mark]) -> tuple[Mark, ...]:
    return tuple(map(spaces.__getitem__, zone))


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def windows(zones: Iterable[Zone], spaces: Sequence[Mark]) -> list[range]:
    """For each space, the numbers that all its zones allow. A filled space allows none."""
    allowed = [ANY_NUMBER if mark is None else NO_NUMBER for mark in spaces]
    for zone in zones:
        for places, numbers in gaps(marks_in(zone, spaces)):
            for place in places:
                so_far = allowed[zone[place]]
                allowed[zone[place]] = numbers if so_far is ANY_NUMBER else overlap(so_far, numbers)
    return allowed
