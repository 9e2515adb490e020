from games.registry import register
from tests.comet.board import BOARD

register(BOARD)
