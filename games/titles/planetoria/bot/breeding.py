"""New decks for the deck search: random ones, and the offspring of others. Each is legal."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.titles.planetoria.rules.components import Cards, Kind
from games.titles.planetoria.rules.decks import KINDS, MAX_COPIES, MAX_POINTS, MIN_CARDS, Deck, points

MAX_CHANGES = 3  # How many cards a mutation brings in.
MAX_ADDED = 3  # Copies of one card at a time.


def random_deck(cards: Cards, rng: Random) -> Deck:
    deck = _filled(Counter(), cards, rng)
    return deck if deck.total() >= MIN_CARDS else random_deck(cards, rng)


def offspring(parents: Sequence[Deck], cards: Cards, rng: Random) -> Deck:
    """A few new cards, and then the cards of two of the parents, in random order, as far as they fit.

    The new ones come first, or one of level 3 would seldom find room. They are mostly cards that few parents
    hold, since a small population loses good cards by chance, and would then never try them again.
    """
    holders = Counter(slug for parent in parents for slug in parent)
    rarity = [1 / (1 + holders[slug]) ** 2 for slug in cards]
    new = rng.choices([*cards], rarity, k=rng.randint(1, MAX_CHANGES))
    inherited = [entry for parent in rng.choices(parents, k=2) for entry in parent.items()]
    rng.shuffle(inherited)
    deck: Counter[str] = Counter()
    for slug, copies in [*((slug, rng.randint(1, MAX_ADDED)) for slug in new), *inherited]:
        if slug not in deck and (room := _room(deck, cards[slug].kind, cards).get(slug)):
            deck[slug] = min(copies, room)
    deck = _filled(deck, cards, rng)
    return deck if deck.total() >= MIN_CARDS else offspring(parents, cards, rng)


def _filled(deck: Counter[str], cards: Cards, rng: Random) -> Counter[str]:
    """With random cards for as long as any fits."""
    for kind in KINDS:
        while room := _room(deck, kind, cards):
            slug = rng.choice([*room])
            deck[slug] += min(room[slug], rng.randint(1, MAX_ADDED))
    return deck


def _room(deck: Counter[str], kind: Kind, cards: Cards) -> dict[str, int]:
    """The cards of this kind that still fit, each with how many copies do."""
    pool = {slug: card.level for slug, card in cards.items() if card.kind == kind}
    if kind in ("planet", "mothership"):
        return dict.fromkeys(pool, 1) if pool.keys().isdisjoint(deck) else {}
    left = MAX_POINTS - points(deck, kind, cards)
    room = {slug: min(MAX_COPIES[level] - deck[slug], left // level) for slug, level in pool.items()}
    return {slug: copies for slug, copies in room.items() if copies}
