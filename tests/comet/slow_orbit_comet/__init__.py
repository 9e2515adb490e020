"""Comet, a tiny game in a package of its own: the example for authors, and the game of the site's tests."""

from pathlib import Path

from games.core.title import Title
from slow_orbit_comet.board import BOARD
from slow_orbit_comet.bot import HEURISTICS
from slow_orbit_comet.rules import GAME

TITLE = Title(GAME, BOARD, HEURISTICS, folder=Path(__file__).parent)
