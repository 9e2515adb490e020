"""What is in the box, as data. Everything is known by the slug that moves use for it."""

from typing import Literal, NamedTuple

from games.core.wording import gettext, gettext_noop

SHIPS_EACH = 6
STARTING_FLEET = 3
RESOURCE_LIMIT = 8
DISPLAY_SIZE = 3
CLAIM_POINTS = 8
RAID_LIMIT = 4
LAST_CIRCLE = 7
HUB_DOCKS = 3
LAST_ROUND = 200
COLONIES = {2: 8, 3: 7, 4: 6}  # In each supply, by the number of players.
LONG_GAME_COLONIES = 8
STARTING_RESOURCES = ((0, 0), (1, 0), (0, 1), (1, 1))  # Fuel and ore, by seat.

# Where a ship can be, other than at a facility.
STOCK = "stock"
UNPLACED = "unplaced"
BAY = "maintenance-bay"
WARPING = "warping"  # Picked for the Temporal Warper's reroll.

SOLAR = "solar-converter"
MINE = "lunar-mine"
MARKET = "orbital-market"
SHIPYARD = "shipyard"
ARTIFACT = "alien-artifact"
OUTPOST = "raiders-outpost"
HUB = "colonist-hub"
CONSTRUCTOR = "colony-constructor"
TERRAFORMER = "terraforming-station"

Formation = Literal["single", "pair", "triple", "run"]
FORMATION_SIZE: dict[Formation, int] = {"single": 1, "pair": 2, "triple": 3, "run": 3}


class Facility(NamedTuple):
    name: str
    formation: Formation
    docks: dict[int, int]  # By the number of players. At the Hub, each player has this many.


FACILITIES = {
    # Translators: A name that fills a place in a sentence gets no article. Where a German sentence spells
    # one out: der Converter, Market, Outpost, Hub, Constructor; die Mine, Shipyard, Station, Bay;
    # das Artifact, Relic Ship and each Field. Territories and cards never take an article.
    SOLAR: Facility(gettext_noop("Solar Converter"), "single", {2: 7, 3: 7, 4: 8}),
    MINE: Facility(gettext_noop("Lunar Mine"), "single", {2: 3, 3: 4, 4: 5}),
    MARKET: Facility(gettext_noop("Orbital Market"), "pair", {2: 2, 3: 2, 4: 4}),
    SHIPYARD: Facility(gettext_noop("Shipyard"), "pair", {2: 2, 3: 4, 4: 6}),
    ARTIFACT: Facility(gettext_noop("Alien Artifact"), "single", {2: 4, 3: 4, 4: 4}),
    OUTPOST: Facility(gettext_noop("Raiders’ Outpost"), "run", {2: 3, 3: 3, 4: 3}),
    HUB: Facility(gettext_noop("Colonist Hub"), "single", dict.fromkeys((2, 3, 4), HUB_DOCKS)),
    CONSTRUCTOR: Facility(gettext_noop("Colony Constructor"), "triple", {2: 3, 3: 6, 4: 6}),
    TERRAFORMER: Facility(gettext_noop("Terraforming Station"), "single", {2: 1, 3: 1, 4: 1}),
}

ASIMOV = "asimov-crater"
BRADBURY = "bradbury-plateau"
BURROUGHS = "burroughs-desert"
HEINLEIN = "heinlein-plains"
HERBERT = "herbert-valley"
LEM = "lem-badlands"
POHL = "pohl-foothills"
VAN_VOGT = "van-vogt-mountains"

TERRITORIES = {
    ASIMOV: gettext_noop("Asimov Crater"),
    BRADBURY: gettext_noop("Bradbury Plateau"),
    BURROUGHS: gettext_noop("Burroughs Desert"),
    HEINLEIN: gettext_noop("Heinlein Plains"),
    HERBERT: gettext_noop("Herbert Valley"),
    LEM: gettext_noop("Lem Badlands"),
    POHL: gettext_noop("Pohl Foothills"),
    VAN_VOGT: gettext_noop("Van Vogt Mountains"),
}

ISOLATION = "isolation-field"
POSITRON = "positron-field"
REPULSOR = "repulsor-field"

FIELDS = {
    ISOLATION: gettext_noop("Isolation Field"),
    POSITRON: gettext_noop("Positron Field"),
    REPULSOR: gettext_noop("Repulsor Field"),
}

BOOSTER = "booster-pod"
STASIS = "stasis-beam"
POLARITY = "polarity-device"
GRAVITY = "gravity-manipulator"
WARPER = "temporal-warper"
CRYSTAL = "data-crystal"
TELEPORTER = "orbital-teleporter"
HELMET = "mind-control-helmet"
CANNON = "plasma-cannon"
DECOY = "holographic-decoy"
CACHE = "resource-cache"
CITY = "alien-city"
MONUMENT = "alien-monument"


class Tech(NamedTuple):
    name: str
    fuel: int = 0  # The fuel power's price: for the Crystal each colony, for the Cannon each ship.
    copies: int = 2
    points: int = 0


TECH = {
    BOOSTER: Tech(gettext_noop("Booster Pod"), fuel=1),
    STASIS: Tech(gettext_noop("Stasis Beam"), fuel=1),
    POLARITY: Tech(gettext_noop("Polarity Device"), fuel=1),
    GRAVITY: Tech(gettext_noop("Gravity Manipulator"), fuel=2),
    WARPER: Tech(gettext_noop("Temporal Warper"), fuel=1),
    CRYSTAL: Tech(gettext_noop("Data Crystal"), fuel=1),
    TELEPORTER: Tech(gettext_noop("Orbital Teleporter"), fuel=2),
    HELMET: Tech(gettext_noop("Mind Control Helmet"), fuel=3),
    CANNON: Tech(gettext_noop("Plasma Cannon"), fuel=1),
    DECOY: Tech(gettext_noop("Holographic Decoy")),
    CACHE: Tech(gettext_noop("Resource Cache")),
    CITY: Tech(gettext_noop("Alien City"), copies=1, points=1),
    MONUMENT: Tech(gettext_noop("Alien Monument"), copies=1, points=1),
}


_NAMES = (
    {key: part.name for parts in (FACILITIES, TECH) for key, part in parts.items()} | TERRITORIES | FIELDS
)


def name_of(slug: str) -> str:
    """A facility, card, territory or field, in the reader's language.

    >>> name_of(MINE), name_of(LEM)
    ('Lunar Mine', 'Lem Badlands')
    """
    return gettext(_NAMES[slug])


def full_deck(*, helmets: bool) -> list[str]:
    """Every tech card of the game.

    >>> len(full_deck(helmets=True)), len(full_deck(helmets=False))
    (24, 22)
    """
    return [card for card, tech in TECH.items() if helmets or card != HELMET for _ in range(tech.copies)]
