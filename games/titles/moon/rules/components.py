"""The cards, and the levels of the solo opponent ASTRA."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from games.core.wording import gettext_noop, pgettext


class Action(StrEnum):
    ROBOT = "robot"
    ENERGY = "energy"
    PLANT = "plant"
    WATER = "water"
    ASTRONAUT = "astronaut"
    PLANNING = "planning"


ACTION_NAMES = {
    Action.ROBOT: gettext_noop("Robot"),
    Action.ENERGY: gettext_noop("Energy"),
    Action.PLANT: gettext_noop("Plant"),
    Action.WATER: gettext_noop("Water"),
    Action.ASTRONAUT: gettext_noop("Astronaut"),
    Action.PLANNING: gettext_noop("Planning"),
}

_ACTION_WORDS: dict[str, Callable[[], str]] = {
    Action.ROBOT: lambda: pgettext("action in a sentence", "robot"),
    Action.ENERGY: lambda: pgettext("action in a sentence", "energy"),
    Action.PLANT: lambda: pgettext("action in a sentence", "plant"),
    Action.WATER: lambda: pgettext("action in a sentence", "water"),
    Action.ASTRONAUT: lambda: pgettext("action in a sentence", "astronaut"),
    Action.PLANNING: lambda: pgettext("action in a sentence", "planning"),
}


def action_word(action: str) -> str:
    """The action's name as it is written inside a sentence."""
    return _ACTION_WORDS[action]()


class Card(NamedTuple):
    number: int
    action: Action


NUMBERS = {
    Action.ROBOT: (1, 2, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11, 14, 15),
    Action.ENERGY: (1, 4, 5, 5, 6, 7, 7, 9, 9, 10, 11, 11, 12, 15),
    Action.PLANT: (2, 4, 5, 6, 7, 7, 8, 8, 9, 9, 10, 11, 12, 14),
    Action.WATER: (3, 6, 7, 8, 9, 10, 13),
    Action.ASTRONAUT: (3, 4, 6, 8, 10, 12, 13),
    Action.PLANNING: (3, 4, 6, 8, 10, 12, 13),
}
LOWEST, HIGHEST = 1, 15

# A state knows a starship card by its place in this list. The solo effect cards are numbered after them.
CARDS = tuple(Card(number, action) for action, numbers in NUMBERS.items() for number in numbers)
LETTERS = "ABC"
EFFECT_CARDS = dict(enumerate(LETTERS, len(CARDS)))

STACK_SIZE = 21
SOLO_ROUNDS = 35  # 21 rounds through the deck, then 14 through its discards.
ERROR_COST = 5


class Level(NamedTuple):
    name: str
    worths: Mapping[Action, int]

    def worth(self, cards: Iterable[int]) -> int:
        """What these cards are worth to ASTRA."""
        return sum(self.worths[CARDS[card].action] for card in cards)


def _level(name: str, *worths: int) -> Level:
    return Level(name, dict(zip(Action, worths, strict=True)))


LEVELS = {
    # Robot, energy, plant, water, astronaut, planning.
    1: _level("Katherine", 2, 3, 2, 3, 1, 4),
    2: _level("Alexei", 2, 3, 3, 2, 4, 3),
    3: _level("Margaret", 5, 4, 2, 2, 2, 3),
    4: _level("Franklin", 2, 6, 4, 3, 3, 2),
    5: _level("Sergei", 4, 4, 4, 4, 4, 3),
    6: _level("Stephanie", 6, 2, 4, 5, 4, 4),
    7: _level("Thomas", 5, 4, 3, 6, 5, 4),
    8: _level("Peggy", 5, 3, 6, 3, 6, 6),
}
