"""Making and changing decks."""

from collections import Counter
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.apps.decks.models import MAX_NAME, Deck
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.decks import MAX_CARDS, STARTERS, write_deck
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.planetoria.rules.spellings import translations

MAX_DECKS = 100
MAX_DRAFT = 200  # Cards in a deck that is still being cut down.


class DeckRefused(ValueError):
    """Nothing has changed. The message tells the player why."""


def draft_text(copies: Counter[str]) -> str:
    if copies.total() > MAX_DRAFT:
        words = _("A draft holds at most %(draft)d cards, and a finished deck %(deck)d.")
        raise DeckRefused(words % {"draft": MAX_DRAFT, "deck": MAX_CARDS})
    return write_deck(copies, NEWEST)


def taken_names(owner: User, but: Deck | None = None) -> set[str]:
    """The starters' are among them, since a table offers both kinds of deck by name."""
    starters = (name for starter in STARTERS for name in translations(starter))
    return {name.lower() for name in (*starters, *(deck.name for deck in owner.decks.all() if deck != but))}


def free_name(owner: User, name: str) -> str:
    """The name, or if that is taken, the name with the first free number after it."""
    taken = taken_names(owner)
    names = (name if number == 1 else f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return next(free for free in names if free.lower() not in taken)


@transaction.atomic
def create_deck(owner: User, name: str, text: str, opening: str = "") -> Deck:
    owner.lock()
    if owner.decks.count() >= MAX_DECKS:
        raise DeckRefused(_("You can keep %(most)d decks. Delete one to make room.") % {"most": MAX_DECKS})
    return owner.decks.create(name=free_name(owner, name), text=text, opening=opening)


@transaction.atomic
def rename(deck: Deck, name: str) -> None:
    deck.owner.lock()
    if name.lower() in taken_names(deck.owner, but=deck):
        raise DeckRefused(_("There is a deck called “%(name)s” already.") % {"name": name})
    deck.name = name
    deck.save(update_fields=["name"])


@transaction.atomic
def change_copies(deck: Deck, card: Card, change: int) -> None:
    """A new planet or mothership takes the place of the old one."""
    deck.refresh_from_db(from_queryset=Deck.objects.select_for_update())
    copies = deck.copies
    if change > 0 and not card.level:
        copies = Counter({slug: number for slug, number in copies.items() if NEWEST[slug].kind != card.kind})
    copies[card.slug] += change
    deck.text = draft_text(+copies)
    deck.save(update_fields=["text"])
