"""Decks: their limits, their form as plain text, and the four starters."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from games.core.engine import KitError
from games.titles.planetoria.rules import pasted_lists
from games.titles.planetoria.rules.components import Cards, Kind

Deck = Mapping[str, int]  # Copies by slug.

MAX_POINTS = 30  # Of ships, and again of strategies.
MIN_CARDS, MAX_CARDS = 22, 62
MAX_COPIES = {0: 1, 1: 8, 2: 4, 3: 1}  # By level.
MAX_TEXT = 10_000
KINDS: tuple[Kind, ...] = ("planet", "mothership", "ship", "strategy")


class Starter(NamedTuple):
    plan: str
    copies: str

    @property
    def text(self) -> str:
        return self.copies.replace(", ", "\n") + "\n"


STARTERS = {
    "Aurel Bulwark": Starter(
        "Keep your shields up, so that every kill costs the enemy an extra attack.",
        "1 Halcyon, 1 Lantern of Dawn, 7 Picket, 1 Bulwark Buoy, 2 Tender, 3 Lancer, 2 Shieldwright, "
        "2 Frost Frigate, 1 Bastion, 1 Paragon, 3 Plating, 2 Dry Dock, 4 Ion Lance, 3 Deflector, "
        "3 Rime Cannon, 3 Deep Freeze, 1 Second Dawn",
    ),
    "Skarn Raid": Starter(
        "Knock shields down with torpedoes and gunfire, then race for the planet.",
        "1 Cinder, 1 Warforge, 4 Dart, 4 Cutter, 2 Fireship, 3 Marauder, 2 Gunboat, 2 Plunderer, "
        "1 Worldbreaker, 1 Warlord, 4 Overdrive, 4 Torpedo, 3 Flame Prow, 3 Minefield, 3 Boarding Party, "
        "2 War Beacon, 1 Firestorm",
    ),
    "Myrrow Bloom": Starter(
        "Fuse ships to make room for more, regrow your losses and win the long game.",
        "1 Verdance, 1 Great Hive, 6 Sporeling, 2 Husk, 2 Blister, 3 Mauler, 2 Spitter, 2 Nurse, "
        "1 Leviathan, 1 Brood Queen, 3 Graft, 2 Cocoon, 4 Acid Glands, 3 Spore Cloud, 3 Regrowth, "
        "3 Sun Leaves, 1 Blight",
    ),
    "Veyl Shadows": Starter(
        "Leave the enemy guessing which card is a ship and which a trap, and strike through shields.",
        "1 Umbra, 1 Silent Court, 4 Wisp, 4 Skiff, 2 Leech, 3 Stalker, 2 Scrambler, 2 Needle, 1 Phantom, "
        "1 Eclipse, 4 Snare, 3 Siphon, 4 Void Shroud, 2 Null Signal, 3 Ambush, 3 Rift Bolt, 1 Singularity",
    ),
}


def read_deck(text: str, cards: Cards) -> Counter[str]:
    r"""The cards that a text lists, legal as a deck or not. Raises `KitError` at a line that it cannot read.

    >>> from games.titles.planetoria.rules.sets import NEWEST
    >>> dict(read_deck("3x picket\r\n\r\nDRY DOCK\r\n1 Picket", NEWEST))
    {'picket': 4, 'dry-dock': 1}
    """
    if len(text) > MAX_TEXT:
        raise KitError(f"A deck list can have at most {MAX_TEXT:,} characters.")
    return pasted_lists.read(text, cards)


def write_deck(deck: Deck, cards: Cards) -> str:
    """One line a card: planet, mothership, ships, strategies, each in the set's order."""
    listed = sorted(
        (card for slug, card in cards.items() if deck.get(slug)), key=lambda c: KINDS.index(c.kind)
    )
    return "".join(f"{deck[card.slug]} {card.name}\n" for card in listed)


def points(deck: Deck, kind: Kind, cards: Cards) -> int:
    return sum(cards[slug].level * copies for slug, copies in deck.items() if cards[slug].kind == kind)


def problems(deck: Deck, cards: Cards) -> list[str]:
    """A plain sentence for each limit that the deck breaks."""
    found = []
    for kind in KINDS[:2]:
        count = sum(copies for slug, copies in deck.items() if cards[slug].kind == kind)
        if count != 1:
            found.append(f"A deck needs exactly one {kind}, and this one has {count or 'none'}.")
    for kind, plural in zip(KINDS[2:], ("ships", "strategies"), strict=True):
        if (total := points(deck, kind, cards)) > MAX_POINTS:
            found.append(f"The {plural} add up to {total} level points, and the limit is {MAX_POINTS}.")
    for slug, copies in deck.items():
        card = cards[slug]
        if card.level and copies > (most := MAX_COPIES[card.level]):
            found.append(f"{card.name} has {copies} copies, and the limit at level {card.level} is {most}.")
    if not MIN_CARDS <= (size := sum(deck.values())) <= MAX_CARDS:
        found.append(f"A deck needs {MIN_CARDS} to {MAX_CARDS} cards, and this one has {size}.")
    return found


def checked(kit: str, cards: Cards) -> str:
    """A legal deck's list in its normal form. The kit may also name a starter; empty means the first."""
    wanted = " ".join(kit.split()).casefold()
    text = next((deck.text for name, deck in STARTERS.items() if wanted in ("", name.casefold())), kit)
    deck = read_deck(text, cards)
    if found := problems(deck, cards):
        raise KitError(" ".join(found))
    return write_deck(deck, cards)
