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
    Hand,
    docked_named,
    lose,
    pips,
    send,
    set_unplaced,
    unplaced_named,
)
from games.titles.alien_frontiers.rules.state import Position, Ship, State, Warp
from games.titles.alien_frontiers.rules.territories import enjoys

# The cards that turn dice, with what each does to its first ship and to any second.
TURNS: dict[str, tuple[Callable[[int], int], ...]] = {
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
    return max(TECH[card].fuel * units - enjoys(position, POHL), 0)


def is_ready(position: Position, card: str) -> bool:
    return card not in position.turn.used or (card == CANNON and position.turn.volley is not None)


def turned(card: str, names: Hand) -> list[int]:
    """The values that these ships would show after the card has turned them.

    >>> turned(GRAVITY, ("6", "3")), turned(POLARITY, ("r1",))
    ([5, 4], [6])
    """
    return [turn(pips(name)) for turn, name in zip(TURNS[card], names, strict=True)]


def may_borrow(position: Position, territory: str) -> bool:
    barred = territory in (BURROUGHS, position.fields.get(ISOLATION))
    return not barred and any(position.colonies[territory]) and not enjoys(position, territory)


def docked_rivals(position: Position) -> list[Ship]:
    return [ship for ship in position.ships if ship.place in FACILITIES and ship.owner != position.active]


def use_moves(position: Position, card: str, hand: Hand) -> list[Move]:
    if not TECH[card].fuel or not is_ready(position, card):
        return []
    fuel_left = position.player.fuel - fuel_price(position, card)
    if fuel_left < 0:
        return []
    return [f"use {card} {target}" for target in _targets(position, card, hand, fuel_left)]


def _targets(position: Position, card: str, hand: Hand, fuel_left: int) -> Iterator[str]:
    if card in TURNS:
        for names in dict.fromkeys(permutations(hand, len(TURNS[card]))):
            if all(1 <= value <= 6 for value in turned(card, names)):
                yield " ".join(names)
    elif card == WARPER:
        yield from dict.fromkeys(hand)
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
        for ship, group, facility in redockings(position, ships, hand, fuel_left):
            if card != HELMET or facility != TERRAFORMER:
                yield " ".join((ship.name, *group, facility))


def use(state: State, card: str, targets: list[str], chance: Chance) -> list[Event]:
    fuel = fuel_price(state, card, targets[0] if card == CRYSTAL else None)
    state.player.fuel -= fuel
    if card not in state.turn.used:
        state.turn.used += (card,)
    paid = {"card": card, "fuel": fuel}

    if card in TURNS:
        values = turned(card, tuple(targets))
        for ship, value in zip(unplaced_named(state, targets), values, strict=True):
            set_unplaced(state, ship, value)
        return [Event("turn-dice", state.active, {**paid, "old": [*map(pips, targets)], "new": values})]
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
            lose(state, ship)
        else:
            send(state, ship, BAY)
        return [Event("shoot", state.active, facts)]
    ships = sorted([ship, *unplaced_named(state, targets[1:-1])], key=lambda ship: ship.value)
    return [Event("take-ship", state.active, facts), *dock(state, ships, targets[-1])]


def add_to_warp(state: State, name: str, chance: Chance) -> list[Event]:
    """Pick one more ship for the Warper. With none left to pick, they are rolled at once."""
    [ship] = unplaced_named(state, [name])
    send(state, ship, WARPING)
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
