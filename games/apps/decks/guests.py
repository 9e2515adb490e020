"""A guest's decks move to the account that they sign in to."""

from accounts.hooks import merging
from accounts.models import User
from games.apps.decks.services import MAX_DECKS, free_name


@merging.connect
def move_decks(guest: User, user: User) -> list[str]:
    """Those for which the account has no room stay with the guest."""
    decks = list(guest.decks.all())
    room = max(MAX_DECKS - user.decks.count(), 0)
    for deck in decks[:room]:
        deck.owner, deck.name = user, free_name(user, deck.name)
        deck.save(update_fields=["owner", "name"])
    return [deck.get_absolute_url() for deck in decks[room:]]
