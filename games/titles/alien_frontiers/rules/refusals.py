"""Why a move is not legal, in words that teach the rule. A reason is empty if it finds no fault."""

from collections.abc import Sequence
from itertools import permutations

from games.core.engine import Move
from games.core.wording import gettext as _
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import discard_powers, facilities, fuel_powers, ships, territories
from games.titles.alien_frontiers.rules.components import FACILITIES, FIELDS, TECH, TERRITORIES
from games.titles.alien_frontiers.rules.moves import end_moves, is_compulsory
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, Position, Raid, Ship, Swap, Warp
from games.titles.alien_frontiers.rules.view import View

NEEDS = {
    "single": "one ship at a time",
    "pair": "a pair: two ships of the same value",
    "triple": "three ships of the same value",
    "run": "a run of three values, such as 2, 3 and 4",
}
NO_SUCH_SHIP = "You have no such unplaced ship."
REPULSOR_REASON = "The Repulsor Field lets no colony in or out of {}."


def amount(fuel: int, ore: int) -> str:
    """Resources in words.

    >>> amount(2, 1), amount(0, 3), amount(0, 0)
    ('2 fuel and 1 ore', '3 ore', 'nothing')
    """
    return " and ".join(f"{n} {name}" for n, name in ((fuel, "fuel"), (ore, "ore")) if n) or "nothing"


def why_not(view: View, move: Move) -> str:
    if view.over:
        return "The game is over."
    if view.seat != view.active:
        return "It is not your turn."
    return reason(view, move.split()) or "That is not a move here."


def reason(position: Position, words: Sequence[str]) -> str:
    if position.step:
        return _in_step(position, words)
    player, turn = position.player, position.turn
    match words:
        case ["dock", *names, facility] if facility in FACILITIES:
            return _dock(position, names, facility, player.fuel)
        case ["use" | "discard" as verb, card, *targets] if card in TECH:
            if card not in player.cards:
                return f"You do not hold the {TECH[card].name}."
            return _use(position, card, targets) if verb == "use" else _discard(position, card, targets)
        case ["trade"] if not turn.market_value:
            return "Dock a pair at the Orbital Market first: then you may trade for the rest of the turn."
        case ["trade"]:
            return _cost("One ore", (facilities.trade_price(position), 0), player.fuel, player.ore)
        case ["cycle"] if not turn.cycles:
            return "Each ship that you dock at the Alien Artifact lets you change the display once this turn."
        case ["claim", card] if card in TECH:
            return _claim(position, card)
        case ["launch"] if player.circle < box.LAST_CIRCLE:
            return "Your colony must reach the seventh circle of the Colonist Hub before it can launch."
        case ["launch"]:
            return _cost("A launch", (1, 1), player.fuel, player.ore)
        case ["buy-relic"] if not territories.active_has_bonus(position, box.BURROUGHS):
            return "Only a player with the bonus of Burroughs Desert may buy the Relic Ship."
        case ["buy-relic"] if position.relic.owner != NOBODY:
            return "You have the Relic Ship already."
        case ["buy-relic"]:
            return _cost("The Relic Ship", (1, 1), player.fuel, player.ore)
        case ["end", *_rest]:
            return _end(position)
        case ["land", *_rest]:
            return (
                "You have no colony to land. The Hub, the Constructor and the Terraforming Station give one."
            )
        case ["steal", *_rest]:
            return "To steal, dock a run of three ships at the Raiders’ Outpost."
    return ""


def _cost(thing: str, price: tuple[int, int], fuel: int, ore: int) -> str:
    short = max(price[0] - fuel, 0), max(price[1] - ore, 0)
    return f"{thing} costs {amount(*price)}, and you are {amount(*short)} short." if any(short) else ""


def _in_step(position: Position, words: Sequence[str]) -> str:
    match position.step, words:
        case Landing() | Swap(), ["land" | "swap", place, *_rest] if place == position.fields.get(
            box.REPULSOR
        ):
            return REPULSOR_REASON.format(TERRITORIES[place])
        case Landing(origin=None), _words:
            return "First choose a territory for your colony."
        case Landing(), _words:
            return "Choose another territory for the colony that you are moving."
        case Swap(), _words:
            return "Choose the second colony: it must have another owner and be on another territory."
        case Warp(), _words:
            return "Pick more unplaced ships for the Temporal Warper, or roll those that you have picked."
        case Raid(taken), ["steal", loot, seat] if seat in map(str, range(len(position.players))):
            if int(seat) == position.active:
                return "You can only raid other players."
            if box.DECOY in position.players[int(seat)].cards and loot != box.DECOY:
                return "That player’s Holographic Decoy protects everything but itself."
            if taken and loot in TECH:
                return "A raid takes resources or a card, not both."
            return "That player has none to steal."
    return "First finish your raid: steal from another player, or stop."


def _dock(
    position: Position, names: Sequence[str], facility: str, fuel: int, moved: Ship | None = None
) -> str:
    try:
        group = [*([moved] if moved else []), *ships.unplaced_named(position, names)]
    except LookupError:
        return NO_SUCH_SHIP
    name, formation = FACILITIES[facility].name, FACILITIES[facility].formation
    values, least = [ship.value for ship in group], facilities.minimum_sum(position, facility)
    free = len(facilities.free_docks(position, facility))
    if not ships.forms(values, formation):
        return f"The {name} takes {NEEDS[formation]}."
    if facility == box.HUB and position.player.circle == box.LAST_CIRCLE:
        return "Your colony is on the last circle. Launch it before you dock at the Colonist Hub again."
    if facility != box.OUTPOST and free < len(group):
        if facility == box.HUB:
            return "Your three docks at the Colonist Hub are full."
        return f"The {name} has too few free docks." if free else f"The {name} is full."
    if sum(values) < least:
        return {
            box.MINE: f"The Lunar Mine takes nothing lower than its highest ship, which is a {least}.",
            box.OUTPOST: f"Your run must add up to more than the {least - 1} at the Raiders’ Outpost now.",
            box.TERRAFORMER: "The Terraforming Station takes only a 6.",
        }[facility]
    if facility == box.TERRAFORMER and not facilities.may_terraform(position, relic=group[0].relic):
        return "Terraforming uses up the ship, and you must keep three. Build a fourth at the Shipyard first."
    if facility == box.SHIPYARD and position.fleet(position.active) == box.SHIPS_EACH:
        return "All six of your ships are built."
    if short := _cost(f"The {name}", facilities.price(position, facility), fuel, position.player.ore):
        return short
    if tuple(names) != ships.in_order(names):
        return f"Name the ships lowest first: {' '.join(ships.in_order(names))}."
    return ""


def _claim(position: Position, card: str) -> str:
    if card not in position.display:
        return f"The {TECH[card].name} is not on display."
    if card in position.player.cards:
        return f"You hold the {TECH[card].name} already, and nobody may have two."
    if (points := position.turn.artifact_points) < box.CLAIM_POINTS:
        return f"A card takes ships worth 8 or more at the Alien Artifact in one turn. You have {points}."
    return ""


def _end(position: Position) -> str:
    for group, facility in facilities.dockings(position, ships.unplaced_names(position)):
        if is_compulsory(position, facility):
            values = "-".join(name[-1] for name in group)
            return f"Ships that can dock must dock. Your {values} fits at the {FACILITIES[facility].name}."
    if end_moves(position.player) == ["end"]:
        return "You have no choice of what to keep: just end your turn."
    return "You may keep only 8 resources. Choose how much of them is fuel and how much ore."


def _docked(position: Position, targets: Sequence[str]) -> Ship | None:
    return next((s for s in position.ships if s.place in FACILITIES and s.name in targets[:1]), None)


def _use(position: Position, card: str, targets: Sequence[str]) -> str:
    name, fuel = TECH[card].name, position.player.fuel
    if not TECH[card].fuel:
        return f"The {name} works by itself."
    if not fuel_powers.is_ready(position, card):
        return f"You have used the {name} this turn already."
    price = fuel_powers.fuel_price(position, card)
    if short := _cost(f"The {name}", (price, 0), fuel, 0):
        return short
    if card == box.CRYSTAL:
        return _borrow(position, targets[0] if targets else "")
    if card == box.WARPER or card in fuel_powers.VALUE_CHANGES:
        return _change_values(position, card, targets)

    ship = _docked(position, targets)
    if card == box.CANNON and position.turn.volley and not (ship and ship.owner == position.active):
        return _(
            "All of the Plasma Cannon’s shots in a turn must hit the same facility: the %(facility)s."
        ) % {"facility": FACILITIES[position.turn.volley].name}
    if ship is None or (ship.owner == position.active) != (card == box.TELEPORTER):
        if card == box.CANNON:
            return _("The Plasma Cannon needs another player’s ship at a facility.")
        if card == box.TELEPORTER:
            return _(
                "The Orbital Teleporter needs one of your ships, docked, that another facility can take."
            )
        return _("The Mind Control Helmet needs a rival’s docked ship that another facility can take.")
    if card == box.CANNON:
        return ""
    if ship.place == box.TERRAFORMER or (card == box.HELMET and targets[-1] == box.TERRAFORMER):
        way = "to or from" if card == box.HELMET else "from"
        return f"The {name} cannot move a ship {way} the Terraforming Station."
    if len(targets) == 1 and not any(
        facility != box.TERRAFORMER or card == box.TELEPORTER
        for *_ships, facility in facilities.redockings(
            position, [ship], ships.unplaced_names(position), fuel - price
        )
    ):
        return _("No other facility can take that ship now.")
    if targets[-1] not in FACILITIES or targets[-1] == ship.place:
        return "The ship must dock at a different facility."
    why = _dock(position, targets[1:-1], targets[-1], fuel - price, ship)
    if why and not _dock(position, targets[1:-1], targets[-1], fuel, ship):
        return " ".join([why, _("The card is paid for first.")])
    return why


def _change_values(position: Position, card: str, names: Sequence[str]) -> str:
    """`names` may be only the first of the ships that the card needs."""
    try:
        ships.unplaced_named(position, names)
    except LookupError:
        return NO_SUCH_SHIP
    needed = 2 if card == box.GRAVITY else 1
    groups = permutations(ships.unplaced_names(position), needed)
    fitting = [group for group in groups if group[: len(names)] == tuple(names)]
    if card != box.WARPER and fitting and not any(fuel_powers.stay_in_range(card, g) for g in fitting):
        return _("A ship cannot go below 1 or above 6.")
    if needed == 2:
        return _("The %(card)s works on two unplaced ships.") % {"card": TECH[card].name}
    return _("The %(card)s works on an unplaced ship.") % {"card": TECH[card].name}


def _borrow(position: Position, territory: str) -> str:
    if territory not in TERRITORIES:
        return "The Data Crystal needs a settled territory whose bonus you lack, and 1 fuel a colony there."
    name = TERRITORIES[territory]
    if territory == box.BURROUGHS:
        return "The bonus of Burroughs Desert cannot be borrowed."
    if territory == position.fields.get(box.ISOLATION):
        return f"The Isolation Field keeps the bonus of {name} from everyone."
    if not any(position.colonies[territory]):
        return f"{name} has no colony, so there is no bonus to borrow."
    if territories.active_has_bonus(position, territory):
        return f"You have the bonus of {name} already."
    price = fuel_powers.fuel_price(position, box.CRYSTAL, territory)
    return _cost(f"Borrowing {name}", (price, 0), position.player.fuel, 0)


def _discard(position: Position, card: str, targets: Sequence[str]) -> str:
    name = TECH[card].name
    if card not in discard_powers.DISCARDABLE:
        return f"The {name} has no discard power."
    if card in position.turn.used:
        return f"You have used the {name} this turn, so you cannot discard it too."
    if position.turn.has_discarded:
        return "You may use only one discard power a turn."
    if field := discard_powers.PLACES_FIELD.get(card):
        return f"The {FIELDS[field]} must go to a territory where it is not now."
    if card == box.CANNON:
        ship = _docked(position, targets)
        if ship and ship.owner != position.active:
            return "That player must be left with three ships of their own colour."
        return _("To discard it, you need a docked rival with four ships or more.")
    if card == box.WARPER:
        return _("To discard it, the discards must have a kind of card that you do not hold.")
    territory = TERRITORIES.get(targets[0]) if targets else None
    if card == box.BOOSTER:
        if territory:
            return _("%(territory)s has no field to remove.") % {"territory": territory}
        return _("To discard it, you need a field on the planet to remove.")
    if territory and targets[0] == position.fields.get(box.REPULSOR):
        return REPULSOR_REASON.format(territory)
    if territory and not any(position.colonies[targets[0]]):
        return _("%(territory)s has no colony.") % {"territory": territory}
    if card == box.POLARITY:
        return _("A swap needs movable colonies of two owners on two territories.")
    return _("To discard it, you need a colony on the planet that may be moved.")
