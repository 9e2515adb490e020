"""What the bots ask of an adventure. One judge serves every level, and the coach."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from math import tanh
from typing import NamedTuple

from games.core.engine import Move
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.state import Draft, Public, Sheet

Features = dict[str, float]
HandValues = Mapping[str, float | tuple[float, ...]]  # For a whole game, or at even steps from start to end.


class Reading(NamedTuple):
    features: Features
    nearness: Features  # From 0 to 1, for each mission whose own count says too little.


class Judge(ABC):
    """Reads the features that predict what a side of a sheet will still score.

    Missions, errors, wilds, ASTRA and the end of the game are judged alike in every adventure, and not here.
    """

    values: HandValues  # What each feature is worth. `easy` plays by these, and learning starts from them.
    tracks: Sequence[Track] = ()  # Each count of these is a feature, whose value is left to learning.
    rounds = 34  # Of a long game between good players.
    places = 4  # How many are worth trying for one pair and purpose,
    waste = 1.5  # and how many more spaces than the best move they may waste.
    noise = 0.8  # `normal`'s, in points. Where moves are few and far apart, it takes more to cause a slip.
    step_points = 3.0  # For an action or a bonus that is still to be placed.
    mission_points = 1.0  # What one unit of a mission's reward is worth.
    astra_rate = 1.0  # The points that ASTRA makes of one unit of a card's worth.

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure

    @abstractmethod
    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        """It is cached, so it must depend on nothing else."""

    def points(self, sheet: Sheet) -> float:
        """What the side has in hand, but for the majority."""
        return sum(self.adventure.sections(sheet).values())

    def majority(self, sheet: Sheet, lead: int, count: int) -> Features:
        """What predicts the points for the majority, given the seat's lead over its best rival."""
        return {"majority count": count, "majority entered": count > 0, "majority": tanh(lead / 2)}

    def pending(self, draft: Draft) -> float:
        """The points that the draft's open questions are expected to bring."""
        return self.step_points * sum(each.verb not in ("write", "give") for each in draft.decisions)

    def rounds_to_fill(self, sheet: Sheet) -> float:
        """How many more rounds the side can last."""
        return sheet.spaces.count(None)

    # Solo

    def astra_start(self, level: int) -> float:
        """What ASTRA scores besides its cards."""
        return self.adventure.astra_score(level, [])

    def solo_rounds(self, public: Public) -> float:
        """The round after which ASTRA or the deck is expected to end the game."""
        return self.adventure.solo_rounds

    # Which moves are tried

    def purpose(self, action: Action, space: int) -> Hashable:
        """What, besides leaving room, a number with this action would be written in this space for."""
        return space if action in (Action.PLANT, Action.WATER) else None

    def part(self, sheet: Sheet, space: int) -> Hashable:
        """The same for spaces among which it hardly matters where an X goes."""
        return space

    def shortlist(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        """Those worth trying, at least one, of the answers to any question but where a number goes."""
        return moves

    def narrowed(self, public: Public, draft: Draft, moves: list[Move]) -> list[Move]:
        """Fewer still of the shortlist, for `easy`, which follows every move to the end of its decision."""
        return moves
