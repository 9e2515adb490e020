from django.conf import settings

from games.core.board import AnyBoard
from games.titles.registry import BOARDS


def offered() -> dict[str, AnyBoard]:
    """The games that new tables can play. Tables of a game that is switched off still open."""
    return {slug: board for slug, board in BOARDS.items() if slug not in settings.GAMES_OFF}
