from abc import ABC, abstractmethod
from collections.abc import Hashable

from games.titles.moon.bot.features.odds import Features
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Sheet


class Reader(ABC):
    """Reads the features of one adventure's sheets. Self-play finds out what each is worth."""

    rounds = 34  # Of a long game between good players.
    places = 4  # How many are worth trying for one pair and purpose,
    waste = 1.5  # and how many more spaces than the best move they may waste.
    step_points = 3.0  # For an action or a bonus that is still to be placed.

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure

    def points(self, sheet: Sheet) -> float:
        """What the sheet has in hand, but for the majority."""
        return sum(self.adventure.sections(sheet).values())

    def astra_start(self, level: int) -> float:
        """What ASTRA scores besides its cards."""
        return self.adventure.astra_score(level, [])

    def purpose(self, action: Action, space: int) -> Hashable:
        """What, besides leaving room, a number with this action would be written in this space for."""
        return space if action in (Action.PLANT, Action.WATER) else None

    def part(self, sheet: Sheet, space: int) -> Hashable:
        """The same for spaces among which it hardly matters where an X goes."""
        return space

    @abstractmethod
    def read(self, sheet: Sheet, rounds_left: int) -> tuple[Features, Features]:
        """The features; and, from 0 to 1, the nearness of each mission whose own count says too little."""
