"""Adventure 4, The Mine: fill columns to pump their riches up into the factories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import (
    Adventure,
    ChooseTarget,
    Mission,
    astronaut_or_planning,
    with_room,
    write_x,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Circles, Reward, Track, longest_run
from games.titles.moon.rules.state import Draft, Sheet
from games.titles.moon.rules.zones import Zone

# Each column from the top: space, gap, space, gap, space.
PRINTED_COLUMNS = [
    line.split()
    for line in (
        "pearl plant ruby  plant pearl",
        "pearl water -     plant ruby",
        "-     plant pearl -     ruby",
        "ruby  water -     plant ruby",
        "-     -     ruby  water pearl",
        "ruby  plant -     -     ruby",
        "ruby  -     ruby  water -",
        "ruby  water pearl water -",
        "pearl plant -     plant ruby",
        "ruby  plant pearl water -",
        "pearl water -     plant pearl",
        "pearl plant pearl plant ruby",
    )
]
WIDTH = len(PRINTED_COLUMNS)
SPACES = [str(number) for number in range(1, 3 * WIDTH + 1)]
ROWS = [range(start, start + WIDTH) for start in range(0, 3 * WIDTH, WIDTH)]
COLUMNS = [range(column, 3 * WIDTH, WIDTH) for column in range(WIDTH)]
GAPS = [f"{SPACES[space]}-{SPACES[space + WIDTH]}" for space in range(2 * WIDTH)]  # Gap n lies under space n.
PRINTED_ROWS = list(zip(*PRINTED_COLUMNS, strict=True))
GEMS = {space: gem for space, gem in enumerate(chain(*PRINTED_ROWS[::2])) if gem != "-"}
POCKETS = {gap: find for gap, find in enumerate(chain(*PRINTED_ROWS[1::2])) if find != "-"}


@dataclass(frozen=True)
class Store:
    track: Track
    value: int
    upgraded: int
    bonus: Reward | None = None
    bonus_at: int = 0


def _store(name: str, size: int, value: int, upgraded: int, bonus: int = 0, at: int = 0) -> Store:
    reward = Reward(name, bonus) if bonus else None
    return Store(Track(name, size), value, upgraded, reward, at)


STORES = {
    store.track.name: store
    for store in (
        _store("plant", 14, value=2, upgraded=4, bonus=8, at=8),
        _store("water", 10, value=3, upgraded=5, bonus=10, at=6),
        _store("pearl", 14, value=2, upgraded=3, bonus=8, at=10),
        _store("ruby", 16, value=2, upgraded=3, bonus=12, at=12),
        _store("astronaut", 8, value=0, upgraded=3),
        _store("planning", 6, value=-3, upgraded=0),
    )
}


@dataclass(frozen=True)
class Building:
    name: str  # A main factory or a control centre has the name of its store.
    energy: Track
    robots: Track
    gift: str = ""  # What a secondary factory gives.
    gift_count: int = 0

    def work_left(self, sheet: Sheet) -> int:
        return self.energy.left(sheet) + self.robots.left(sheet)


def _building(name: str, energy: int, robots: int, gift: str = "", count: int = 0) -> Building:
    return Building(name, Track(f"energy-{name}", energy), Track(f"robots-{name}", robots), gift, count)


MAIN = {
    building.name: building
    for building in (
        _building("plant", energy=1, robots=3),
        _building("water", energy=1, robots=2),
        _building("pearl", energy=2, robots=1),
        _building("ruby", energy=2, robots=2),
        _building("astronaut", energy=1, robots=1),
        _building("planning", energy=1, robots=1),
    )
}
SECONDARY = (
    _building("S1", energy=1, robots=1, gift="plant", count=2),
    _building("S2", energy=1, robots=2, gift="water", count=2),
    _building("S3", energy=1, robots=2, gift="pearl", count=2),
    _building("S4", energy=1, robots=1, gift="ruby", count=2),
    _building("S5", energy=2, robots=0, gift="robot", count=3),
)
BUILDINGS = (*MAIN.values(), *SECONDARY)
# The gaps whose plant or water is circled. A gem is circled if its space is filled.
CIRCLED_POCKETS = Circles("pockets")
PUMPS = Circles("pumps")
SECTIONS = dict(
    zip(
        STORES,
        (
            gettext_noop("Plants"),
            gettext_noop("Water"),
            gettext_noop("Pearls"),
            gettext_noop("Rubies"),
            gettext_noop("Astronauts"),
            gettext_noop("Planning"),
        ),
        strict=True,
    )
)


def item_value(sheet: Sheet, name: str) -> int:
    return STORES[name].value if MAIN[name].work_left(sheet) else STORES[name].upgraded


def stock(draft: Draft, name: str, count: int) -> None:
    store = STORES[name]
    store.track.mark(draft.sheet, count)
    draft.note("stock", count=count, unit=name)
    if store.bonus and store.track.count(draft.sheet) >= store.bonus_at:
        store.bonus.reach(draft)


def column_yield(sheet: Sheet, column: int) -> list[str]:
    """What the column would yield if it were extracted now."""
    gems = [GEMS[space] for space in COLUMNS[column] if space in GEMS]
    return gems + [POCKETS[gap] for gap in CIRCLED_POCKETS.on(sheet) if gap % WIDTH == column]


def build(prompt: str, part: str, costs: Sequence[Track]) -> ChooseTarget:
    """Where to mark one symbol of this part of any building's cost."""

    def do(draft: Draft, number: int) -> None:
        building = BUILDINGS[number]
        costs[number].mark(draft.sheet)
        draft.note("build", part=part, building=building.name)
        if building.work_left(draft.sheet):
            return
        draft.note("finish", building=building.name)
        if building.gift == "robot":
            for _ in range(building.gift_count):
                draft.ask("robot", optional=True)
        elif building.gift:
            stock(draft, building.gift, building.gift_count)

    return ChooseTarget(
        prompt, [building.name for building in BUILDINGS], with_room(costs), do, harmless=True
    )


def circle_pocket(prompt: str, find: str) -> ChooseTarget:
    """Which plant or water to circle next to the number just written."""

    def targets(draft: Draft) -> list[int]:
        beside = (draft.space - WIDTH, draft.space)
        return [
            gap for gap in beside if POCKETS.get(gap) == find and gap not in CIRCLED_POCKETS.on(draft.sheet)
        ]

    def do(draft: Draft, gap: int) -> None:
        CIRCLED_POCKETS.add(draft.sheet, gap)
        draft.note("pocket", thing=find, column=gap % WIDTH + 1)

    return ChooseTarget(prompt, GAPS, targets, do, harmless=True)


def finished(sheet: Sheet, buildings: Sequence[Building]) -> int:
    return sum(not building.work_left(sheet) for building in buildings)


def circled_pockets(sheet: Sheet, find: str) -> int:
    return sum(POCKETS[gap] == find for gap in CIRCLED_POCKETS.on(sheet))


class Mine(Adventure):
    title = gettext_noop("The Mine")
    option_label = gettext_noop("4, The Mine")
    spaces = SPACES
    questions = {
        "x": write_x(SPACES, STORES["planning"].track),
        "robot": build(
            gettext_noop("Put a robot to work in a building."), "robot", [each.robots for each in BUILDINGS]
        ),
        "energy": build(
            gettext_noop("Send the energy to a building."), "energy", [each.energy for each in BUILDINGS]
        ),
        "plant": circle_pocket(gettext_noop("Circle the plant above or below your number."), "plant"),
        "water": circle_pocket(gettext_noop("Circle the water above or below your number."), "water"),
    }
    missions = {
        "A1": Mission(gettext_noop("Extract 5 columns"), 8, 4, 5, lambda sheet: len(PUMPS.on(sheet))),
        "A2": Mission(
            gettext_noop("Extract 4 neighbouring columns"),
            9,
            4,
            4,
            lambda sheet: longest_run(range(WIDTH), PUMPS.on(sheet)),
        ),
        "B1": Mission(
            gettext_noop("Finish all 5 workshops"), 11, 6, 5, lambda sheet: finished(sheet, SECONDARY)
        ),
        "B2": Mission(gettext_noop("Finish 6 buildings"), 10, 4, 6, lambda sheet: finished(sheet, BUILDINGS)),
        "C1": Mission(
            gettext_noop("Circle 8 plants in the mine"),
            8,
            3,
            8,
            lambda sheet: circled_pockets(sheet, "plant"),
        ),
        "C2": Mission(
            gettext_noop("Circle 5 water in the mine"),
            10,
            4,
            5,
            lambda sheet: circled_pockets(sheet, "water"),
        ),
    }
    rewards = [store.bonus for store in STORES.values() if store.bonus]
    astra_points = (5, 2)

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ROWS

    def act(self, draft: Draft, action: Action) -> None:
        if action in (Action.ASTRONAUT, Action.PLANNING):
            astronaut_or_planning(draft, action, STORES["astronaut"].track)
        else:
            draft.ask(action.value, optional=True)

    def update(self, draft: Draft) -> None:
        if draft.verb in ("plant", "water"):
            return  # What this turn's action circles goes up with its column.
        sheet = draft.sheet
        for column in range(WIDTH):
            if None not in sheet.spaces[column::WIDTH] and column not in PUMPS.on(sheet):
                PUMPS.add(sheet, column)
                draft.note("extract", column=column + 1)
                for name, count in Counter(column_yield(sheet, column)).items():
                    stock(draft, name, count)

    def gains(self, sheet: Sheet) -> dict[str, int]:
        stores = {
            SECTIONS[name]: store.track.count(sheet) * item_value(sheet, name)
            for name, store in STORES.items()
        }
        return {**stores, gettext_noop("Filling bonuses"): sum(bonus.value(sheet) for bonus in self.rewards)}
