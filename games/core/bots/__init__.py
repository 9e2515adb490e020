"""Bots for every game. They get a seat's view, never the state. No Django."""

from games.core.bots.planner import hard, normal, rush
from games.core.bots.selfplay import Bot
from games.core.bots.simple import easy, random

BOTS: dict[str, Bot] = {"random": random, "easy": easy, "normal": normal, "hard": hard}
SELF_PLAY_BOTS = BOTS | {"rush": rush}  # For the commands. No table offers `rush`.
