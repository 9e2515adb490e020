"""The kits that a person can bring to a table."""

from collections.abc import Callable, Mapping

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.core.engine import Kit
from games.core.engine.game import AnyGame

# By game: a higher app's function that gives a person's own playable kits by name.
sources: dict[str, Callable[[User], Mapping[str, Kit]]] = {}


def kits_of(user: User | AnonymousUser, game: AnyGame) -> dict[str, Kit]:
    """Their own first, then the ready-made ones. An own kit hides a ready-made one of its name."""
    own = dict(sources[game.slug](user)) if isinstance(user, User) and game.slug in sources else {}
    return own | {name: kit for name, kit in game.kits.items() if name not in own}
