"""Adventure 2, The Journey: one long path from the Earth to the Moon, which walls cut into zones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import (
    Adventure,
    ChooseTarget,
    Mission,
    astronaut_or_planning,
    tally,
    with_room,
    write_x,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Circles, Majority, Reward, Track, longest_run
from games.titles.moon.rules.state import Draft, Sheet
from games.titles.moon.rules.zones import Zone

SPACES = [str(number) for number in range(1, 37)]
GAPS = [f"{left}-{right}" for left, right in pairwise(SPACES)]  # Gap n follows space n.
TANK_POINTS = {
    SPACES.index(str(space)): points
    for space, points in {
        2: 4,
        5: 4,
        7: 5,
        11: 6,
        14: 7,
        18: 8,
        19: 8,
        23: 7,
        26: 6,
        30: 5,
        32: 4,
        35: 4,
    }.items()
}


@dataclass(frozen=True)
class Station:
    name: str
    space: int
    robots: Track
    plants: Track
    multiplier: Reward


def _station(name: str, space: str, robots: int, plants: int, high: int, low: int) -> Station:
    return Station(
        name,
        SPACES.index(space),
        Track(f"robots-{name}", robots),
        Track(f"plants-{name}", plants),
        Reward(f"station-{name}", high, low),
    )


STATIONS = (
    _station("1", space="6", robots=2, plants=5, high=6, low=5),
    _station("2", space="16", robots=3, plants=3, high=9, low=7),
    _station("3", space="21", robots=3, plants=4, high=8, low=6),
    _station("4", space="31", robots=4, plants=4, high=10, low=7),
)
STATION_NAMES = [station.name for station in STATIONS]
ENERGY = Track("energy", 12)
ASTRONAUTS = Track("astronaut", 6)
PLANNING = Track("planning", 6)
WALLS = Circles("walls")
TANKS = Circles("tanks")


@lru_cache(maxsize=4096)
def _zones(walls: tuple[int, ...]) -> list[range]:
    return [range(start + 1, end + 1) for start, end in pairwise((-1, *walls, len(SPACES) - 1))]


def zones(sheet: Sheet) -> list[range]:
    return _zones(WALLS.on(sheet))


def complete_zones(sheet: Sheet) -> list[int]:
    """The size of each zone that is full."""
    return [len(zone) for zone in zones(sheet) if None not in sheet.spaces[zone.start : zone.stop]]


def gain_energy(draft: Draft, *, optional: bool) -> None:
    """The energy that fills a pair is circled with its wall, since declining one declines both."""
    if ENERGY.count(draft.sheet) % 2:
        draft.ask("wall", optional=optional)
    else:
        tally(draft, ENERGY)


def open_gaps(draft: Draft) -> list[int]:
    walls = WALLS.on(draft.sheet)
    return [gap for gap in range(len(GAPS)) if gap not in walls]


def draw_wall(draft: Draft, gap: int) -> None:
    ENERGY.mark(draft.sheet)
    WALLS.add(draft.sheet, gap)
    draft.note("wall", left=SPACES[gap], right=SPACES[gap + 1])


def send_robot(draft: Draft, number: int) -> None:
    station = STATIONS[number]
    station.robots.mark(draft.sheet)
    draft.note("station-robot", station=station.name)
    if not station.robots.left(draft.sheet):
        station.multiplier.reach(draft)


def stations_in_reach(draft: Draft) -> list[int]:
    zone = next(zone for zone in zones(draft.sheet) if draft.space in zone)
    return [
        number
        for number, station in enumerate(STATIONS)
        if station.space in zone and station.plants.left(draft.sheet)
    ]


def grow_plant(draft: Draft, number: int) -> None:
    STATIONS[number].plants.mark(draft.sheet)
    draft.note("station-plant", station=STATIONS[number].name)


class Journey(Adventure):
    title = gettext_noop("The Journey")
    option_label = gettext_noop("2, The Journey")
    spaces = SPACES
    questions = {
        "x": write_x(SPACES, PLANNING),
        "wall": ChooseTarget(
            gettext_noop("Your energy fills a pair: draw a wall in any gap."), GAPS, open_gaps, draw_wall
        ),
        "robot": ChooseTarget(
            gettext_noop("Send the robot to a station."),
            STATION_NAMES,
            with_room([station.robots for station in STATIONS]),
            send_robot,
            harmless=True,
        ),
        "plant": ChooseTarget(
            gettext_noop("Grow the plant at a station of this zone."),
            STATION_NAMES,
            stations_in_reach,
            grow_plant,
            harmless=True,
        ),
    }
    missions = {
        "A1": Mission(
            gettext_noop("Finish the robots of 3 stations"),
            9,
            5,
            3,
            lambda sheet: sum(station.multiplier.is_reached(sheet) for station in STATIONS),
        ),
        "A2": Mission(
            gettext_noop("Grow all the plants of 2 stations"),
            10,
            5,
            2,
            lambda sheet: sum(not station.plants.left(sheet) for station in STATIONS),
        ),
        "B1": Mission(
            gettext_noop("Complete 2 zones of 6 spaces"),
            11,
            6,
            2,
            lambda sheet: complete_zones(sheet).count(6),
        ),
        "B2": Mission(
            gettext_noop("Complete zones of 6, 4 and 2 spaces"),
            12,
            6,
            3,
            lambda sheet: len({6, 4, 2} & {*complete_zones(sheet)}),
        ),
        "C1": Mission(gettext_noop("Circle 6 tanks"), 9, 5, 6, lambda sheet: len(TANKS.on(sheet))),
        "C2": Mission(
            gettext_noop("Circle 4 consecutive tanks"),
            11,
            6,
            4,
            lambda sheet: longest_run(TANK_POINTS, TANKS.on(sheet)),
        ),
    }
    rewards = [station.multiplier for station in STATIONS]
    majority = Majority(
        gettext_noop("Most complete zones"), lambda sheet: len(complete_zones(sheet)), Action.ENERGY, 2
    )
    wild_tracks = (ASTRONAUTS, PLANNING)
    astra_points = (5, 1)

    def blank_sheet(self) -> Sheet:
        sheet = super().blank_sheet()
        ENERGY.mark(sheet)
        return sheet

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return zones(sheet)

    def act(self, draft: Draft, action: Action) -> None:
        match action:
            case Action.ENERGY:
                gain_energy(draft, optional=True)
            case Action.ROBOT | Action.PLANT:
                draft.ask(action.value, optional=True)
            case Action.WATER if draft.space in TANK_POINTS:
                TANKS.add(draft.sheet, draft.space)
                draft.note("tank")
            case Action.ASTRONAUT | Action.PLANNING:
                astronaut_or_planning(draft, action, ASTRONAUTS)

    def after_error(self, draft: Draft) -> None:
        if draft.sheet.errors < self.error_boxes:
            gain_energy(draft, optional=False)

    def gains(self, sheet: Sheet) -> dict[str, int]:
        return {
            gettext_noop("Stations"): sum(
                each.plants.count(sheet) * each.multiplier.value(sheet) for each in STATIONS
            ),
            gettext_noop("Water tanks"): sum(TANK_POINTS[space] for space in TANKS.on(sheet)),
            gettext_noop("Longest complete zone"): max(complete_zones(sheet), default=0),
        }
