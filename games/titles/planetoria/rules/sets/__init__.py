"""The card pool, in numbered sets.

Tables name their set, so a released set is never edited: a change of values is a new set.
"""

from games.titles.planetoria.rules.components import Cards
from games.titles.planetoria.rules.sets import first, second

SETS: dict[str, Cards] = {  # The newest comes first.
    "2": {card.slug: card for card in second.CARDS},
    "1": {card.slug: card for card in first.CARDS},
}
NEWEST: Cards = next(iter(SETS.values()))
NAMES = {slug: card.name for cards in SETS.values() for slug, card in cards.items()}
