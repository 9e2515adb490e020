"""Adventure 5, The Dome: four skyscrapers grow from the ground, under an arch that must be built."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import Adventure, ChooseTarget, Mission, tally, with_room, write_x
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Circles, Majority, Reward, Track
from games.titles.moon.rules.state import Draft, Sheet, X
from games.titles.moon.rules.zones import Zone

SPACES = [str(number) for number in range(1, 39)]


@dataclass(frozen=True)
class Skyscraper:
    spaces: tuple[int, ...]  # From the bottom.
    depth: int  # How many of them are underground.
    bottom: Reward
    top: Reward


def _skyscraper(
    name: str, first: int, last: int, depth: int, bottom: tuple[int, int], top: tuple[int, int]
) -> Skyscraper:
    spaces = tuple(range(first - 1, last))
    return Skyscraper(spaces, depth, Reward(f"{name}-bottom", *bottom), Reward(f"{name}-top", *top))


SKYSCRAPERS = (
    _skyscraper("T1", 1, 9, depth=6, bottom=(20, 10), top=(6, 3)),
    _skyscraper("T2", 10, 19, depth=4, bottom=(10, 5), top=(20, 10)),
    _skyscraper("T3", 20, 29, depth=3, bottom=(6, 3), top=(25, 12)),
    _skyscraper("T4", 30, 38, depth=5, bottom=(15, 7), top=(10, 5)),
)
ZONES = [it.spaces for it in SKYSCRAPERS]
ENDS = {
    space: end for it in SKYSCRAPERS for space, end in ((it.spaces[0], it.bottom), (it.spaces[-1], it.top))
}
# By space. Level 0 is the first above the ground, and -1 the first below it.
LEVEL_OF = [place - it.depth for it in SKYSCRAPERS for place in range(len(it.spaces))]
# By space: the one that must be filled before it, which is its neighbour towards the ground.
SUPPORT = [
    None if level in (0, -1) else space - 1 if level > 0 else space + 1
    for space, level in enumerate(LEVEL_OF)
]


@dataclass(frozen=True)
class TowerLevel:
    plants: Track
    water: Track

    def count(self, sheet: Sheet) -> int:
        return self.plants.count(sheet) + self.water.count(sheet)


def _tower_level(level: int) -> TowerLevel:
    name = f"U{level + 1}" if level >= 0 else f"D{-level}"
    return TowerLevel(Track(f"plants-{name}", 2), Track(f"water-{name}", 1))


TOWER = {level: _tower_level(level) for level in range(-4, 4)}


@dataclass(frozen=True)
class Upgrade:
    """A track for energy. One mark moves all its lines of values."""

    track: Track
    lines: Sequence[Sequence[int]]

    def values(self, sheet: Sheet) -> list[int]:
        marks = self.track.count(sheet)
        return [line[marks] for line in self.lines]


MISSION_VALUE = Upgrade(Track("missions", 4), [(8, 10, 12, 15, 18), (4, 6, 8, 9, 10)])  # First, later.
TOWER_VALUE = Upgrade(Track("tower", 4), [(2, 2, 3, 3, 4), (5, 6, 7, 8, 10), (9, 10, 12, 15, 18)])
CREW_VALUE = Upgrade(Track("crew", 4), [(-10, 0, 10, 20, 30), (0, 2, 4, 7, 10)])  # The most, fewer.
DOME_VALUE = Upgrade(Track("dome", 4), [(-6, -5, -4, -3, -2)])
UPGRADES = (MISSION_VALUE, TOWER_VALUE, CREW_VALUE, DOME_VALUE)
FIRST, LATER = (line[0] for line in MISSION_VALUE.lines)
ASTRONAUTS = Track("astronaut", 8)

SECTIONS = [str(number) for number in range(1, 9)]
SPLIT = Circles("split")  # Sections.
BUILT = Circles("built")  # Halves of sections, from the left: 0 and 1 are the first section's.
Piece = tuple[int, ...]  # Its one or two halves.


def accessible(sheet: Sheet) -> list[int]:
    marks = sheet.spaces
    return [
        space
        for space, support in enumerate(SUPPORT)
        if marks[space] is None and (support is None or marks[support] is not None)
    ]


def tower_counts(sheet: Sheet) -> list[int]:
    return [level.count(sheet) for level in TOWER.values()]


def pieces_of(section: int, split: Sequence[int]) -> list[Piece]:
    left, right = 2 * section, 2 * section + 1
    return [(left,), (right,)] if section in split else [(left, right)]


def section_of(piece: Piece) -> int:
    return piece[0] // 2


def is_odd(section: int) -> bool:
    """Sections count from 0 here, and from 1 on the sheet."""
    return section % 2 == 0


@lru_cache(maxsize=4096)
def _unbuilt(split: tuple[int, ...], built: tuple[int, ...]) -> tuple[Piece, ...]:
    pieces = (piece for section in range(len(SECTIONS)) for piece in pieces_of(section, split))
    return tuple(piece for piece in pieces if piece[0] not in built)


def unbuilt(sheet: Sheet) -> tuple[Piece, ...]:
    """From the left."""
    return _unbuilt(SPLIT.on(sheet), BUILT.on(sheet))


def next_pieces(sheet: Sheet) -> dict[int, Piece]:
    """The leftmost and the rightmost unbuilt piece, by section. Two halves of one section are one choice."""
    pieces = unbuilt(sheet)
    return {section_of(piece): piece for piece in (*pieces[-1:], *pieces[:1])}


def buildable(draft: Draft) -> list[int]:
    number = draft.sheet.spaces[draft.space]
    assert isinstance(number, int)
    return sorted(section for section in next_pieces(draft.sheet) if is_odd(section) == bool(number % 2))


def build(draft: Draft, section: int) -> None:
    piece = next_pieces(draft.sheet)[section]
    for half in piece:
        BUILT.add(draft.sheet, half)
    draft.note("build" if len(piece) == 2 else "build-half", section=section + 1)


def splittable(draft: Draft) -> list[int]:
    return [section_of(piece) for piece in unbuilt(draft.sheet) if len(piece) == 2]


def split(draft: Draft, section: int) -> None:
    SPLIT.add(draft.sheet, section)
    draft.note("split", section=section + 1)


def upgrade(draft: Draft, number: int) -> None:
    track = UPGRADES[number].track
    track.mark(draft.sheet)
    draft.note("upgrade", track=track.name, count=track.count(draft.sheet))


class MostAstronauts(Majority):
    """There is no second or third place, and each seat's own crew track says what it scores."""

    def points(self, sheet: Sheet, count: int, counts: Sequence[int]) -> int:
        most, fewer = CREW_VALUE.values(sheet)
        return 0 if not count else most if count == max(counts) else fewer


class Dome(Adventure):
    title = gettext_noop("The Dome")
    option_label = gettext_noop("5, The Dome")
    spaces = SPACES
    questions = {
        "x": write_x(
            SPACES,
            prompt=gettext_noop("Write an X within reach. It will split a section of the dome."),
            spaces=accessible,
            then=lambda draft, space: draft.ask("split"),
        ),
        "split": ChooseTarget(
            gettext_noop("Your X splits a section of the dome in two. Choose which."),
            SECTIONS,
            splittable,
            split,
        ),
        "build": ChooseTarget(
            gettext_noop("Build a piece at the left or the right end of the gap in the dome."),
            SECTIONS,
            buildable,
            build,
            harmless=True,
        ),
        "energy": ChooseTarget(
            gettext_noop("Spend the energy: upgrade one of your four tracks."),
            [it.track.name for it in UPGRADES],
            with_room([it.track for it in UPGRADES]),
            upgrade,
            harmless=True,
        ),
        "mark": ChooseTarget(
            gettext_noop("Your number is unchanged. Mark an astronaut, or skip that."),
            [ASTRONAUTS.name],
            with_room([ASTRONAUTS]),
            lambda draft, target: tally(draft, ASTRONAUTS),
        ),
    }
    missions = {
        "A1": Mission(
            gettext_noop("Fill a skyscraper"), FIRST, LATER, 1, lambda sheet: sum(map(sheet.full, ZONES))
        ),
        "A2": Mission(
            gettext_noop("Fill the tops of 2 skyscrapers"),
            FIRST,
            LATER,
            2,
            lambda sheet: sheet.filled([zone[-1] for zone in ZONES]),
        ),
        "B1": Mission(
            gettext_noop("Circle 2 symbols on each of 3 tower levels"),
            FIRST,
            LATER,
            3,
            lambda sheet: sum(count >= 2 for count in tower_counts(sheet)),
        ),
        "B2": Mission(
            gettext_noop("Circle all 3 symbols on 2 tower levels"),
            FIRST,
            LATER,
            2,
            lambda sheet: tower_counts(sheet).count(3),
        ),
        "C1": Mission(
            gettext_noop("Build all 8 sections of the dome"),
            FIRST,
            LATER,
            len(SECTIONS),
            lambda sheet: len(SECTIONS) - len({*map(section_of, unbuilt(sheet))}),
        ),
        "C2": Mission(gettext_noop("Write 4 X"), FIRST, LATER, 4, lambda sheet: sheet.spaces.count(X)),
    }
    rewards = [*ENDS.values()]
    majority = MostAstronauts(gettext_noop("Most astronauts"), ASTRONAUTS.count, Action.ASTRONAUT)
    effect_letters = "ABC"
    solo_bonuses = 1
    astra_points = (10, 2)

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ZONES

    def accessible(self, sheet: Sheet) -> list[int]:
        return accessible(sheet)

    def why_closed(self, sheet: Sheet, space: int) -> str:
        if LEVEL_OF[space] > 0:
            return _("Skyscrapers grow from the ground. Fill the space below this one first.")
        return _("Skyscrapers grow from the ground. Fill the space above this one first.")

    def act(self, draft: Draft, action: Action) -> None:
        assert draft.pair is not None
        match action:
            case Action.ROBOT:
                draft.ask("build", optional=True)
            case Action.ENERGY:
                draft.ask("energy", optional=True)
            case Action.PLANT | Action.WATER:
                level = TOWER.get(LEVEL_OF[draft.space])
                if level and (level.plants if action is Action.PLANT else level.water).mark(draft.sheet):
                    draft.note("tower", action=action.value)
            case Action.ASTRONAUT if draft.sheet.spaces[draft.space] == draft.pair.number:
                draft.ask("mark", optional=True)  # A mark can cost points, so it is not made for you.
            case Action.ASTRONAUT:
                tally(draft, ASTRONAUTS)
            case Action.PLANNING:
                draft.ask("x", optional=True)

    def update(self, draft: Draft) -> None:
        for space, end in ENDS.items():
            if draft.sheet.spaces[space] is not None:
                end.reach(draft)

    def mission_worth(self, sheet: Sheet, amount: int) -> int:
        first, later = MISSION_VALUE.values(sheet)
        return first if amount == FIRST else later

    def gains(self, sheet: Sheet) -> dict[str, int]:
        by_count, [each_piece] = [0, *TOWER_VALUE.values(sheet)], DOME_VALUE.values(sheet)
        return {
            gettext_noop("Research tower"): sum(by_count[count] for count in tower_counts(sheet)),
            gettext_noop("Skyscrapers"): sum(end.value(sheet) for end in self.rewards),
            gettext_noop("Unbuilt dome"): each_piece * len(unbuilt(sheet)),
        }
