"""Bots for every game. They get a seat's view, never the state. No Django."""

from games.core.bots.planner import hard, normal
from games.core.bots.simple import easy, random
from games.core.engine.selfplay import Bot

BOTS: dict[str, Bot] = {"random": random, "easy": easy, "normal": normal, "hard": hard}
