"""What sheets are made of besides spaces: tracks, things to circle, first-come rewards and majorities."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass

from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Draft, Sheet

MAJORITY_POINTS = (20, 10, 5)


@dataclass(frozen=True)
class Track:
    """A row of symbols that are marked in order."""

    name: str
    size: int
    values: Sequence[int] = ()  # What it is worth after 0, 1, 2… marks, if it has a scale.

    def count(self, sheet: Sheet) -> int:
        return sheet.tracks.get(self.name, 0)

    def left(self, sheet: Sheet) -> int:
        return self.size - sheet.tracks.get(self.name, 0)

    def value(self, sheet: Sheet) -> int:
        return self.values[sheet.tracks.get(self.name, 0)]

    def mark(self, sheet: Sheet, times: int = 1) -> int:
        """Mark as many of these as there is room for, and say how many that was."""
        if marked := min(times, self.left(sheet)):
            sheet.tracks[self.name] = self.count(sheet) + marked
        return marked


def scale(name: str, *values: int) -> Track:
    return Track(name, len(values) - 1, values)


@dataclass(frozen=True)
class Circles:
    """Numbered things of one kind, which are circled or drawn in any order."""

    name: str

    def on(self, sheet: Sheet) -> tuple[int, ...]:
        return sheet.circled.get(self.name, ())

    def add(self, sheet: Sheet, number: int) -> None:
        sheet.circled[self.name] = tuple(sorted((*self.on(sheet), number)))


def longest_run(order: Iterable[int], circled: Container[int]) -> int:
    """The most circled things that follow each other.

    >>> longest_run([2, 5, 7, 11, 14], circled=(2, 7, 11))
    2
    """
    longest = run = 0
    for number in order:
        run = run + 1 if number in circled else 0
        longest = max(longest, run)
    return longest


@dataclass(frozen=True)
class Reward:
    """Everyone who gets there in the earliest round has `first`. The others cross that out."""

    key: str
    first: int
    later: int = 0

    def is_open(self, sheet: Sheet) -> bool:
        return self.key not in sheet.rewards

    def is_reached(self, sheet: Sheet) -> bool:
        return sheet.rewards.get(self.key, "crossed") != "crossed"

    def on_offer(self, sheet: Sheet) -> int:
        """What it pays on this sheet, or would pay if reached now."""
        return self.first if sheet.rewards.get(self.key, "first") == "first" else self.later

    def value(self, sheet: Sheet) -> int:
        return self.on_offer(sheet) if self.is_reached(sheet) else 0

    def reach(self, draft: Draft) -> None:
        sheet = draft.sheet
        if self.is_open(sheet):
            sheet.rewards[self.key] = "first"
            draft.note("first", reward=self.key)
        elif self.later and not self.is_reached(sheet):
            sheet.rewards[self.key] = "later"
            draft.note("later", reward=self.key, value=self.later)


@dataclass(frozen=True)
class Majority:
    """Points for having the most of something at the end."""

    label: str  # Of its section of the score.
    count: Callable[[Sheet], int]
    astra_action: Action  # ASTRA counts one for every `astra_cards` of its cards with this action.
    astra_cards: int = 1

    def points(self, sheet: Sheet, count: int, counts: Sequence[int]) -> int:
        """For the seat with this home sheet, whose count is one of `counts`."""
        return majority_points(counts)[counts.index(count)]


def majority_points(counts: Sequence[int]) -> list[int]:
    """Ties get the full points and skip no place. A count of none gets nothing.

    >>> majority_points([5, 5, 3, 2, 1, 0])
    [20, 20, 10, 5, 0, 0]
    """
    points = dict(zip(sorted(set(counts) - {0}, reverse=True), MAJORITY_POINTS, strict=False))
    return [points.get(count, 0) for count in counts]
