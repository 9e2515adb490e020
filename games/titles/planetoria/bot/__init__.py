"""How bots judge this game's positions, and the data that tuning has written."""

from games.titles.planetoria.bot.heuristics import PlanetoriaHeuristics

HEURISTICS = PlanetoriaHeuristics()
