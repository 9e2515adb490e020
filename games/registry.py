"""The games that this site has. Nothing else in the shared code knows one by name."""

from importlib import import_module
from importlib.util import find_spec

from games.boards.board import AnyBoard
from games.engine.game import AnyGame

BOARDS: dict[str, AnyBoard] = {}
GAMES: dict[str, AnyGame] = {}


def register(board: AnyBoard) -> None:
    BOARDS[board.game.slug] = board
    GAMES[board.game.slug] = board.game


for module in ("games.boards.alien_frontiers", "games.boards.moon", "games.boards.planetoria"):
    if find_spec(module):
        register(import_module(module).BOARD)
