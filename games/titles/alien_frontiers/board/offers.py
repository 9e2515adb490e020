"""How each decision is put to the player: the prompt, and each move's words and taps."""

from collections.abc import Sequence
from itertools import permutations

from games.core.board import Offer, Path
from games.core.engine import Move
from games.titles.alien_frontiers.board import taps
from games.titles.alien_frontiers.board.words import COLOURS, DISCARD_POWERS, die, docked_die, listed
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import deck, facilities, fuel_powers, ships, territories
from games.titles.alien_frontiers.rules.components import FACILITIES, FIELDS, TECH, TERRITORIES
from games.titles.alien_frontiers.rules.refusals import amount
from games.titles.alien_frontiers.rules.state import Landing, Raid, Ship, Swap, Warp
from games.titles.alien_frontiers.rules.view import View


def prompt(view: View) -> str:
    match view.step:
        case Landing(origin=None) as landing:
            last = territories.ends_game(view, landing)
            return (
                "Land your last colony, which ends the game."
                if last
                else "Land your colony: tap a territory."
            )
        case Landing(owner):
            return f"Tap the territory that {COLOURS[owner]}’s colony moves to."
        case Swap(territory, owner):
            return f"Tap the colony to swap with {COLOURS[owner]}’s on {TERRITORIES[territory]}."
        case Raid(0):
            return "Raid: steal up to 4 resources, or 1 card."
        case Raid(taken):
            return f"Raid: steal up to {box.RAID_HAUL - taken} more."
        case Warp():
            return "Tap any more ships to reroll, then roll."
    if deck.claimable(view):
        return "You may claim a tech card: tap one on display."
    if any(facilities.dockings(view, unplaced := ships.unplaced_names(view))):
        return "Tap a ship, then where it docks." if len(set(unplaced)) > 1 else "Tap where your ship docks."
    is_ready = view.player.circle == box.LAST_CIRCLE
    if is_ready and view.player.fuel and view.player.ore:
        return "Your colony can launch, for 1 fuel and 1 ore."
    if view.player.fuel + view.player.ore > box.RESOURCE_LIMIT:
        return "You keep only 8 resources when you end your turn."
    if is_ready:
        return "Your colony needs 1 fuel and 1 ore to launch."
    return "No ship can dock." if unplaced else "All your ships are docked."


def offer(view: View, move: Move) -> Offer:
    match move.split():
        case ["dock", *names, facility]:
            return _dock(view, names, facility)
        case ["use", card, *targets]:
            label, paths, preview = _use(view, card, targets)
            start = taps.held(card, view.active)
            return Offer(f"{TECH[card].name}: {label}", [(start, *path) for path in paths], preview)
        case ["discard", card, *targets]:
            label, paths, _ = _discard(view, card, targets)
            starts = taps.held(card, view.active), taps.discard(card)
            return Offer(f"Discard the {TECH[card].name}: {label}", [(*starts, *path) for path in paths])
        case ["land", territory]:
            return Offer(f"Land on {TERRITORIES[territory]}", [(territory,)])
        case ["swap", territory, owner]:
            return Offer(f"Swap with {_colony(territory, owner)}", [(territory,)])
        case ["steal", "fuel" | "ore" as loot, seat]:
            return Offer(f"Steal 1 {loot} from {COLOURS[int(seat)]}", [(taps.resource(loot, int(seat)),)])
        case ["steal", card, seat]:
            return Offer(f"Steal {COLOURS[int(seat)]}’s {TECH[card].name}", [(taps.held(card, int(seat)),)])
        case ["add", name]:
            return Offer(f"Reroll the {die(name)} too", _unplaced(view, [name]))
        case ["claim", card]:
            return Offer(f"Claim the {TECH[card].name}", [(taps.on_display(card), "claim")])
        case ["cycle"]:
            return Offer("Change the cards on display", [("cycle",)])
        case ["trade"]:
            return Offer(f"Trade {facilities.trade_price(view)} fuel")
        case ["end", "keeping", fuel, _, ore, _]:
            return Offer(f"End with {amount(int(fuel), int(ore))}", [("end",)])
    return Offer(BUTTONS[move])


BUTTONS = {
    "launch": "Launch",
    "buy-relic": "Buy the Relic",
    "stop": "Stop raiding",
    "reroll": "Roll",
    "end": "End turn",
}


def _unplaced(view: View, names: Sequence[str]) -> list[Path]:
    """Every way to tap ships with these names, in this order."""
    return [
        tuple(map(taps.ship, group))
        for group in permutations(view.ships_at(box.UNPLACED), len(names))
        if all(ship.name == name for ship, name in zip(group, names, strict=True))
    ]


def _docked(view: View, ship: Ship) -> list[Path]:
    """A docked ship is tapped itself, or through its facility, which is a larger target."""
    mine = ship.owner == view.active
    alike = [other for other in view.ships_at(ship.place) if (other.owner == view.active) == mine]
    return [(taps.ship(ship),), (ship.place,) if len(alike) == 1 else (ship.place, taps.pick(ship))]


def _colony(territory: str, owner: str) -> str:
    return f"{COLOURS[int(owner)]}’s colony on {TERRITORIES[territory]}"


def _gain(view: View, facility: str, value: int) -> str:
    if facility == box.SOLAR:
        return f"+{facilities.solar_fuel(view, value)} fuel"
    if facility == box.ARTIFACT:
        return f"{view.turn.artifact_points + value} of {box.CLAIM_POINTS}"
    if facility == box.HUB:
        return "+2 steps" if facilities.hub_steps(view) == 2 else "+1 step"
    gains = {box.MINE: "+1 ore", box.MARKET: "Trade", box.SHIPYARD: "+1 ship", box.OUTPOST: "Raid"}
    return gains.get(facility, "Colony")


def _dock(view: View, names: list[str], facility: str) -> Offer:
    # Any of a formation's ships, in any order, stand for all of it.
    orders = dict.fromkeys(some for count in (1, 2, 3) for some in permutations(names, count))
    paths = [(*path, facility) for some in orders for path in _unplaced(view, some)]
    if len(set(ships.unplaced_names(view))) == 1:
        paths.append((facility,))  # There is no ship to choose.
    label = f"Dock {listed(map(die, names))} at the {FACILITIES[facility].name}"
    return Offer(label, paths, _gain(view, facility, ships.value_of(names[0])))


def _use(view: View, card: str, targets: list[str]) -> Offer:
    if card in fuel_powers.VALUE_CHANGES:
        values = fuel_powers.changed_values(card, tuple(targets))
        changes = listed(f"{die(name)} to {value}" for name, value in zip(targets, values, strict=True))
        return Offer(f"turn {changes}", _unplaced(view, targets), f"to {values[-1]}")
    if card == box.WARPER:
        return Offer(f"reroll the {die(targets[0])}", _unplaced(view, targets), "roll")
    if card == box.CRYSTAL:
        fuel = fuel_powers.fuel_price(view, card, targets[0])
        label = f"borrow {TERRITORIES[targets[0]]} for {amount(fuel, 0)}"
        return Offer(label, [(targets[0],)], f"{fuel} fuel")
    ship = ships.docked_named(view, targets[0])
    target = f"{docked_die(ship)} from the {FACILITIES[ship.place].name}"
    if card == box.CANNON:
        return Offer(f"shoot {target}", _docked(view, ship))
    *joining, facility = targets[1:]
    label = f"move {target} to the {FACILITIES[facility].name}"
    if joining:
        label += f", with your {listed(map(die, joining))}"
    return Offer(
        label, [(*path, facility) for path in _docked(view, ship)], _gain(view, facility, ship.value)
    )


def _discard(view: View, card: str, targets: list[str]) -> Offer:
    target = targets[0]
    if card == box.BOOSTER:
        return Offer(f"remove the {FIELDS[target]}", [(view.fields[target],)])
    if card == box.WARPER:
        return Offer(f"take the {TECH[target].name}", [(taps.in_discards(target),)])
    if card == box.CANNON:
        ship = ships.docked_named(view, target)
        return Offer(f"destroy {docked_die(ship)} at the {FACILITIES[ship.place].name}", _docked(view, ship))
    if card in (box.POLARITY, box.TELEPORTER):
        return Offer(f"{'swap' if card == box.POLARITY else 'move'} {_colony(*targets)}", [(target,)])
    return Offer(f"{DISCARD_POWERS[card].full} on {TERRITORIES[target]}", [(target,)])
