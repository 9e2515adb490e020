"""The games that this site has. Nothing else in the shared code knows one by name."""

from games.boards import alien_frontiers, moon, planetoria
from games.boards.board import AnyBoard
from games.engine.game import AnyGame

BOARDS: dict[str, AnyBoard] = {}
GAMES: dict[str, AnyGame] = {}


def register(board: AnyBoard) -> None:
    BOARDS[board.game.slug] = board
    GAMES[board.game.slug] = board.game


register(alien_frontiers.BOARD)
register(moon.BOARD)
register(planetoria.BOARD)
