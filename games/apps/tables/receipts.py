"""The last move that each seat made from a page.

A page sends a move again if the answer was lost. If the game has moved on by then, only the receipt tells
whether it was this very move that moved it.
"""

from django.core.cache import cache

KEPT_SECONDS = 3600


def record(code: str, user_id: int, page: str, seat: int, version: int, move: str, undo: bool) -> None:
    cache.set(_key(code, user_id, seat), (page, version, move, undo), KEPT_SECONDS)


def exists(code: str, user_id: int, page: str, seat: int, version: int, move: str, undo: bool) -> bool:
    """Senders that name no page cannot be told apart, so none of them has a receipt."""
    return bool(page and cache.get(_key(code, user_id, seat)) == (page, version, move, undo))


def _key(code: str, user_id: int, seat: int) -> str:
    return f"receipt:{code}:{user_id}:{seat}"
