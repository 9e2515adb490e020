"""How bots judge this game's positions, and the data that tuning has written."""

from games.titles.moon.bot.heuristics import MoonHeuristics

HEURISTICS = MoonHeuristics()
