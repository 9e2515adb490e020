"""What the board says about each component: a few words to draw on it, and a tip in full."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.core.engine import SeatNumber
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.state import Ship

# For a phone, where the full name has no room.
SHORT_NAMES = {
    box.MARKET: gettext_noop("Market"),
    box.ARTIFACT: gettext_noop("Artifact"),
    box.OUTPOST: gettext_noop("Raiders"),
    box.CONSTRUCTOR: gettext_noop("Constructor"),
    box.TERRAFORMER: gettext_noop("Terraformer"),
}

FACILITY_TIPS = {
    box.SOLAR: "Any ship. A 1 or 2 gives 1 fuel, a 3 or 4 gives 2, a 5 or 6 gives 3.",
    box.MINE: "A ship at least as high as every ship already here gives 1 ore.",
    box.MARKET: "A pair lets you trade all turn: 1 ore costs as much fuel as one of its dice shows.",
    box.SHIPYARD: "A pair builds a ship. The fourth costs 1 fuel and 1 ore, the fifth 2 each, the sixth 3.",
    box.ARTIFACT: "Any ship lets you change the cards on display. A total of 8 in one turn claims one.",
    box.OUTPOST: "A run of three, higher than any run here, steals up to 4 resources or 1 card.",
    box.HUB: "Any ship moves your colony on one circle. From the seventh, launch it for 1 fuel and 1 ore.",
    box.CONSTRUCTOR: "Three equal ships and 3 ore land a colony.",
    box.TERRAFORMER: "A 6, 1 fuel and 1 ore land a colony. The ship is used up, and you must keep three.",
}
BAY_TIP = "New ships, and those that could not dock or were driven off, wait here for their next roll."
RESOURCE_TIPS = {
    "fuel": gettext_noop("Fuel pays for tech, ships and launches. You keep 8 resources at most."),
    "ore": gettext_noop("Ore pays for ships and colonies. You keep 8 resources at most."),
}
RELIC_TIP = "Whoever has the bonus of Burroughs Desert may buy this extra ship for 1 fuel and 1 ore."


class Wording(NamedTuple):
    short: str
    full: str


BONUSES = {
    box.ASIMOV: Wording("Hub: extra step", "Your second ship at the Colonist Hub in a turn gives two steps."),
    box.BRADBURY: Wording("Constructor −1 ore", "The Colony Constructor costs you 2 ore instead of 3."),
    box.BURROUGHS: Wording("Relic Ship", "You may buy the Relic Ship, an extra die, for 1 fuel and 1 ore."),
    box.HEINLEIN: Wording("Trade 1 for 1", "With any pair at the Orbital Market, 1 ore costs you 1 fuel."),
    box.HERBERT: Wording("Cheaper ships", "The Shipyard costs you 1 fuel and 1 ore less."),
    box.LEM: Wording("Solar +1 fuel", "Each of your ships at the Solar Converter gives 1 fuel more."),
    box.POHL: Wording("Tech −1 fuel", "Each use of a tech card costs you 1 fuel less."),
    box.VAN_VOGT: Wording(
        "Mine: any ship", "Your first ship at the Lunar Mine in a turn may have any value."
    ),
}

FIELD_TIPS = {
    box.ISOLATION: "Nobody has this territory’s bonus.",
    box.POSITRON: "Whoever controls this territory has 1 more point.",
    box.REPULSOR: "No colony may land here, or be moved in or out.",
}

POWERS = {
    box.BOOSTER: Wording("Ship +1", "1 fuel: raise an unplaced ship by 1."),
    box.STASIS: Wording("Ship −1", "1 fuel: lower an unplaced ship by 1."),
    box.POLARITY: Wording("Flip a ship", "1 fuel: turn an unplaced ship to its opposite face."),
    box.GRAVITY: Wording("One −1, one +1", "2 fuel: lower one unplaced ship by 1, then raise another by 1."),
    box.WARPER: Wording("Reroll ships", "1 fuel: reroll any of your unplaced ships."),
    box.CRYSTAL: Wording(
        "Borrow a bonus", "1 fuel for each colony on a territory: have its bonus this turn."
    ),
    box.TELEPORTER: Wording(
        "Dock a ship twice", "2 fuel: dock one of your docked ships at another facility."
    ),
    box.HELMET: Wording(
        "Use a rival’s ship", "3 fuel: dock a rival’s docked ship elsewhere, as if it were yours."
    ),
    box.CANNON: Wording("Shoot ships off", "1 fuel a ship: send rivals’ ships from one facility to the Bay."),
    box.DECOY: Wording("Shields you from raids", "Raiders can take nothing from you but this card."),
    box.CACHE: Wording(
        "Pays on each roll",
        "A mostly even roll gives 1 fuel, a mostly odd one 1 ore. A tie gives both, and uses the card up.",
    ),
    box.CITY: Wording("1 point", "Worth 1 point while you hold it."),
    box.MONUMENT: Wording("1 point", "Worth 1 point while you hold it."),
}

DISCARD_POWERS = {
    box.BOOSTER: Wording("Remove field", "remove a field"),
    box.STASIS: Wording("Isolation", "place the Isolation Field"),
    box.POLARITY: Wording("Swap colonies", "swap two colonies"),
    box.GRAVITY: Wording("Repulsor", "place the Repulsor Field"),
    box.WARPER: Wording("Take a discard", "take a card from the discards"),
    box.CRYSTAL: Wording("Positron", "place the Positron Field"),
    box.TELEPORTER: Wording("Move colony", "move any colony"),
    box.CANNON: Wording("Destroy ship", "destroy a rival’s ship"),
}


def card_text(card: str) -> str:
    discard = f" Or discard it to {DISCARD_POWERS[card].full}." if card in DISCARD_POWERS else ""
    return f"{POWERS[card].full}{discard}"


def card_tip(card: str) -> str:
    return f"{box.TECH[card].name}. {card_text(card)}"


def territory_summary(colonies: Sequence[int], fields: Sequence[str], names: Sequence[str]) -> str:
    counts = [f"{name} {count}" for name, count in zip(names, colonies, strict=True) if count]
    facts = [_("Colonies: %(counts)s.") % {"counts": listed(counts)}] if counts else []
    return " ".join([*facts, *(f"{box.FIELDS[field]}: {FIELD_TIPS[field]}" for field in fields)])


def nickname(card: str) -> str:
    """The one word that players know a card by.

    >>> nickname(box.BOOSTER), nickname(box.HELMET)
    ('Booster', 'Helmet')
    """
    name = box.TECH[card].name.split()
    return name[0] if card in (box.BOOSTER, box.STASIS, box.POLARITY, box.GRAVITY) else name[-1]


def nicknames(cards: Iterable[str]) -> str:
    """
    >>> nicknames([box.CACHE, box.BOOSTER, box.CACHE])
    'Cache ×2, Booster'
    """
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(map(nickname, cards)).items())


def listed(parts: Iterable[object]) -> str:
    """Things in a sentence.

    >>> listed([1, 2, 3]), listed(["ore"])
    ('1, 2 and 3', 'ore')
    """
    *most, last = map(str, parts)
    return f"{', '.join(most)} and {last}" if most else last


def die(name: str) -> str:
    """An unplaced ship in words.

    >>> die("5"), die("r5")
    ('5', 'Relic 5')
    """
    return name.replace("r", "Relic ")


def owned_ship(ship: Ship, names: Sequence[str]) -> str:
    places = {"name": names[ship.owner], "value": ship.value or ""}
    if ship.relic:
        return _("%(name)s’s Relic %(value)s") % places
    return (_("%(name)s’s %(value)s") if ship.value else _("%(name)s’s new ship")) % places


def docked_ship(ship: Ship, names: Sequence[str], viewer: SeatNumber) -> str:
    """The dock's number tells equal ships apart."""
    value = die(f"r{ship.value}" if ship.relic else str(ship.value))
    places = {"name": names[ship.owner], "value": value, "dock": ship.dock + 1}
    if ship.owner == viewer:
        return _("your %(value)s (dock %(dock)d)") % places
    return _("%(name)s’s %(value)s (dock %(dock)d)") % places
