"""Decks: their limits, their form as plain text, and the four starters."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from games.core.engine import KitError
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed
from games.titles.planetoria.rules import pasted_lists
from games.titles.planetoria.rules.components import Cards, Kind
from games.titles.planetoria.rules.opening import playable_part, read_opening, write_opening
from games.titles.planetoria.rules.sets import NAMES, NEWEST
from games.titles.planetoria.rules.spellings import folded, spellings

Deck = Mapping[str, int]  # Copies by slug.

MAX_POINTS = 30  # Of ships, and again of strategies.
MIN_CARDS, MAX_CARDS = 22, 62
MAX_COPIES = {0: 1, 1: 8, 2: 4, 3: 1}  # By level.
MAX_TEXT = 10_000  # Its refusal spells the number out, so that each language can group the digits.
KINDS: tuple[Kind, ...] = ("planet", "mothership", "ship", "strategy")


class Starter(NamedTuple):
    plan: str
    copies: str

    @property
    def text(self) -> str:
        return self.copies.replace(", ", "\n") + "\n"


STARTERS = {
    gettext_noop("Aurel Bulwark"): Starter(
        gettext_noop("Keep your shields up, so that every kill costs the enemy an extra attack."),
        "1 Halcyon, 1 Lantern of Dawn, 7 Picket, 1 Bulwark Buoy, 2 Tender, 3 Lancer, 2 Shieldwright, "
        "2 Frost Frigate, 1 Bastion, 1 Paragon, 3 Plating, 2 Dry Dock, 4 Ion Lance, 3 Deflector, "
        "3 Rime Cannon, 3 Deep Freeze, 1 Second Dawn",
    ),
    gettext_noop("Skarn Raid"): Starter(
        gettext_noop("Knock shields down with torpedoes and gunfire, then race for the planet."),
        "1 Cinder, 1 Warforge, 4 Dart, 4 Cutter, 2 Fireship, 3 Marauder, 2 Gunboat, 2 Plunderer, "
        "1 Worldbreaker, 1 Warlord, 4 Overdrive, 4 Torpedo, 3 Flame Prow, 3 Minefield, 3 Boarding Party, "
        "2 War Beacon, 1 Firestorm",
    ),
    gettext_noop("Myrrow Bloom"): Starter(
        gettext_noop("Fuse ships to make room for more, regrow your losses and win the long game."),
        "1 Verdance, 1 Great Hive, 6 Sporeling, 2 Husk, 2 Blister, 3 Mauler, 2 Spitter, 2 Nurse, "
        "1 Leviathan, 1 Brood Queen, 3 Graft, 2 Cocoon, 4 Acid Glands, 3 Spore Cloud, 3 Regrowth, "
        "3 Sun Leaves, 1 Blight",
    ),
    gettext_noop("Veyl Shadows"): Starter(
        gettext_noop(
            "Leave the enemy guessing which card is a ship and which a trap, and strike through shields."
        ),
        "1 Umbra, 1 Silent Court, 4 Wisp, 4 Skiff, 2 Leech, 3 Stalker, 2 Scrambler, 2 Needle, 1 Phantom, "
        "1 Eclipse, 4 Snare, 3 Siphon, 4 Void Shroud, 2 Null Signal, 3 Ambush, 3 Rift Bolt, 1 Singularity",
    ),
}


def read_deck(text: str, cards: Cards) -> Counter[str]:
    r"""The cards that a text lists, legal as a deck or not. Raises `KitError` at a line that it cannot read.

    >>> dict(read_deck("3x picket\r\n\r\nDRY DOCK\r\n1 Picket", NEWEST))
    {'picket': 4, 'dry-dock': 1}
    """
    if len(text) > MAX_TEXT:
        raise KitError(_("A deck list can have at most 10,000 characters."))
    return pasted_lists.read(text, cards)


def write_deck(deck: Deck, cards: Cards, *, translated: bool = False) -> str:
    """One line a card: planet, mothership, ships, strategies, each in the set's order.

    What is stored is English. A `translated` list is for showing.
    """
    listed = sorted(
        (card for slug, card in cards.items() if deck.get(slug)), key=lambda c: KINDS.index(c.kind)
    )
    return "".join(f"{deck[card.slug]} {_(card.name) if translated else card.name}\n" for card in listed)


def points(deck: Deck, kind: Kind, cards: Cards) -> int:
    return sum(cards[slug].level * copies for slug, copies in deck.items() if cards[slug].kind == kind)


def problems(deck: Deck, cards: Cards) -> list[str]:
    """A plain sentence for each limit that the deck breaks."""
    if absent := [slug for slug in deck if slug not in cards]:
        return [_("%(card)s is not in this card set.") % {"card": _(NAMES[slug])} for slug in absent]
    found = []
    kinds = Counter(cards[slug].kind for slug in Counter(deck).elements())
    if not kinds["planet"]:
        found.append(_("A deck needs exactly one planet, and this one has none."))
    elif kinds["planet"] > 1:
        words = _("A deck needs exactly one planet, and this one has %(count)d.")
        found.append(words % {"count": kinds["planet"]})
    if not kinds["mothership"]:
        found.append(_("A deck needs exactly one mothership, and this one has none."))
    elif kinds["mothership"] > 1:
        words = _("A deck needs exactly one mothership, and this one has %(count)d.")
        found.append(words % {"count": kinds["mothership"]})
    if (total := points(deck, "ship", cards)) > MAX_POINTS:
        words = _("The ships add up to %(total)d level points, and the limit is %(most)d.")
        found.append(words % {"total": total, "most": MAX_POINTS})
    if (total := points(deck, "strategy", cards)) > MAX_POINTS:
        words = _("The strategies add up to %(total)d level points, and the limit is %(most)d.")
        found.append(words % {"total": total, "most": MAX_POINTS})
    for slug, copies in deck.items():
        card = cards[slug]
        if card.level and copies > (most := MAX_COPIES[card.level]):
            words = _("%(card)s has %(copies)d copies, and the limit at level %(level)d is %(most)d.")
            found.append(words % {"card": _(card.name), "copies": copies, "level": card.level, "most": most})
    if not MIN_CARDS <= (size := kinds.total()) <= MAX_CARDS:
        words = _("A deck needs %(least)d to %(most)d cards, and this one has %(count)d.")
        found.append(words % {"least": MIN_CARDS, "most": MAX_CARDS, "count": size})
    return found


def list_of(kit: str) -> str:
    """A kit is a list, or a starter's name. An empty one means the first starter."""
    wanted = folded(kit[:MAX_TEXT])
    return next(
        (deck.text for name, deck in STARTERS.items() if not wanted or wanted in spellings(name)), kit
    )


def checked(kit: str, cards: Cards) -> str:
    """A legal deck's list in its normal form, with its opening if it has one."""
    text = list_of(kit)
    deck = read_deck(text, NEWEST)  # It has every card, so one that this set lacks is not taken for a typo.
    if found := problems(deck, cards):
        raise KitError(" ".join(found))
    opening = read_opening(text)
    if unplayable := Counter(opening) - Counter(playable_part(opening, deck, cards)):
        words = _("The opening cannot use %(fields)s: the deck lacks the card, or it may not lie there so.")
        raise KitError(words % {"fields": listed(dict.fromkeys(placement.field for placement in unplayable))})
    return write_deck(deck, cards) + write_opening(opening)
