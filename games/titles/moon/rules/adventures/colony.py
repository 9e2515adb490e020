"""Adventure 3, The Colony: a grid whose rows and columns both rise, linked by tunnels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import (
    Adventure,
    ChooseTarget,
    Mission,
    astronaut_or_planning,
    raise_value,
    write_x,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Circles, Majority, Reward, Track, scale
from games.titles.moon.rules.state import Draft, Sheet
from games.titles.moon.rules.zones import Zone

FILES, RANKS = "abcdef", "123456"
SITES = [file + rank for file in FILES for rank in RANKS]
LANDING_SITE, OBSERVATORY, PRINTED_X = "a1", "f6", ("c4", "d3")
SPACES = [site for site in SITES if site not in (LANDING_SITE, OBSERVATORY, *PRINTED_X)]
OBSERVATORY_ANTENNAS = 3


def spaces_at(sites: str) -> tuple[int, ...]:
    return tuple(map(SPACES.index, sites.split()))


def spaces_within(files: str, ranks: str) -> tuple[int, ...]:
    return tuple(
        space for space, (file, rank) in enumerate(map(tuple, SPACES)) if file in files and rank in ranks
    )


COLUMNS = [spaces_within(file, RANKS) for file in FILES]
ROWS = [spaces_within(FILES, rank) for rank in RANKS]
ZONES = COLUMNS + ROWS
TUNNEL_ENDS = [
    (site, other)
    for site in SITES
    for other in SITES
    if (ord(other[0]) - ord(site[0]), int(other[1]) - int(site[1])) in ((0, 1), (1, 0))
]
TUNNEL_NAMES = ["-".join(ends) for ends in TUNNEL_ENDS]
TUNNELS_FROM = {  # Each site's tunnels up and to the right, with their far ends.
    site: [(number, end) for number, (start, end) in enumerate(TUNNEL_ENDS) if start == site]
    for site in SITES
}


@dataclass(frozen=True)
class Quarter:
    name: str
    spaces: tuple[int, ...]
    antennas: tuple[str, ...]
    tanks: tuple[int, ...]
    greenhouses: Track  # Its value is the plants in the circled greenhouses.
    bonus: Reward


def _quarter(name: str, files: str, ranks: str, antennas: str, tanks: str) -> Quarter:
    return Quarter(
        name,
        spaces_within(files, ranks),
        tuple(antennas.split()),
        spaces_at(tanks),
        scale(f"greenhouses-{name}", 0, 1, 2, 3, 5),
        Reward(name, 15, 5),
    )


QUARTERS = (
    _quarter("top-left", "abc", "456", antennas="a4 b6 c5", tanks="a6 c5"),
    _quarter("top-right", "def", "456", antennas="d4 d6 e5 f6", tanks="e5 f4"),
    _quarter("bottom-left", "abc", "123", antennas="a2 b1 b3", tanks="b3 c2"),
    _quarter("bottom-right", "def", "123", antennas="d2 e1 e3 f2", tanks="d1 e2"),
)
ANTENNA_SITES = [site for quarter in QUARTERS for site in quarter.antennas]
TANK_SPACES = [space for quarter in QUARTERS for space in quarter.tanks]

PLANT_VALUE = scale("plant", 0, 1, 2, 3, 4)
TANK_VALUE = scale("tank", 0, 2, 4, 6, 8)
ANTENNA_VALUE = scale("antenna", 0, 1, 2, 4, 6)
VALUES = (PLANT_VALUE, TANK_VALUE, ANTENNA_VALUE)
PLANNING = scale("planning", 0, 1, 3, 6, 9, 12, 16, 20, 24, 28)
ASTRONAUTS = Track("astronaut", 9)
TUNNELS = Circles("tunnels")
TANKS = Circles("tanks")
ANTENNAS = Circles("antennas")  # By their place in ANTENNA_SITES.


@lru_cache(maxsize=4096)
def _linked(tunnels: tuple[int, ...]) -> frozenset[str]:
    return frozenset(site for tunnel in tunnels for site in TUNNEL_ENDS[tunnel])


def network(sheet: Sheet) -> frozenset[str]:
    """The sites linked to the landing site: the ends of every tunnel, since all are built out from it."""
    return _linked(TUNNELS.on(sheet))


def antenna_sites(sheet: Sheet) -> list[str]:
    return [ANTENNA_SITES[number] for number in ANTENNAS.on(sheet)]


def antennas_at(site: str) -> int:
    return OBSERVATORY_ANTENNAS if site == OBSERVATORY else 1


def antennas(sheet: Sheet) -> int:
    return sum(map(antennas_at, antenna_sites(sheet)))


def plants(sheet: Sheet) -> int:
    return sum(quarter.greenhouses.value(sheet) for quarter in QUARTERS)


def open_tunnels(draft: Draft) -> list[int]:
    built, linked = TUNNELS.on(draft.sheet), network(draft.sheet)
    return [number for number, ends in enumerate(TUNNEL_ENDS) if number not in built and linked & {*ends}]


def dig(draft: Draft, tunnel: int) -> None:
    TUNNELS.add(draft.sheet, tunnel)
    draft.note("tunnel", tunnel=TUNNEL_NAMES[tunnel])


@lru_cache(maxsize=4096)
def distances(tunnels: tuple[int, ...]) -> list[int]:
    """For each antenna, the tunnels that it would take to reach it."""
    return [
        min(abs(ord(site[0]) - ord(end[0])) + abs(int(site[1]) - int(end[1])) for end in _linked(tunnels))
        for site in ANTENNA_SITES
    ]


class Colony(Adventure):
    title = gettext_noop("The Colony")
    option_label = gettext_noop("3, The Colony")
    spaces = SPACES
    questions = {
        "x": write_x(SPACES, PLANNING),
        "tunnel": ChooseTarget(
            gettext_noop("Build a tunnel out from your network."),
            TUNNEL_NAMES,
            open_tunnels,
            dig,
            harmless=True,
        ),
        "energy": raise_value(
            gettext_noop("Spend the energy: raise the value of plants, tanks or antennas."), VALUES
        ),
    }
    missions = {
        "A1": Mission(gettext_noop("Fill 3 columns"), 12, 6, 3, lambda sheet: sum(map(sheet.full, COLUMNS))),
        "A2": Mission(gettext_noop("Fill 3 rows"), 12, 5, 3, lambda sheet: sum(map(sheet.full, ROWS))),
        "B1": Mission(
            gettext_noop("Link the observatory"), 9, 4, 1, lambda sheet: int(OBSERVATORY in network(sheet))
        ),
        "B2": Mission(
            gettext_noop("Circle all the antennas of 2 quarters"),
            9,
            4,
            2,
            lambda sheet: sum({*quarter.antennas} <= {*antenna_sites(sheet)} for quarter in QUARTERS),
        ),
        "C1": Mission(gettext_noop("Grow 10 plants"), 8, 4, 10, plants),
        "C2": Mission(
            gettext_noop("Circle both tanks of 2 quarters"),
            9,
            5,
            2,
            lambda sheet: sum({*quarter.tanks} <= {*TANKS.on(sheet)} for quarter in QUARTERS),
        ),
    }
    rewards = [quarter.bonus for quarter in QUARTERS]
    majority = Majority(gettext_noop("Most astronauts"), ASTRONAUTS.count, Action.ASTRONAUT)
    astra_points = (10, 3)

    def blank_sheet(self) -> Sheet:
        sheet = super().blank_sheet()
        for name in ("a1-a2", "a1-b1"):
            TUNNELS.add(sheet, TUNNEL_NAMES.index(name))
        return sheet

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ZONES

    def act(self, draft: Draft, action: Action) -> None:
        match action:
            case Action.ROBOT:
                draft.ask("tunnel", optional=True)
            case Action.ENERGY:
                draft.ask("energy", optional=True)
            case Action.PLANT:
                quarter = next(quarter for quarter in QUARTERS if draft.space in quarter.spaces)
                if quarter.greenhouses.mark(draft.sheet):
                    draft.note("greenhouse", quarter=quarter.name)
            case Action.WATER if draft.space in TANK_SPACES:
                TANKS.add(draft.sheet, draft.space)
                draft.note("tank")
            case Action.ASTRONAUT | Action.PLANNING:
                astronaut_or_planning(draft, action, ASTRONAUTS)

    def update(self, draft: Draft) -> None:
        sheet = draft.sheet
        linked, circled = network(sheet), ANTENNAS.on(sheet)
        for number, site in enumerate(ANTENNA_SITES):
            if site not in linked or number in circled:
                continue
            if site == OBSERVATORY or sheet.spaces[SPACES.index(site)] is not None:
                ANTENNAS.add(sheet, number)
                draft.note("antenna", count=antennas_at(site), site=site)
        for quarter in QUARTERS:
            if sheet.full(quarter.spaces):
                quarter.bonus.reach(draft)

    def gains(self, sheet: Sheet) -> dict[str, int]:
        return {
            gettext_noop("Plants"): plants(sheet) * PLANT_VALUE.value(sheet),
            gettext_noop("Water tanks"): len(TANKS.on(sheet)) * TANK_VALUE.value(sheet),
            gettext_noop("Antennas"): antennas(sheet) * ANTENNA_VALUE.value(sheet),
            gettext_noop("Quarters"): sum(quarter.bonus.value(sheet) for quarter in QUARTERS),
            gettext_noop("Planning"): -PLANNING.value(sheet),
        }
