"""Who can make a move."""

from dataclasses import dataclass

from accounts.models import User


@dataclass(frozen=True)
class SeatBot:
    """The bot that plays a seat just now: the seat's own, or a stand-in for its player."""


Actor = User | SeatBot
