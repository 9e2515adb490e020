from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from games.core.heuristics import Weights
from games.titles.moon.rules.state import Sheet


@dataclass(frozen=True)
class Outlook:
    """What a bot knows about the rest of the game when it judges a sheet."""

    time_left: float  # The share of the game that is still to come.
    fill_chances: Sequence[float]  # By space, how likely it is ever to be filled.
    weights: Weights


class Estimator(ABC):
    """One adventure's part of `evaluate`."""

    weights: Weights
    usual_rounds = 32
    mission_points = 1.0  # What one unit of a mission's reward is worth.
    astra_rate = 1.0  # The points that ASTRA makes of one unit of a card's worth.

    @abstractmethod
    def points_to_come(self, sheet: Sheet, outlook: Outlook) -> float:
        """The points that the sheet is expected to gain beyond its score and its missions."""
