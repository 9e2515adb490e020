"""Bots for every game. They get a seat's view, never the state. No Django."""

from games.bots.planner import hard, normal
from games.bots.simple import easy, random
from games.engine.selfplay import Bot

BOTS: dict[str, Bot] = {"random": random, "easy": easy, "normal": normal, "hard": hard}
