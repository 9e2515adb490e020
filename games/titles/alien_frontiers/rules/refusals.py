"""Why a move is not legal, in words that teach the rule. A reason is empty if it finds no fault."""

from collections.abc import Sequence
from itertools import permutations

from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import discard_powers, facilities, fuel_powers, ships, territories
from games.titles.alien_frontiers.rules.components import FACILITIES, TECH, TERRITORIES, name_of
from games.titles.alien_frontiers.rules.moves import end_moves, is_compulsory
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, Position, Raid, Ship, Swap, Warp
from games.titles.alien_frontiers.rules.view import View

NEEDS = {
    "single": gettext_noop("The %(facility)s takes one ship at a time."),
    "pair": gettext_noop("The %(facility)s takes a pair: two ships of the same value."),
    "triple": gettext_noop("The %(facility)s takes three ships of the same value."),
    "run": gettext_noop("The %(facility)s takes a run of three values, such as 2, 3 and 4."),
}
NO_SUCH_SHIP = gettext_noop("You have no such unplaced ship.")
REPULSOR_REASON = gettext_noop("The Repulsor Field lets no colony in or out of %(territory)s.")


def amount(fuel: int, ore: int) -> str:
    """Resources in words.

    >>> amount(2, 1), amount(0, 3), amount(0, 0)
    ('2 fuel and 1 ore', '3 ore', 'nothing')
    """
    if fuel and ore:
        return _("%(fuel)d fuel and %(ore)d ore") % {"fuel": fuel, "ore": ore}
    if fuel:
        return _("%(count)d fuel") % {"count": fuel}
    return _("%(count)d ore") % {"count": ore} if ore else _("nothing")


def why_not(view: View, move: Move) -> str:
    if view.over:
        return _("The game is over.")
    if view.seat != view.active:
        return _("It is not your turn.")
    return reason(view, move.split()) or _("That is not a move here.")


def reason(position: Position, words: Sequence[str]) -> str:
    if position.step:
        return _in_step(position, words)
    player, turn = position.player, position.turn
    match words:
        case ["dock", *names, facility] if facility in FACILITIES:
            return _dock(position, names, facility, player.fuel)
        case ["use" | "discard" as verb, card, *targets] if card in TECH:
            if card not in player.cards:
                return _("You do not hold the %(card)s.") % {"card": name_of(card)}
            return _use(position, card, targets) if verb == "use" else _discard(position, card, targets)
        case ["trade"] if not turn.market_value:
            return _("Dock a pair at the Orbital Market first: then you may trade for the rest of the turn.")
        case ["trade"]:
            refusal = _("One ore costs %(price)s, and you are %(short)s short.")
            return _cost(refusal, (facilities.trade_price(position), 0), player.fuel, player.ore)
        case ["cycle"] if not turn.cycles:
            return _(
                "Each ship that you dock at the Alien Artifact lets you change the display once this turn."
            )
        case ["claim", card] if card in TECH:
            return _claim(position, card)
        case ["launch"] if player.circle < box.LAST_CIRCLE:
            return _("Your colony must reach the seventh circle of the Colonist Hub before it can launch.")
        case ["launch"]:
            refusal = _("A launch costs %(price)s, and you are %(short)s short.")
            return _cost(refusal, (1, 1), player.fuel, player.ore)
        case ["buy-relic"] if not territories.active_has_bonus(position, box.BURROUGHS):
            return _("Only a player with the bonus of Burroughs Desert may buy the Relic Ship.")
        case ["buy-relic"] if position.relic.owner != NOBODY:
            return _("You have the Relic Ship already.")
        case ["buy-relic"]:
            refusal = _("The Relic Ship costs %(price)s, and you are %(short)s short.")
            return _cost(refusal, (1, 1), player.fuel, player.ore)
        case ["end", *_rest]:
            return _end(position)
        case ["land", *_rest]:
            return _(
                "You have no colony to land. The Hub, the Constructor and the Terraforming Station give one."
            )
        case ["steal", *_rest]:
            return _("To steal, dock a run of three ships at the Raiders’ Outpost.")
    return ""


def _cost(refusal: str, price: tuple[int, int], fuel: int, ore: int, **places: str) -> str:
    short = max(price[0] - fuel, 0), max(price[1] - ore, 0)
    return refusal % {"price": amount(*price), "short": amount(*short), **places} if any(short) else ""


def _in_step(position: Position, words: Sequence[str]) -> str:
    match position.step, words:
        case Landing() | Swap(), ["land" | "swap", place, *_rest] if place == position.fields.get(
            box.REPULSOR
        ):
            return _(REPULSOR_REASON) % {"territory": name_of(place)}
        case Landing(origin=None), _words:
            return _("First choose a territory for your colony.")
        case Landing(), _words:
            return _("Choose another territory for the colony that you are moving.")
        case Swap(), _words:
            return _("Choose the second colony: it must have another owner and be on another territory.")
        case Warp(), _words:
            return _("Pick more unplaced ships for the Temporal Warper, or roll those that you have picked.")
        case Raid(taken), ["steal", loot, seat] if seat in map(str, range(len(position.players))):
            if int(seat) == position.active:
                return _("You can only raid other players.")
            if box.DECOY in position.players[int(seat)].cards and loot != box.DECOY:
                return _("That player’s Holographic Decoy protects everything but itself.")
            if taken and loot in TECH:
                return _("A raid takes resources or a card, not both.")
            return _("That player has none to steal.")
    return _("First finish your raid: steal from another player, or stop.")


def _dock(
    position: Position, names: Sequence[str], facility: str, fuel: int, moved: Ship | None = None
) -> str:
    try:
        group = [*([moved] if moved else []), *ships.unplaced_named(position, names)]
    except LookupError:
        return _(NO_SUCH_SHIP)
    name, formation = name_of(facility), FACILITIES[facility].formation
    values, least = [ship.value for ship in group], facilities.minimum_sum(position, facility)
    free = len(facilities.free_docks(position, facility))
    if not ships.forms(values, formation):
        return _(NEEDS[formation]) % {"facility": name}
    if facility == box.HUB and position.player.circle == box.LAST_CIRCLE:
        return _("Your colony is on the last circle. Launch it before you dock at the Colonist Hub again.")
    if facility != box.OUTPOST and free < len(group):
        if facility == box.HUB:
            return _("Your three docks at the Colonist Hub are full.")
        refusal = _("The %(facility)s has too few free docks.") if free else _("The %(facility)s is full.")
        return refusal % {"facility": name}
    if sum(values) < least:
        return {
            box.MINE: _("The Lunar Mine takes nothing lower than its highest ship, which is a %(least)d."),
            box.OUTPOST: _("Your run must add up to more than the %(total)d at the Raiders’ Outpost now."),
            box.TERRAFORMER: _("The Terraforming Station takes only a 6."),
        }[facility] % {"least": least, "total": least - 1}
    if facility == box.TERRAFORMER and not facilities.may_terraform(position, relic=group[0].relic):
        return _(
            "Terraforming uses up the ship, and you must keep three. Build a fourth at the Shipyard first."
        )
    if facility == box.SHIPYARD and position.fleet(position.active) == box.SHIPS_EACH:
        return _("All six of your ships are built.")
    refusal = _("The %(facility)s costs %(price)s, and you are %(short)s short.")
    if short := _cost(
        refusal, facilities.price(position, facility), fuel, position.player.ore, facility=name
    ):
        return short
    if tuple(names) != ships.in_order(names):
        return _("Name the ships lowest first: %(ships)s.") % {"ships": " ".join(ships.in_order(names))}
    return ""


def _claim(position: Position, card: str) -> str:
    if card not in position.display:
        return _("The %(card)s is not on display.") % {"card": name_of(card)}
    if card in position.player.cards:
        return _("You hold the %(card)s already, and nobody may have two.") % {"card": name_of(card)}
    if (points := position.turn.artifact_points) < box.CLAIM_POINTS:
        return _(
            "A card takes ships worth 8 or more at the Alien Artifact in one turn. You have %(total)d."
        ) % {"total": points}
    return ""


def _end(position: Position) -> str:
    for group, facility in facilities.dockings(position, ships.unplaced_names(position)):
        if is_compulsory(position, facility):
            places = {"values": "-".join(name[-1] for name in group), "facility": name_of(facility)}
            return _("Ships that can dock must dock. Your %(values)s fits at the %(facility)s.") % places
    if end_moves(position.player) == ["end"]:
        return _("You have no choice of what to keep: just end your turn.")
    return _("You may keep only 8 resources. Choose how much of them is fuel and how much ore.")


def _docked(position: Position, targets: Sequence[str]) -> Ship | None:
    return next((s for s in position.ships if s.place in FACILITIES and s.name in targets[:1]), None)


def _use(position: Position, card: str, targets: Sequence[str]) -> str:
    name, fuel = name_of(card), position.player.fuel
    if not TECH[card].fuel:
        return _("The %(card)s works by itself.") % {"card": name}
    if not fuel_powers.is_ready(position, card):
        return _("You have used the %(card)s this turn already.") % {"card": name}
    price = fuel_powers.fuel_price(position, card)
    refusal = _("The %(card)s costs %(price)s, and you are %(short)s short.")
    if short := _cost(refusal, (price, 0), fuel, 0, card=name):
        return short
    if card == box.CRYSTAL:
        return _borrow(position, targets[0] if targets else "")
    if card == box.WARPER or card in fuel_powers.VALUE_CHANGES:
        return _change_values(position, card, targets)

    ship = _docked(position, targets)
    if card == box.CANNON and position.turn.volley and not (ship and ship.owner == position.active):
        return _(
            "All of the Plasma Cannon’s shots in a turn must hit the same facility: the %(facility)s."
        ) % {"facility": name_of(position.turn.volley)}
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
        if card == box.HELMET:
            return _("The Mind Control Helmet cannot move a ship to or from the Terraforming Station.")
        return _("The Orbital Teleporter cannot move a ship from the Terraforming Station.")
    if len(targets) == 1 and not any(
        facility != box.TERRAFORMER or card == box.TELEPORTER
        for *_ships, facility in facilities.redockings(
            position, [ship], ships.unplaced_names(position), fuel - price
        )
    ):
        return _("No other facility can take that ship now.")
    if targets[-1] not in FACILITIES or targets[-1] == ship.place:
        return _("The ship must dock at a different facility.")
    why = _dock(position, targets[1:-1], targets[-1], fuel - price, ship)
    if why and not _dock(position, targets[1:-1], targets[-1], fuel, ship):
        return " ".join([why, _("The card is paid for first.")])
    return why


def _change_values(position: Position, card: str, names: Sequence[str]) -> str:
    """`names` may be only the first of the ships that the card needs."""
    try:
        ships.unplaced_named(position, names)
    except LookupError:
        return _(NO_SUCH_SHIP)
    needed = 2 if card == box.GRAVITY else 1
    groups = permutations(ships.unplaced_names(position), needed)
    fitting = [group for group in groups if group[: len(names)] == tuple(names)]
    if card != box.WARPER and fitting and not any(fuel_powers.stay_in_range(card, g) for g in fitting):
        return _("A ship cannot go below 1 or above 6.")
    if needed == 2:
        return _("The %(card)s works on two unplaced ships.") % {"card": name_of(card)}
    return _("The %(card)s works on an unplaced ship.") % {"card": name_of(card)}


def _borrow(position: Position, territory: str) -> str:
    if territory not in TERRITORIES:
        return _(
            "The Data Crystal needs a settled territory whose bonus you lack, and 1 fuel a colony there."
        )
    name = name_of(territory)
    if territory == box.BURROUGHS:
        return _("The bonus of Burroughs Desert cannot be borrowed.")
    if territory == position.fields.get(box.ISOLATION):
        return _("The Isolation Field keeps the bonus of %(territory)s from everyone.") % {"territory": name}
    if not any(position.colonies[territory]):
        return _("%(territory)s has no colony, so there is no bonus to borrow.") % {"territory": name}
    if territories.active_has_bonus(position, territory):
        return _("You have the bonus of %(territory)s already.") % {"territory": name}
    price = fuel_powers.fuel_price(position, box.CRYSTAL, territory)
    refusal = _("Borrowing %(territory)s costs %(price)s, and you are %(short)s short.")
    return _cost(refusal, (price, 0), position.player.fuel, 0, territory=name)


def _discard(position: Position, card: str, targets: Sequence[str]) -> str:
    name = name_of(card)
    if card not in discard_powers.DISCARDABLE:
        return _("The %(card)s has no discard power.") % {"card": name}
    if card in position.turn.used:
        return _("You have used the %(card)s this turn, so you cannot discard it too.") % {"card": name}
    if position.turn.has_discarded:
        return _("You may use only one discard power a turn.")
    if field := discard_powers.PLACES_FIELD.get(card):
        return _("The %(field)s must go to a territory where it is not now.") % {"field": name_of(field)}
    if card == box.CANNON:
        ship = _docked(position, targets)
        if ship and ship.owner != position.active:
            return _("That player must be left with three ships of their own colour.")
        return _("To discard it, you need a docked rival with four ships or more.")
    if card == box.WARPER:
        return _("To discard it, the discards must have a kind of card that you do not hold.")
    territory = name_of(targets[0]) if targets and targets[0] in TERRITORIES else None
    if card == box.BOOSTER:
        if territory:
            return _("%(territory)s has no field to remove.") % {"territory": territory}
        return _("To discard it, you need a field on the planet to remove.")
    if territory and targets[0] == position.fields.get(box.REPULSOR):
        return _(REPULSOR_REASON) % {"territory": territory}
    if territory and not any(position.colonies[targets[0]]):
        return _("%(territory)s has no colony.") % {"territory": territory}
    if card == box.POLARITY:
        return _("A swap needs movable colonies of two owners on two territories.")
    return _("To discard it, you need a colony on the planet that may be moved.")
