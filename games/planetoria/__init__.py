"""Planetoria: a duel of fleets, hidden cards and counters, with no luck in it."""

from games.planetoria.game import Planetoria

GAME = Planetoria()
