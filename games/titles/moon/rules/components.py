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
    name: str  # Translated, for languages with another script.
    option_label: str
    worths: Mapping[Action, int]

    def worth(self, cards: Iterable[int]) -> int:
        """What these cards are worth to ASTRA."""
        return sum(self.worths[CARDS[card].action] for card in cards)


def _level(name: str, option_label: str, *worths: int) -> Level:
    return Level(name, option_label, dict(zip(Action, worths, strict=True)))


LEVELS = {
    # Robot, energy, plant, water, astronaut, planning.
    1: _level(gettext_noop("Katherine"), gettext_noop("1, Katherine"), 2, 3, 2, 3, 1, 4),
    2: _level(gettext_noop("Alexei"), gettext_noop("2, Alexei"), 2, 3, 3, 2, 4, 3),
    3: _level(gettext_noop("Margaret"), gettext_noop("3, Margaret"), 5, 4, 2, 2, 2, 3),
    4: _level(gettext_noop("Franklin"), gettext_noop("4, Franklin"), 2, 6, 4, 3, 3, 2),
    5: _level(gettext_noop("Sergei"), gettext_noop("5, Sergei"), 4, 4, 4, 4, 4, 3),
    6: _level(gettext_noop("Stephanie"), gettext_noop("6, Stephanie"), 6, 2, 4, 5, 4, 4),
    7: _level(gettext_noop("Thomas"), gettext_noop("7, Thomas"), 5, 4, 3, 6, 5, 4),
    8: _level(gettext_noop("Peggy"), gettext_noop("8, Peggy"), 5, 3, 6, 3, 6, 6),
}
