from accounts.models import User
from games.apps.tables import hooks
from games.core.engine import Kit
from games.titles.planetoria.rules import GAME


@hooks.own_kits.connect
def offer_decks(user: User, game: str) -> dict[str, Kit]:
    """An empty kit would mean the first starter, so a deck with no cards is left out."""
    decks = user.decks.exclude(text="") if game == GAME.slug else []
    return {deck.name: deck.kit for deck in decks}
