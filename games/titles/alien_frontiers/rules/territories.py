"""The planet: control, bonuses, landing and fields."""

from functools import cache

from games.core.engine import Event, Move, SeatNumber
from games.titles.alien_frontiers.rules.components import BURROUGHS, ISOLATION, REPULSOR, TERRITORIES
from games.titles.alien_frontiers.rules.ships import return_to_stock
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, Position, State, Swap


@cache
def controller(colonies: tuple[int, ...]) -> SeatNumber:
    """Who has more colonies here than each other player.

    >>> controller((1, 2, 0)), controller((2, 2, 1)) == NOBODY
    (1, True)
    """
    most = max(colonies)
    return colonies.index(most) if colonies.count(most) == 1 else NOBODY


def has_bonus(position: Position, seat: SeatNumber, territory: str) -> bool:
    borrowed = position.turn.borrowed == territory and seat == position.active
    held = borrowed or controller(position.colonies[territory]) == seat
    return held and position.fields.get(ISOLATION) != territory


def active_has_bonus(position: Position, territory: str) -> bool:
    """Whether the active player has this bonus."""
    return has_bonus(position, position.active, territory)


def reachable(position: Position) -> list[str]:
    """Where colonies may come and go."""
    repulsed = position.fields.get(REPULSOR)
    return [territory for territory in TERRITORIES if territory != repulsed]


def movable_colonies(position: Position) -> list[tuple[str, SeatNumber]]:
    return [
        (territory, owner)
        for territory in reachable(position)
        for owner, count in enumerate(position.colonies[territory])
        if count
    ]


def reclaim_relic(state: State) -> list[Event]:
    """The Relic returns the moment its owner is without the Desert's bonus."""
    owner = state.relic.owner
    if owner == NOBODY or has_bonus(state, owner, BURROUGHS):
        return []
    return_to_stock(state, state.relic)
    return [Event("relic-returns", owner)]


def add_colonies(state: State, territory: str, owner: SeatNumber, count: int) -> None:
    colonies = [*state.colonies[territory]]
    colonies[owner] += count
    state.colonies[territory] = tuple(colonies)


def landing_moves(position: Position, landing: Landing) -> list[Move]:
    return [f"land {territory}" for territory in reachable(position) if territory != landing.origin]


def ends_game(position: Position, landing: Landing) -> bool:
    return landing.origin is None and not position.player.colonies_left


def land(state: State, landing: Landing, territory: str) -> list[Event]:
    state.step = None
    state.over = ends_game(state, landing)
    add_colonies(state, territory, landing.owner, 1)
    if landing.origin:
        add_colonies(state, landing.origin, landing.owner, -1)
        facts = {"owner": landing.owner, "origin": landing.origin, "territory": territory}
        event = Event("move-colony", state.active, facts)
    else:
        controls = controller(state.colonies[territory]) == landing.owner
        event = Event(
            "land", state.active, {"territory": territory, "controls": controls, "last": state.over}
        )
    return [event, *reclaim_relic(state)]


def swap_moves(position: Position, first: Swap) -> list[Move]:
    return [
        f"swap {territory} {owner}"
        for territory, owner in movable_colonies(position)
        if territory != first.territory and owner != first.owner
    ]


def swap(state: State, first: Swap, territory: str, owner: SeatNumber) -> list[Event]:
    state.step = None
    for seat, origin, goal in (
        (first.owner, first.territory, territory),
        (owner, territory, first.territory),
    ):
        add_colonies(state, origin, seat, -1)
        add_colonies(state, goal, seat, 1)
    facts = {"owner": first.owner, "origin": first.territory, "other": owner, "territory": territory}
    return [Event("swap", state.active, facts), *reclaim_relic(state)]
