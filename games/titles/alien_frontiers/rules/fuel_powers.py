"""What tech cards do for fuel: `use CARD TARGET…`."""

from collections.abc import Callable, Iterator
from itertools import permutations

from games.core.engine import Chance, Event, Move
from games.titles.alien_frontiers.rules.components import (
    BAY,
    BOOSTER,
    BURROUGHS,
    CANNON,
    CRYSTAL,
    FACILITIES,
    GRAVITY,
    HELMET,
    ISOLATION,
    POHL,
    POLARITY,
    STASIS,
    TECH,
    TELEPORTER,
    TERRAFORMER,
    TERRITORIES,
    UNPLACED,
    WARPER,
    WARPING,
)
from games.titles.alien_frontiers.rules.facilities import dock, redockings
from games.titles.alien_frontiers.rules.ships import (
    ShipNames,
    docked_named,
    move_ship,
    return_to_stock,
    set_unplaced,
    unplaced_named,
    value_of,
)
from games.titles.alien_frontiers.rules.state import Position, Ship, State, Warp
from games.titles.alien_frontiers.rules.territories import active_has_bonus

# The cards that change values, with what each does to its first ship and to any second.
VALUE_CHANGES: dict[str, tuple[Callable[[int], int], ...]] = {
    BOOSTER: (lambda value: value + 1,),
    STASIS: (lambda value: value - 1,),
    POLARITY: (lambda value: 7 - value,),
    GRAVITY: (lambda value: value - 1, lambda value: value + 1),
}


def fuel_price(position: Position, card: str, territory: str | None = None) -> int:
    """What the next use costs. The Crystal's price depends on the territory."""
    if card == CANNON and position.turn.volley:
        return TECH[card].fuel  # A volley is one use, and has had its discount.
    units = sum(position.colonies[territory]) if territory else 1
    return max(TECH[card].fuel * units - active_has_bonus(position, POHL), 0)


def is_ready(position: Position, card: str) -> bool:
    return card not in position.turn.used or (card == CANNON and position.turn.volley is not None)


def changed_values(card: str, names: ShipNames) -> list[int]:
    """The values that these ships would show after the card has changed them.

    >>> changed_values(GRAVITY, ("6", "3")), changed_values(POLARITY, ("r1",))
    ([5, 4], [6])
    """
    return [change(value_of(name)) for change, name in zip(VALUE_CHANGES[card], names, strict=True)]


def stay_in_range(card: str, names: ShipNames) -> bool:
    return all(1 <= value <= 6 for value in changed_values(card, names))


def may_borrow(position: Position, territory: str) -> bool:
    barred = territory in (BURROUGHS, position.fields.get(ISOLATION))
    return not barred and any(position.colonies[territory]) and not active_has_bonus(position, territory)


def docked_rivals(position: Position) -> list[Ship]:
    return [ship for ship in position.ships if ship.place in FACILITIES and ship.owner != position.active]


def use_moves(position: Position, card: str, unplaced: ShipNames) -> list[Move]:
    if not TECH[card].fuel or not is_ready(position, card):
        return []
    fuel_left = position.player.fuel - fuel_price(position, card)
    if fuel_left < 0:
        return []
    return [f"use {card} {target}" for target in _targets(position, card, unplaced, fuel_left)]


def _targets(position: Position, card: str, unplaced: ShipNames, fuel_left: int) -> Iterator[str]:
    if card in VALUE_CHANGES:
        for names in dict.fromkeys(permutations(unplaced, len(VALUE_CHANGES[card]))):
            if stay_in_range(card, names):
                yield " ".join(names)
    elif card == WARPER:
        yield from dict.fromkeys(unplaced)
    elif card == CRYSTAL:
        for territory in TERRITORIES:
            if (
                may_borrow(position, territory)
                and fuel_price(position, card, territory) <= position.player.fuel
            ):
                yield territory
    elif card == CANNON:
        yield from (
            ship.name for ship in docked_rivals(position) if position.turn.volley in (None, ship.place)
        )
    else:
        ships = [
            ship
            for ship in position.ships
            if ship.place in FACILITIES
            and ship.place != TERRAFORMER
            and (ship.owner == position.active) == (card == TELEPORTER)
        ]
        for ship, group, facility in redockings(position, ships, unplaced, fuel_left):
            if card != HELMET or facility != TERRAFORMER:
                yield " ".join((ship.name, *group, facility))


def use(state: State, card: str, targets: list[str], chance: Chance) -> list[Event]:
    fuel = fuel_price(state, card, targets[0] if card == CRYSTAL else None)
    state.player.fuel -= fuel
    if card not in state.turn.used:
        state.turn.used += (card,)
    paid = {"card": card, "fuel": fuel}

    if card in VALUE_CHANGES:
        values = changed_values(card, tuple(targets))
        for ship, value in zip(unplaced_named(state, targets), values, strict=True):
            set_unplaced(state, ship, value)
        return [Event("turn-dice", state.active, {**paid, "old": [*map(value_of, targets)], "new": values})]
    if card == WARPER:
        return [Event("use", state.active, paid), *add_to_warp(state, targets[0], chance)]
    if card == CRYSTAL:
        state.turn.borrowed = targets[0]
        return [Event("borrow", state.active, {**paid, "territory": targets[0]})]

    ship = docked_named(state, targets[0])
    facts = {**paid, "owner": ship.owner, "value": ship.value, "facility": ship.place}
    if card == CANNON:
        state.turn.volley = ship.place
        if ship.place == TERRAFORMER:
            return_to_stock(state, ship)
        else:
            move_ship(state, ship, BAY)
        return [Event("shoot", state.active, facts)]
    ships = sorted([ship, *unplaced_named(state, targets[1:-1])], key=lambda ship: ship.value)
    return [Event("take-ship", state.active, facts), *dock(state, ships, targets[-1])]


def add_to_warp(state: State, name: str, chance: Chance) -> list[Event]:
    """Pick one more ship for the Warper. With none left to pick, they are rolled at once."""
    [ship] = unplaced_named(state, [name])
    move_ship(state, ship, WARPING)
    state.step = Warp()
    events = [Event("warp", state.active, {"value": ship.value})]
    return events if state.ships_at(UNPLACED) else events + reroll(state, chance)


def reroll(state: State, chance: Chance) -> list[Event]:
    state.step = None
    ships = state.ships_at(WARPING)
    values = [chance.roll() for _ in ships]
    for ship, value in zip(ships, values, strict=True):
        set_unplaced(state, ship, value)
    return [Event("reroll", state.active, {"old": [ship.value for ship in ships], "values": values})]
