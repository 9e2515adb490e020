"""How bots judge this game's positions, and the data that tuning has written."""

from games.titles.alien_frontiers.bot.heuristics import AlienFrontiersHeuristics

HEURISTICS = AlienFrontiersHeuristics()
