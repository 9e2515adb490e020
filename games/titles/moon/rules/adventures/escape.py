"""Adventure 7, The Escape: six ships, whose compartments take numbers only once open airlocks reach them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice, pairwise

from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, ngettext
from games.titles.moon.rules.adventure import (
    Adventure,
    ChooseTarget,
    Mission,
    astronaut_or_planning,
    write_x,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Circles, Reward, Track, scale
from games.titles.moon.rules.state import Draft, Public, Sheet
from games.titles.moon.rules.zones import Zone

# From the bottom: the compartments, the reactors circled at the start, and the plants.
# Each letter after the colon is a space: W has a tank and R a robot. Compartment g is the greenhouse.
PRINTED_SHIPS = (
    ("a:R.W. g:. b:.WR.", 0, 0),
    ("a:.WR b:.W. g:. c:.WR", 0, 0),
    ("g:. a:.W. b:R.W", 0, 1),
    ("a:WR g:. b:.W.", 1, 1),
    ("a:.W. g:. b:WR", 1, 1),
    ("a:WR b:W. g:.", 2, 2),
)
BETWEEN_SHIPS = "1a-2a 1a-2b 1b-2c 2a-3a 2b-3b 3a-4a 3b-4b 4a-5a 4b-5b 5a-6a 5b-6b"
GANGWAYS = ("1a", "1b")
VALUES = (0, 2, 4, 7)  # Of a module by its ship's reactors, and of a greenhouse by its plants.
GREENHOUSE_MARKS = 4  # Its space and its three plants.

PLANNING = scale("planning", 0, 1, 3, 6, 9, 12, 16, 20, 24, 28)
ASTRONAUTS = Track("astronaut", 6)
AIRLOCKS = Circles("airlocks")  # The open ones.
TANKS = Circles("tanks")  # By their space.


@dataclass(frozen=True)
class Compartment:
    name: str
    spaces: tuple[int, ...]
    tank: int | None  # Its space. Every module has one, and no greenhouse.
    robots: tuple[int, ...]


@dataclass(frozen=True)
class Ship:
    number: int
    compartments: tuple[Compartment, ...]
    spaces: range
    modules: tuple[Compartment, ...]
    greenhouse: Compartment
    reactors: Track
    plants: Track
    double: Reward  # The greenhouse's ×2.

    def worth(self, sheet: Sheet, compartment: Compartment) -> int:
        """What one of its compartments scores once it is full."""
        if compartment is self.greenhouse:
            return self.plants.value(sheet) * (self.double.value(sheet) or 1)
        return self.reactors.value(sheet) * (2 if compartment.tank in TANKS.on(sheet) else 1)


def _compartment(name: str, symbols: str, numbers: Iterator[int]) -> Compartment:
    spaces = tuple(islice(numbers, len(symbols)))
    robots = tuple(space for space, symbol in zip(spaces, symbols, strict=True) if symbol == "R")
    return Compartment(name, spaces, spaces[symbols.index("W")] if "W" in symbols else None, robots)


def _ships() -> Iterator[Ship]:
    numbers = count()
    for number, (printed, _reactors, _plants) in enumerate(PRINTED_SHIPS, 1):
        row = tuple(_compartment(f"{number}{each[0]}", each[2:], numbers) for each in printed.split())
        yield Ship(
            number,
            row,
            range(row[0].spaces[0], row[-1].spaces[-1] + 1),
            tuple(each for each in row if each.tank is not None),
            next(each for each in row if each.tank is None),
            scale(f"reactors-{number}", *VALUES),
            scale(f"plants-{number}", *VALUES),
            Reward(f"{number}g", 2),
        )


SHIPS = tuple(_ships())
ZONES = [ship.spaces for ship in SHIPS]
COMPARTMENTS = [compartment for ship in SHIPS for compartment in ship.compartments]
MODULES = [module for ship in SHIPS for module in ship.modules]
SHIP_AT = [ship for ship in SHIPS for _space in ship.spaces]
COMPARTMENT_AT = [compartment for compartment in COMPARTMENTS for _space in compartment.spaces]
SPACES = [str(space + 1) for space in range(len(SHIP_AT))]
AIRLOCK_NAMES = [
    *(f"{left.name}-{right.name}" for ship in SHIPS for left, right in pairwise(ship.compartments)),
    *BETWEEN_SHIPS.split(),
]
AIRLOCK_ENDS = [tuple(name.split("-")) for name in AIRLOCK_NAMES]


@lru_cache(maxsize=4096)
def distances(opened: tuple[int, ...]) -> dict[str, int]:
    """For each compartment, how many more airlocks it takes to make it accessible.

    >>> [distances(())[name] for name in ("1a", "1g", "2g", "6g")]
    [0, 1, 2, 6]
    """
    found = {each.name: 0 if each.name in GANGWAYS else len(AIRLOCK_NAMES) for each in COMPARTMENTS}
    changed = True
    while changed:
        changed = False
        for airlock, ends in enumerate(AIRLOCK_ENDS):
            for near, far in (ends, ends[::-1]):
                if (distance := found[near] + (airlock not in opened)) < found[far]:
                    found[far], changed = distance, True
    return found


@lru_cache(maxsize=4096)
def _linked_spaces(opened: tuple[int, ...]) -> tuple[int, ...]:
    away = distances(opened)
    return tuple(space for each in COMPARTMENTS if not away[each.name] for space in each.spaces)


def accessible_spaces(sheet: Sheet) -> list[int]:
    return [space for space in _linked_spaces(AIRLOCKS.on(sheet)) if sheet.spaces[space] is None]


def is_all_accessible(sheet: Sheet) -> bool:
    return len(_linked_spaces(AIRLOCKS.on(sheet))) == len(SPACES)


def airlocks_in_reach(draft: Draft) -> list[int]:
    """Once every compartment is accessible it cannot matter which is opened, so only one is on offer."""
    opened = AIRLOCKS.on(draft.sheet)
    away = distances(opened)
    closed = [
        airlock
        for airlock, (one, other) in enumerate(AIRLOCK_ENDS)
        if airlock not in opened and not (away[one] and away[other])
    ]
    return closed[:1] if is_all_accessible(draft.sheet) else closed


def open_airlock(draft: Draft, airlock: int) -> None:
    AIRLOCKS.add(draft.sheet, airlock)
    draft.note("airlock", airlock=AIRLOCK_NAMES[airlock])


def why_not_airlock(draft: Draft, airlock: int) -> str:
    if airlock in AIRLOCKS.on(draft.sheet):
        return _("That airlock is open already.")
    return _("You can open an airlock only from a compartment that is accessible.")


def after_filling(draft: Draft, space: int) -> None:
    """What a space does by itself, for a number or an X."""
    ship = SHIP_AT[space]
    if space in COMPARTMENT_AT[space].robots:
        draft.ask("airlock")
    elif space in ship.greenhouse.spaces:
        ship.double.reach(draft)


def greenhouse_marks(sheet: Sheet, ship: Ship) -> int:
    return sheet.filled(ship.greenhouse.spaces) + ship.plants.count(sheet)


def has_all_tanks(sheet: Sheet, ship: Ship) -> bool:
    return all(module.tank in TANKS.on(sheet) for module in ship.modules)


class Escape(Adventure):
    title = gettext_noop("The Escape")
    option_label = gettext_noop("7, The Escape")
    spaces = SPACES
    questions = {
        "x": write_x(
            SPACES,
            PLANNING,
            prompt=gettext_noop("Write an X in any empty space that is accessible."),
            spaces=accessible_spaces,
            then=after_filling,
        ),
        "airlock": ChooseTarget(
            gettext_noop("Open an airlock with your robot."),
            AIRLOCK_NAMES,
            airlocks_in_reach,
            open_airlock,
            harmless=True,
        ),
    }
    missions = {
        "A1": Mission(
            gettext_noop("Fill 3 greenhouses and circle all their plants"),
            10,
            5,
            3,
            lambda sheet: sum(greenhouse_marks(sheet, ship) == GREENHOUSE_MARKS for ship in SHIPS),
        ),
        "A2": Mission(
            gettext_noop("Fill the top greenhouse and circle all its plants"),
            7,
            3,
            GREENHOUSE_MARKS,
            lambda sheet: greenhouse_marks(sheet, SHIPS[-1]),
        ),
        "B1": Mission(
            gettext_noop("Fill 7 modules"),
            9,
            4,
            7,
            lambda sheet: sum(sheet.full(module.spaces) for module in MODULES),
        ),
        "B2": Mission(gettext_noop("Fill 3 ships"), 10, 5, 3, lambda sheet: sum(map(sheet.full, ZONES))),
        "C1": Mission(
            gettext_noop("Circle all the reactors of 3 ships"),
            10,
            5,
            3,
            lambda sheet: sum(not ship.reactors.left(sheet) for ship in SHIPS),
        ),
        "C2": Mission(
            gettext_noop("Circle all the tanks of 3 ships"),
            10,
            5,
            3,
            lambda sheet: sum(has_all_tanks(sheet, ship) for ship in SHIPS),
        ),
    }
    rewards = [ship.double for ship in SHIPS]
    wild_tracks = (ASTRONAUTS,)
    effect_letters = "ABC"
    solo_bonuses = 1
    astra_points = (15, 1)

    def blank_sheet(self) -> Sheet:
        sheet = super().blank_sheet()
        for ship, (_printed, reactors, plants) in zip(SHIPS, PRINTED_SHIPS, strict=True):
            ship.reactors.mark(sheet, reactors)
            ship.plants.mark(sheet, plants)
        return sheet

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ZONES

    def accessible(self, sheet: Sheet) -> list[int]:
        return accessible_spaces(sheet)

    def why_closed(self, sheet: Sheet, space: int) -> str:
        name = COMPARTMENT_AT[space].name
        away = distances(AIRLOCKS.on(sheet))[name]
        return ngettext(
            "Compartment %(name)s is not accessible yet: it takes %(count)d more open airlock.",
            "Compartment %(name)s is not accessible yet: it takes %(count)d more open airlocks.",
            away,
        ) % {"name": name, "count": away}

    def why_not(self, public: Public, draft: Draft, move: Move) -> str:
        verb, _space, name = move.partition(" ")
        if verb == draft.verb == "airlock" and name in AIRLOCK_NAMES:
            return why_not_airlock(draft, AIRLOCK_NAMES.index(name))
        return ""

    def act(self, draft: Draft, action: Action) -> None:
        sheet, ship, compartment = draft.sheet, SHIP_AT[draft.space], COMPARTMENT_AT[draft.space]
        match action:
            case Action.ROBOT:
                draft.ask("airlock", optional=True)
            case Action.ENERGY if ship.reactors.mark(sheet):
                draft.note("reactor", ship=ship.number)
            case Action.PLANT if ship.plants.mark(sheet):
                draft.note("plant", ship=ship.number)
            case Action.WATER if draft.space == compartment.tank:
                TANKS.add(sheet, draft.space)
                draft.note("tank")
            case Action.ASTRONAUT | Action.PLANNING:
                astronaut_or_planning(draft, action, ASTRONAUTS)
        after_filling(draft, draft.space)  # Asked last, so answered first: the action may use its airlock.

    def after_error(self, draft: Draft) -> None:
        if draft.sheet.errors < self.error_boxes:
            draft.ask("airlock")

    def gains(self, sheet: Sheet) -> dict[str, int]:
        greenhouses = modules = 0
        for ship in SHIPS:
            if sheet.full(ship.greenhouse.spaces):
                greenhouses += ship.worth(sheet, ship.greenhouse)
            modules += sum(ship.worth(sheet, module) for module in ship.modules if sheet.full(module.spaces))
        return {
            gettext_noop("Greenhouses"): greenhouses,
            gettext_noop("Modules"): modules,
            gettext_noop("Planning"): -PLANNING.value(sheet),
        }
