"""The facilities in orbit: what each asks, costs and gives."""

from collections.abc import Iterator, Sequence

from games.core.engine import Event
from games.titles.alien_frontiers.rules.components import (
    ARTIFACT,
    ASIMOV,
    BAY,
    BRADBURY,
    CONSTRUCTOR,
    FACILITIES,
    FORMATION_SIZE,
    HEINLEIN,
    HERBERT,
    HUB,
    HUB_DOCKS,
    LAST_CIRCLE,
    LEM,
    MARKET,
    MINE,
    OUTPOST,
    SHIPS_EACH,
    SHIPYARD,
    SOLAR,
    STARTING_FLEET,
    STOCK,
    TERRAFORMER,
    VAN_VOGT,
)
from games.titles.alien_frontiers.rules.raids import begin_raid
from games.titles.alien_frontiers.rules.ships import ShipNames, formations, move_ship
from games.titles.alien_frontiers.rules.state import Landing, Position, Ship, State
from games.titles.alien_frontiers.rules.territories import active_has_bonus

COLONY_FACILITIES = (CONSTRUCTOR, TERRAFORMER)  # Docking at these lands a colony.


def price(position: Position, facility: str) -> tuple[int, int]:
    """The fuel and ore that the active player pays to dock here."""
    if facility == SHIPYARD:
        # The fourth ship costs 1 fuel and 1 ore, the fifth 2 of each, the sixth 3.
        each = position.fleet(position.active) - 2 - active_has_bonus(position, HERBERT)
        return each, each
    if facility == CONSTRUCTOR:
        return 0, 3 - active_has_bonus(position, BRADBURY)
    return (1, 1) if facility == TERRAFORMER else (0, 0)


def solar_fuel(position: Position, value: int) -> int:
    return (value + 1) // 2 + active_has_bonus(position, LEM)


def hub_steps(position: Position) -> int:
    """The steps that the next ship at the Hub gives."""
    turn = position.turn
    return 2 if turn.has_colonists and not turn.had_extra_step and active_has_bonus(position, ASIMOV) else 1


def trade_price(position: Position) -> int:
    """The fuel for one ore, or 0 if no pair has docked at the Market this turn."""
    value = position.turn.market_value
    return 1 if value and active_has_bonus(position, HEINLEIN) else value


def free_docks(position: Position, facility: str) -> list[int]:
    """The docks here that the active player could use."""
    first = position.active * HUB_DOCKS if facility == HUB else 0
    taken = [ship.dock for ship in position.ships if ship.place == facility]
    docks = range(first, first + FACILITIES[facility].docks[len(position.players)])
    return [dock for dock in docks if dock not in taken]


def minimum_sum(position: Position, facility: str) -> int:
    """The lowest sum of values that may dock here now."""
    if facility == MINE and (position.turn.has_mined or not active_has_bonus(position, VAN_VOGT)):
        return max([ship.value for ship in position.ships if ship.place == MINE], default=0)
    if facility == OUTPOST:
        return sum([ship.value for ship in position.ships if ship.place == OUTPOST]) + 1
    return 6 if facility == TERRAFORMER else 0


def may_terraform(position: Position, *, relic: bool) -> bool:
    """The ship will be lost, and nobody may fall below three coloured ones."""
    return relic or position.fleet(position.active) > STARTING_FLEET


def can_use(position: Position, facility: str, fuel: int) -> bool:
    """Whether the active player, with this much fuel, could dock here given the right dice."""
    fuel_price, ore_price = price(position, facility)
    if fuel < fuel_price or position.player.ore < ore_price:
        return False
    if facility == SHIPYARD and position.fleet(position.active) == SHIPS_EACH:
        return False
    if facility == HUB and position.player.circle == LAST_CIRCLE:
        return False
    size = FORMATION_SIZE[FACILITIES[facility].formation]
    return facility == OUTPOST or len(free_docks(position, facility)) >= size


def dockings(position: Position, unplaced: ShipNames) -> Iterator[tuple[ShipNames, str]]:
    """Each group of unplaced ships that may dock, with its facility."""
    groups, fuel = formations(unplaced), position.player.fuel
    for facility, (_, formation, _) in FACILITIES.items():
        if groups[formation] and can_use(position, facility, fuel):
            least = minimum_sum(position, facility)
            for group, total in groups[formation]:
                if total >= least and (
                    facility != TERRAFORMER or may_terraform(position, relic=group == ("r6",))
                ):
                    yield group, facility


def redockings(
    position: Position, ships: Sequence[Ship], unplaced: ShipNames, fuel: int
) -> Iterator[tuple[Ship, ShipNames, str]]:
    """Each other facility where one of these docked ships may dock, with the unplaced ships that join it."""
    least = {place: minimum_sum(position, place) for place in FACILITIES if can_use(position, place, fuel)}
    for ship in ships:
        groups = formations(unplaced, ship.value)
        for facility in least:
            if facility == ship.place:
                continue
            if facility == TERRAFORMER and not may_terraform(position, relic=ship.relic):
                continue
            for group, total in groups[FACILITIES[facility].formation]:
                if total >= least[facility]:
                    yield ship, group, facility


def dock(state: State, ships: Sequence[Ship], facility: str) -> list[Event]:
    """Dock these ships for the active player, whoever owns them: pay, then gain."""
    player, turn, value = state.player, state.turn, ships[0].value
    fuel, ore = player.fuel, player.ore
    fuel_price, ore_price = price(state, facility)
    player.fuel -= fuel_price
    player.ore -= ore_price

    events = _clear_outpost(state) if facility == OUTPOST else []
    for ship, free in zip(ships, free_docks(state, facility), strict=False):
        move_ship(state, ship, facility, free)

    if facility == SOLAR:
        player.fuel += solar_fuel(state, value)
    elif facility == MINE:
        player.ore += 1
        turn.has_mined = True
    elif facility == MARKET:
        turn.market_value = min(turn.market_value or value, value)
    elif facility == SHIPYARD:
        move_ship(
            state, next(ship for ship in state.coloured_ships(state.active) if ship.place == STOCK), BAY
        )
    elif facility == ARTIFACT:
        turn.artifact_points += value
        turn.cycles += 1
    elif facility == OUTPOST:
        begin_raid(state)
    elif facility == HUB:
        _advance_colony(state)
    else:
        _take_colony(state)

    facts = {
        "facility": facility,
        "values": [ship.value for ship in ships],
        "fuel": player.fuel - fuel,
        "ore": player.ore - ore,
    }
    if facility == HUB:
        facts["circle"] = player.circle
    return [Event("dock", state.active, facts), *events]


def _clear_outpost(state: State) -> list[Event]:
    ousted = state.ships_at(OUTPOST)
    for ship in ousted:
        move_ship(state, ship, BAY)
    return [Event("oust", state.active, {"ships": len(ousted)})] if ousted else []


def _advance_colony(state: State) -> None:
    player, turn, steps = state.player, state.turn, hub_steps(state)
    turn.has_colonists = True
    turn.had_extra_step |= steps > 1
    if not player.circle:
        player.supply -= 1
    turn.spare_step = player.circle + steps > LAST_CIRCLE
    player.circle = min(player.circle + steps, LAST_CIRCLE)


def _take_colony(state: State) -> None:
    if state.player.supply:
        state.player.supply -= 1
    else:
        state.player.circle = 0
    state.step = Landing(state.active)


def launch(state: State) -> list[Event]:
    player = state.player
    player.fuel -= 1
    player.ore -= 1
    player.circle = 0
    if state.turn.spare_step and player.supply:
        player.supply -= 1
        player.circle = 1
    state.turn.spare_step = False
    state.step = Landing(state.active)
    return [Event("launch", state.active)]


def trade(state: State) -> list[Event]:
    fuel = trade_price(state)
    state.player.fuel -= fuel
    state.player.ore += 1
    return [Event("trade", state.active, {"fuel": fuel})]
