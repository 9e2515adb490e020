from accounts.models import User
from games.apps.decks.services import playable_decks
from games.apps.tables import hooks
from games.core.engine import Kit
from games.titles.planetoria.rules import GAME


@hooks.own_kits.connect
def offer_decks(user: User, game: str) -> dict[str, Kit]:
    return playable_decks(user) if game == GAME.slug else {}
