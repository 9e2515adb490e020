"""The games that this site has. Nothing else in the shared code knows one by name."""

from games.core.board import AnyBoard
from games.core.engine.game import AnyGame
from games.titles.alien_frontiers.board import BOARD as ALIEN_FRONTIERS
from games.titles.moon.board import BOARD as MOON
from games.titles.planetoria.board import BOARD as PLANETORIA

BOARDS: dict[str, AnyBoard] = {}
GAMES: dict[str, AnyGame] = {}


def register(board: AnyBoard) -> None:
    BOARDS[board.game.slug] = board
    GAMES[board.game.slug] = board.game


register(ALIEN_FRONTIERS)
register(MOON)
register(PLANETORIA)
