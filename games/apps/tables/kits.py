"""The kits that a person can bring to a table."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.apps.tables import hooks
from games.core.engine import Kit, KitError, Options
from games.core.engine.game import AnyGame


def kits_of(user: User | AnonymousUser, game: AnyGame) -> dict[str, Kit]:
    """Their own first, then the ready-made ones. An own kit hides a ready-made one of its name."""
    answers = hooks.own_kits.send(user, game.slug) if isinstance(user, User) else []
    own = {name: kit for kits in answers for name, kit in kits.items()}
    return own | {name: kit for name, kit in game.kits.items() if name not in own}


def problem_with(kit: Kit, game: AnyGame, options: Options) -> str:
    """What to change before the kit can be played with these options. Empty if nothing."""
    try:
        game.check_kit(kit, options)
    except KitError as error:
        return str(error)
    return ""
