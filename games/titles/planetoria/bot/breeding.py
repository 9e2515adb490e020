"""New decks for the deck search: random ones, and the offspring of others. Each is legal."""

from collections import Counter
from random import Random

from games.titles.planetoria.rules.components import Cards, Kind
from games.titles.planetoria.rules.decks import KINDS, MAX_COPIES, MAX_POINTS, MIN_CARDS, Deck, points

MAX_CHANGES = 3  # How many cards lose copies in a mutation.
MAX_ADDED = 3  # Copies of one card at a time.
NEW_PLANET_OR_MOTHERSHIP = 0.25  # The chance of that in a mutation.


def random_deck(cards: Cards, rng: Random) -> Deck:
    return _completed(Counter(), cards, rng)


def offspring(first: Deck, second: Deck, cards: Cards, rng: Random) -> Deck:
    """Each kind of card from either parent, with a few cards then exchanged for others."""
    deck: Counter[str] = Counter()
    for kind in KINDS:
        deck.update({slug: n for slug, n in rng.choice((first, second)).items() if cards[slug].kind == kind})
    if rng.random() < NEW_PLANET_OR_MOTHERSHIP:
        del deck[rng.choice([slug for slug in deck if not cards[slug].level])]
    for slug in rng.sample([slug for slug in deck if cards[slug].level], rng.randint(1, MAX_CHANGES)):
        deck[slug] -= rng.randint(1, deck[slug])
    return _completed(+deck, cards, rng)


def _completed(begun: Counter[str], cards: Cards, rng: Random) -> Deck:
    """With random cards for as long as any fits."""
    while True:
        deck = begun.copy()
        for kind in KINDS:
            while room := _room(deck, kind, cards):
                slug = rng.choice([*room])
                deck[slug] += min(room[slug], rng.randint(1, MAX_ADDED))
        if deck.total() >= MIN_CARDS:
            return deck


def _room(deck: Counter[str], kind: Kind, cards: Cards) -> dict[str, int]:
    """The cards of this kind that still fit, each with how many copies do."""
    pool = {slug: card.level for slug, card in cards.items() if card.kind == kind}
    if kind in ("planet", "mothership"):
        return dict.fromkeys(pool, 1) if pool.keys().isdisjoint(deck) else {}
    left = MAX_POINTS - points(deck, kind, cards)
    room = {slug: min(MAX_COPIES[level] - deck[slug], left // level) for slug, level in pool.items()}
    return {slug: copies for slug, copies in room.items() if copies}
