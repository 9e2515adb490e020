"""Planetoria: a duel of fleets, hidden cards and counters, with no luck in it."""

from games.titles.planetoria.rules.game import Planetoria

GAME = Planetoria()
