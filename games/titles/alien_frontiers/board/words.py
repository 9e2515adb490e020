"""What the board says about each component: a few words to draw on it, and a tip in full.

The constants are English. A template passes them through `_`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.core.engine import SeatNumber
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.state import Ship

# Where the full name has no room. The other facilities' names always fit.
SHORT_NAMES = {
    box.MARKET: gettext_noop("Market"),
    box.ARTIFACT: gettext_noop("Artifact"),
    box.OUTPOST: gettext_noop("Raiders"),
    box.CONSTRUCTOR: gettext_noop("Constructor"),
    box.TERRAFORMER: gettext_noop("Terraformer"),
    box.ASIMOV: gettext_noop("Asimov"),
    box.BRADBURY: gettext_noop("Bradbury"),
    box.BURROUGHS: gettext_noop("Burroughs"),
    box.HEINLEIN: gettext_noop("Heinlein"),
    box.HERBERT: gettext_noop("Herbert"),
    box.LEM: gettext_noop("Lem"),
    box.POHL: gettext_noop("Pohl"),
    box.VAN_VOGT: gettext_noop("Van Vogt"),
    box.BOOSTER: gettext_noop("Booster"),
    box.STASIS: gettext_noop("Stasis"),
    box.POLARITY: gettext_noop("Polarity"),
    box.GRAVITY: gettext_noop("Gravity"),
    box.WARPER: gettext_noop("Warper"),
    box.CRYSTAL: gettext_noop("Crystal"),
    box.TELEPORTER: gettext_noop("Teleporter"),
    box.HELMET: gettext_noop("Helmet"),
    box.CANNON: gettext_noop("Cannon"),
    box.DECOY: gettext_noop("Decoy"),
    box.CACHE: gettext_noop("Cache"),
    box.CITY: gettext_noop("City"),
    box.MONUMENT: gettext_noop("Monument"),
}

FACILITY_TIPS = {
    box.SOLAR: gettext_noop("Any ship. A 1 or 2 gives 1 fuel, a 3 or 4 gives 2, a 5 or 6 gives 3."),
    box.MINE: gettext_noop("A ship at least as high as every ship already here gives 1 ore."),
    box.MARKET: gettext_noop(
        "A pair lets you trade all turn: 1 ore costs as much fuel as one of its dice shows."
    ),
    box.SHIPYARD: gettext_noop(
        "A pair builds a ship. The fourth costs 1 fuel and 1 ore, the fifth 2 each, the sixth 3."
    ),
    box.ARTIFACT: gettext_noop(
        "Any ship lets you change the cards on display. A total of 8 in one turn claims one."
    ),
    box.OUTPOST: gettext_noop(
        "A run of three, higher than any run here, steals up to 4 resources or 1 card."
    ),
    box.HUB: gettext_noop(
        "Any ship moves your colony on one circle. From the seventh, launch it for 1 fuel and 1 ore."
    ),
    box.CONSTRUCTOR: gettext_noop("Three equal ships and 3 ore land a colony."),
    box.TERRAFORMER: gettext_noop(
        "A 6, 1 fuel and 1 ore land a colony. The ship is used up, and you must keep three."
    ),
}
BAY_TIP = gettext_noop(
    "New ships, and those that could not dock or were driven off, wait here for their next roll."
)
RESOURCE_TIPS = {
    "fuel": gettext_noop("Fuel pays for tech, ships and launches. You keep 8 resources at most."),
    "ore": gettext_noop("Ore pays for ships and colonies. You keep 8 resources at most."),
}
RELIC_TIP = gettext_noop(
    "Whoever has the bonus of Burroughs Desert may buy this extra ship for 1 fuel and 1 ore."
)


class Wording(NamedTuple):
    short: str
    full: str


BONUSES = {
    box.ASIMOV: Wording(
        gettext_noop("Hub: extra step"),
        gettext_noop("Your second ship at the Colonist Hub in a turn gives two steps."),
    ),
    box.BRADBURY: Wording(
        gettext_noop("Constructor −1 ore"),
        gettext_noop("The Colony Constructor costs you 2 ore instead of 3."),
    ),
    box.BURROUGHS: Wording(
        gettext_noop("Relic Ship"),
        gettext_noop("You may buy the Relic Ship, an extra die, for 1 fuel and 1 ore."),
    ),
    box.HEINLEIN: Wording(
        gettext_noop("Trade 1 for 1"),
        gettext_noop("With any pair at the Orbital Market, 1 ore costs you 1 fuel."),
    ),
    box.HERBERT: Wording(
        gettext_noop("Cheaper ships"), gettext_noop("The Shipyard costs you 1 fuel and 1 ore less.")
    ),
    box.LEM: Wording(
        gettext_noop("Solar +1 fuel"),
        gettext_noop("Each of your ships at the Solar Converter gives 1 fuel more."),
    ),
    box.POHL: Wording(
        gettext_noop("Tech −1 fuel"), gettext_noop("Each use of a tech card costs you 1 fuel less.")
    ),
    box.VAN_VOGT: Wording(
        gettext_noop("Mine: any ship"),
        gettext_noop("Your first ship at the Lunar Mine in a turn may have any value."),
    ),
}

FIELD_TIPS = {
    box.ISOLATION: gettext_noop("Nobody has this territory’s bonus."),
    box.POSITRON: gettext_noop("Whoever controls this territory has 1 more point."),
    box.REPULSOR: gettext_noop("No colony may land here, or be moved in or out."),
}

POWERS = {
    box.BOOSTER: Wording(gettext_noop("Ship +1"), gettext_noop("1 fuel: raise an unplaced ship by 1.")),
    box.STASIS: Wording(gettext_noop("Ship −1"), gettext_noop("1 fuel: lower an unplaced ship by 1.")),
    box.POLARITY: Wording(
        gettext_noop("Flip a ship"), gettext_noop("1 fuel: turn an unplaced ship to its opposite face.")
    ),
    box.GRAVITY: Wording(
        gettext_noop("One −1, one +1"),
        gettext_noop("2 fuel: lower one unplaced ship by 1, then raise another by 1."),
    ),
    box.WARPER: Wording(
        gettext_noop("Reroll ships"), gettext_noop("1 fuel: reroll any of your unplaced ships.")
    ),
    box.CRYSTAL: Wording(
        gettext_noop("Borrow a bonus"),
        gettext_noop("1 fuel for each colony on a territory: have its bonus this turn."),
    ),
    box.TELEPORTER: Wording(
        gettext_noop("Dock a ship twice"),
        gettext_noop("2 fuel: dock one of your docked ships at another facility."),
    ),
    box.HELMET: Wording(
        gettext_noop("Use a rival’s ship"),
        gettext_noop("3 fuel: dock a rival’s docked ship elsewhere, as if it were yours."),
    ),
    box.CANNON: Wording(
        gettext_noop("Shoot ships off"),
        gettext_noop("1 fuel a ship: send rivals’ ships from one facility to the Bay."),
    ),
    box.DECOY: Wording(
        gettext_noop("Shields you from raids"),
        gettext_noop("Raiders can take nothing from you but this card."),
    ),
    box.CACHE: Wording(
        gettext_noop("Pays on each roll"),
        gettext_noop(
            "A mostly even roll gives 1 fuel, a mostly odd one 1 ore. A tie gives both, and uses the card up."
        ),
    ),
    box.CITY: Wording(gettext_noop("1 point"), gettext_noop("Worth 1 point while you hold it.")),
    box.MONUMENT: Wording(gettext_noop("1 point"), gettext_noop("Worth 1 point while you hold it.")),
}

DISCARD_POWERS = {
    box.BOOSTER: Wording(gettext_noop("Remove field"), gettext_noop("Or discard it to remove a field.")),
    box.STASIS: Wording(
        gettext_noop("Isolation"), gettext_noop("Or discard it to place the Isolation Field.")
    ),
    box.POLARITY: Wording(gettext_noop("Swap colonies"), gettext_noop("Or discard it to swap two colonies.")),
    box.GRAVITY: Wording(
        gettext_noop("Repulsor"), gettext_noop("Or discard it to place the Repulsor Field.")
    ),
    box.WARPER: Wording(
        gettext_noop("Take a discard"), gettext_noop("Or discard it to take a card from the discards.")
    ),
    box.CRYSTAL: Wording(
        gettext_noop("Positron"), gettext_noop("Or discard it to place the Positron Field.")
    ),
    box.TELEPORTER: Wording(gettext_noop("Move colony"), gettext_noop("Or discard it to move any colony.")),
    box.CANNON: Wording(
        gettext_noop("Destroy ship"), gettext_noop("Or discard it to destroy a rival’s ship.")
    ),
}


def card_text(card: str) -> str:
    return " ".join(_(powers[card].full) for powers in (POWERS, DISCARD_POWERS) if card in powers)


def card_tip(card: str) -> str:
    return f"{box.name_of(card)}. {card_text(card)}"


def territory_summary(colonies: Sequence[int], fields: Sequence[str], names: Sequence[str]) -> str:
    counts = [f"{name} {count}" for name, count in zip(names, colonies, strict=True) if count]
    facts = [_("Colonies: %(counts)s.") % {"counts": listed(counts)}] if counts else []
    return " ".join([*facts, *(f"{box.name_of(field)}: {_(FIELD_TIPS[field])}" for field in fields)])


def short_name(slug: str) -> str:
    """
    >>> short_name(box.HELMET), short_name(box.MINE)
    ('Helmet', 'Lunar Mine')
    """
    return _(SHORT_NAMES[slug]) if slug in SHORT_NAMES else box.name_of(slug)


def short_names(cards: Iterable[str]) -> str:
    """
    >>> short_names([box.CACHE, box.BOOSTER, box.CACHE])
    'Cache ×2, Booster'
    """
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(map(short_name, cards)).items())


def die(name: str) -> str:
    """An unplaced ship in words.

    >>> die("5"), die("r5")
    ('5', 'Relic 5')
    """
    return _("Relic %(value)s") % {"value": name[1:]} if name.startswith("r") else name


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
