"""What every game shares: the contract, chance, undo, records and self-play. No Django."""

from games.engine.chance import Chance
from games.engine.game import Game, Kit, KitError, Move, Prospect, Seat, Weights
from games.engine.options import Option, OptionError, Options
from games.engine.outcome import Event, Standing, rank

__all__ = [
    "Chance",
    "Event",
    "Game",
    "Kit",
    "KitError",
    "Move",
    "Option",
    "OptionError",
    "Options",
    "Prospect",
    "Seat",
    "Standing",
    "Weights",
    "rank",
]
