"""Finding and moving ships, and the formations that dice can make."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from games.titles.alien_frontiers.rules.components import FORMATION_SIZE, STOCK, UNPLACED, Formation
from games.titles.alien_frontiers.rules.state import NOBODY, Position, Ship, State

ShipNames = tuple[str, ...]  # The names of the unplaced ships, lowest first.


def value_of(name: str) -> int:
    return int(name[-1])


def in_order(names: Iterable[str]) -> ShipNames:
    """Names as moves list them.

    >>> in_order(["5", "r2", "2"])
    ('2', 'r2', '5')
    """
    return tuple(sorted(names, key=lambda name: (name[-1:], name)))


def unplaced_names(position: Position) -> ShipNames:
    return in_order([ship.name for ship in position.ships if ship.place == UNPLACED])


def unplaced_named(position: Position, names: Sequence[str]) -> list[Ship]:
    """A different unplaced ship for each name. Raises `LookupError` if there are too few."""
    waiting = position.ships_at(UNPLACED)
    found = []
    for name in names:
        found.append([ship for ship in waiting if ship.name == name].pop())
        waiting.remove(found[-1])
    return found


def docked_named(position: Position, name: str) -> Ship:
    place, _, dock = name.partition(":")
    return next(ship for ship in position.ships if ship.place == place and ship.dock == int(dock) - 1)


def move_ship(state: State, ship: Ship, place: str, dock: int = 0) -> None:
    state.ships[ship.number] = Ship(ship.number, ship.owner, place, ship.value, dock, ship.relic)


def set_unplaced(state: State, ship: Ship, value: int) -> None:
    state.ships[ship.number] = Ship(ship.number, ship.owner, UNPLACED, value, 0, ship.relic)


def return_to_stock(state: State, ship: Ship) -> None:
    """A coloured ship goes back to its stock, the Relic to the Desert."""
    state.ships[ship.number] = Ship(
        ship.number, NOBODY if ship.relic else ship.owner, STOCK, 0, 0, ship.relic
    )


def forms(values: Sequence[int], formation: Formation) -> bool:
    """Whether exactly these values make the formation.

    >>> forms([4, 2, 3], "run"), forms([2, 2, 4], "run"), forms([2, 2], "triple")
    (True, False, False)
    """
    if len(values) != FORMATION_SIZE[formation]:
        return False
    if formation == "run":
        return sorted(values) == [*range(min(values), min(values) + 3)]
    return len(set(values)) == 1


@cache
def formations(names: ShipNames, joining: int = 0) -> dict[Formation, list[tuple[ShipNames, int]]]:
    """Each group of these ships that makes a formation, with the formation's sum.

    `joining` is the value of a ship from elsewhere, which every formation must then include.

    >>> formations(("2", "2", "3"))["pair"], formations(("2", "2", "3"), joining=4)["run"]
    ([(('2', '2'), 4)], [(('2', '3'), 9)])
    """
    given = [joining] if joining else []
    return {
        formation: [
            (group, sum(values))
            for group in dict.fromkeys(combinations(names, size - len(given)))
            if forms(values := [*given, *map(value_of, group)], formation)
        ]
        for formation, size in FORMATION_SIZE.items()
    }
