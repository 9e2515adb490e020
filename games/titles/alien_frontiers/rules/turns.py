"""Setting up, the roll that begins a turn, and the end of a turn."""

from games.core.engine import Chance, Event
from games.titles.alien_frontiers.rules import deck, ships
from games.titles.alien_frontiers.rules.components import (
    BAY,
    CACHE,
    LAST_ROUND,
    RESOURCE_LIMIT,
    SHIPS_EACH,
    STARTING_FLEET,
    STARTING_RESOURCES,
    STOCK,
    TERRAFORMER,
    TERRITORIES,
    UNPLACED,
    full_deck,
)
from games.titles.alien_frontiers.rules.state import NOBODY, Player, Ship, State, Turn


def setup(seats: int, colonies: int, chance: Chance, *, helmets: bool) -> State:
    fleets = [
        Ship(number, number // SHIPS_EACH, BAY if number % SHIPS_EACH < STARTING_FLEET else STOCK)
        for number in range(seats * SHIPS_EACH)
    ]
    state = State(
        players=[Player(colonies, fuel, ore) for fuel, ore in STARTING_RESOURCES[:seats]],
        ships=[*fleets, Ship(len(fleets), NOBODY, relic=True)],
        colonies=dict.fromkeys(TERRITORIES, (0,) * seats),
        fields={},
        display=(),
        discards=(),
        helmets=helmets,
        colonies_each=colonies,
        round=1,
        active=0,
        turn=Turn(),
        step=None,
        over=False,
        deck=chance.shuffle("deck", full_deck(helmets=helmets)),
    )
    deck.refill_display(state, chance)
    for player in state.players:
        deck.add_card(player, chance.draw(state.deck))
    begin_turn(state, chance)
    return state


def begin_turn(state: State, chance: Chance) -> list[Event]:
    """Begin the active player's turn: a terraformer is lost, and all other ships are rolled."""
    events, values = [], []
    for ship in [ship for ship in state.ships if ship.owner == state.active and ship.place != STOCK]:
        if ship.place == TERRAFORMER:
            ships.return_to_stock(state, ship)
            events.append(Event("terraformer-lost", state.active, {"relic": ship.relic}))
        else:
            values.append(chance.roll())
            ships.set_unplaced(state, ship, values[-1])
    events.append(Event("roll", state.active, {"values": values}))
    if CACHE in state.player.cards:
        events.append(_pay_cache(state, values))
    return events


def _pay_cache(state: State, values: list[int]) -> Event:
    odd = sum(value % 2 for value in values)
    even = len(values) - odd
    fuel, ore = int(even >= odd), int(odd >= even)
    state.player.fuel += fuel
    state.player.ore += ore
    if odd == even:
        deck.discard(state, CACHE)
    return Event("cache", state.active, {"fuel": fuel, "ore": ore})


def end_turn(state: State, fuel_kept: int, chance: Chance) -> list[Event]:
    player, leftovers = state.player, state.ships_at(UNPLACED)
    for ship in leftovers:
        ships.move_ship(state, ship, BAY)
    ore_kept = min(player.ore, RESOURCE_LIMIT - fuel_kept)
    facts = {"fuel": player.fuel - fuel_kept, "ore": player.ore - ore_kept, "leftovers": len(leftovers)}
    events = [Event("end", state.active, facts)]
    player.fuel, player.ore = fuel_kept, ore_kept
    state.turn = Turn()

    following = (state.active + 1) % len(state.players)
    if following == 0 and state.round == LAST_ROUND:
        state.over = True
        return [*events, Event("last-round")]
    state.round += following == 0
    state.active = following
    return events + begin_turn(state, chance)
