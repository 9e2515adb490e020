"""Points, always counted afresh from the position."""

from typing import NamedTuple

from games.core.engine import SeatNumber, Standing, rank
from games.titles.alien_frontiers.rules.components import POSITRON, TECH
from games.titles.alien_frontiers.rules.state import Position
from games.titles.alien_frontiers.rules.territories import controller


class Score(NamedTuple):
    colonies: int
    territories: int
    positron: int
    cards: int


def score(position: Position, seat: SeatNumber) -> Score:
    controlled = [name for name, colonies in position.colonies.items() if controller(colonies) == seat]
    return Score(
        colonies=sum(colonies[seat] for colonies in position.colonies.values()),
        territories=len(controlled),
        positron=int(position.fields.get(POSITRON) in controlled),
        cards=sum(TECH[card].points for card in position.players[seat].cards),
    )


def standing(position: Position) -> Standing:
    """Ties go to more cards, then more ore, then more fuel."""
    keys = [
        (sum(score(position, seat)), len(player.cards), player.ore, player.fuel)
        for seat, player in enumerate(position.players)
    ]
    return Standing([key[0] for key in keys], rank(keys), position.over)
