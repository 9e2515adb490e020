"""Alien Frontiers."""

from pathlib import Path

from games.core.title import Title
from games.titles.alien_frontiers.board import BOARD
from games.titles.alien_frontiers.bot import HEURISTICS
from games.titles.alien_frontiers.rules import GAME

TITLE = Title(GAME, BOARD, HEURISTICS, folder=Path(__file__).parent)
