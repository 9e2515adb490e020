"""Planetoria."""

from pathlib import Path

from games.core.title import Title
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.bot import HEURISTICS
from games.titles.planetoria.rules import GAME

TITLE = Title(GAME, BOARD, HEURISTICS, folder=Path(__file__).parent)
