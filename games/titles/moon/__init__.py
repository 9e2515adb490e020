"""Welcome to the Moon."""

from pathlib import Path

from games.core.title import Title
from games.titles.moon.board import BOARD
from games.titles.moon.bot import HEURISTICS
from games.titles.moon.rules import GAME

TITLE = Title(GAME, BOARD, HEURISTICS, folder=Path(__file__).parent)
