"""Adventure 1, The Launch: fill the rocket's rooms and be the first to lift off."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from games.core.engine import Event
from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import Adventure, ChooseTarget, Mission, write_x
from games.titles.moon.rules.components import ERROR_COST, LETTERS, LEVELS, Action
from games.titles.moon.rules.marks import Circles, Reward, Track
from games.titles.moon.rules.state import Draft, Sheet, X
from games.titles.moon.rules.zones import Zone


@dataclass(frozen=True)
class Plan:
    """A room as printed: its size and its bonuses."""

    size: int
    rockets: int = 0
    inactive: int = 0
    activation: bool = False
    x: bool = False
    sabotages: int = 0


# From the top: each floor's symbol (None takes any), and its rooms from the left.
PRINTED_FLOORS = (
    (Action.ASTRONAUT, [Plan(3, 3, activation=True, x=True)]),
    (Action.ASTRONAUT, [Plan(3, 2, inactive=2, sabotages=1)]),
    (Action.WATER, [Plan(2, 2, sabotages=1), Plan(3, 3, inactive=3)]),
    (Action.ROBOT, [Plan(2, activation=True, x=True), Plan(3, 3, x=True)]),
    (Action.ROBOT, [Plan(5, 3, inactive=3, sabotages=2)]),
    (Action.PLANNING, [Plan(6, 4, inactive=4, x=True, sabotages=1)]),
    (Action.ENERGY, [Plan(5, 4, inactive=4, sabotages=2), Plan(2, 3), Plan(3, 2, activation=True, x=True)]),
    (
        Action.PLANT,
        [
            Plan(2, 2, inactive=2),
            Plan(2, 2, activation=True),
            Plan(2, 2, inactive=2),
            Plan(2, x=True, sabotages=1),
        ],
    ),
    (None, [Plan(2, 2, x=True), Plan(2, 2, x=True), Plan(2, 2, x=True), Plan(2, activation=True, x=True)]),
)


@dataclass(frozen=True)
class Room:
    name: str
    plan: Plan
    spaces: range
    sabotages: tuple[Reward, ...]


@dataclass(frozen=True)
class Floor:
    number: int
    symbol: Action | None
    spaces: range
    rooms: tuple[Room, ...]


def _build() -> list[Floor]:
    floors, end = [], 0
    for number, (symbol, plans) in enumerate(PRINTED_FLOORS, 1):
        start, rooms = end, []
        for letter, plan in zip("abcd", plans, strict=False):
            name = f"{number}{letter}"
            sabotages = tuple(Reward(f"{name}-{copy + 1}", first=1) for copy in range(plan.sabotages))
            rooms.append(Room(name, plan, range(end, end + plan.size), sabotages))
            end += plan.size
        floors.append(Floor(number, symbol, range(start, end), tuple(rooms)))
    return floors


FLOORS = _build()
ROOMS = [room for floor in FLOORS for room in floor.rooms]
SPACES = [f"F{floor.number}.{place + 1}" for floor in FLOORS for place in range(len(floor.spaces))]
ZONES = [floor.spaces for floor in FLOORS]
SPACES_FOR = {
    action: [space for floor in FLOORS if floor.symbol in (action, None) for space in floor.spaces]
    for action in Action
}

TRACK_ROWS = (5, 4, 3, 3, 3, 3, 3, 3, 2, 2)  # Rockets in each row of the score track, from the bottom.
ROW_POINTS = 15
ROW_ENDS = tuple(accumulate(TRACK_ROWS))
ROCKETS = Track("rockets", 31, [ROW_POINTS * bisect_right(ROW_ENDS, count) for count in range(32)])
REPAIRS = Track("repairs", 8)  # System errors that a rocket has crossed off.
SPARES = Track("spares", 8)
COMPLETED = Circles("completed")
ACTIVATED = Circles("activated")

ASTRA_BOXES = 81
HEAD_STARTS = dict(zip(LEVELS, (15, 12, 10, 8, 6, 4, 2, 0), strict=True))


def open_errors(sheet: Sheet) -> int:
    return sheet.errors - REPAIRS.count(sheet)


def has_launched(sheet: Sheet) -> bool:
    return not ROCKETS.left(sheet) and not open_errors(sheet)


def gain_rockets(sheet: Sheet, count: int) -> None:
    """Rockets go on the track, then on open errors, then to the spares."""
    count -= ROCKETS.mark(sheet, count)
    count -= REPAIRS.mark(sheet, min(count, open_errors(sheet)))
    SPARES.mark(sheet, count)


def rockets_of(sheet: Sheet, number: int) -> int:
    plan = ROOMS[number].plan
    return plan.rockets + (plan.inactive if number in ACTIVATED.on(sheet) else 0)


def complete(draft: Draft, number: int) -> None:
    room, rockets = ROOMS[number], rockets_of(draft.sheet, number)
    COMPLETED.add(draft.sheet, number)
    draft.note("room", room=room.name)
    if rockets:
        gain_rockets(draft.sheet, rockets)
        draft.note("rockets", count=rockets)
    for sabotage in room.sabotages:
        sabotage.reach(draft)
    if room.plan.x:
        draft.ask("x")
    if room.plan.activation:  # Asked last, so it comes before the X.
        draft.ask("activate")


def inactive_rooms(draft: Draft) -> list[int]:
    settled = ACTIVATED.on(draft.sheet) + COMPLETED.on(draft.sheet)
    return [number for number, room in enumerate(ROOMS) if room.plan.inactive and number not in settled]


def activate(draft: Draft, number: int) -> None:
    ACTIVATED.add(draft.sheet, number)
    draft.note("activate", room=ROOMS[number].name)


def fill_floors(text: str, first: int, top: int, bottom: int) -> Mission:
    spaces = range(FLOORS[top - 1].spaces.start, FLOORS[bottom - 1].spaces.stop)
    return Mission(text, first, 2, len(spaces), lambda sheet: sheet.filled(spaces))


def astra_boxes(level: int, cards: Sequence[int]) -> int:
    return min(HEAD_STARTS[level] + LEVELS[level].worth(cards), ASTRA_BOXES)


class Launch(Adventure):
    title = gettext_noop("The Launch")
    option_label = gettext_noop("1, The Launch")
    spaces = SPACES
    questions = {
        "x": write_x(SPACES),
        "activate": ChooseTarget(
            gettext_noop("Activate the inactive rockets of one room."),
            [room.name for room in ROOMS],
            inactive_rooms,
            activate,
        ),
    }
    missions = {
        "A1": fill_floors(gettext_noop("Fill floors 1, 2 and 3"), 3, top=1, bottom=3),
        "A2": fill_floors(gettext_noop("Fill floors 4, 5 and 6"), 4, top=4, bottom=6),
        "B1": fill_floors(gettext_noop("Fill floor 7"), 3, top=7, bottom=7),
        "B2": fill_floors(gettext_noop("Fill floors 8 and 9"), 3, top=8, bottom=9),
        "C1": Mission(gettext_noop("Write 10 X marks"), 2, 1, 10, lambda sheet: sheet.spaces.count(X)),
        "C2": Mission(gettext_noop("Have 5 open errors"), 3, 2, 5, open_errors),
    }
    rewards = [sabotage for room in ROOMS for sabotage in room.sabotages]
    error_boxes = 8
    shift = 0
    effect_letters = LETTERS
    solo_bonuses = 1

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ZONES

    def spaces_for(self, action: Action) -> Sequence[int]:
        return SPACES_FOR[action]

    def update(self, draft: Draft) -> None:
        spaces, completed = draft.sheet.spaces, COMPLETED.on(draft.sheet)
        for number, room in enumerate(ROOMS):
            if None not in spaces[room.spaces.start : room.spaces.stop] and number not in completed:
                complete(draft, number)

    def incidents(self, sheets: Sequence[Sheet], firsts: Sequence[Sequence[Reward]]) -> list[Event]:
        """However many sabotages there were, everyone who set off none marks one error."""
        victims = [seat for seat, triggered in enumerate(firsts) if not triggered] if any(firsts) else []
        for seat in victims:
            self.mark_error(sheets[seat])
        return [Event("struck", seat) for seat in victims]

    def pay_mission(self, draft: Draft, amount: int) -> None:
        gain_rockets(draft.sheet, amount)

    def ends_game(self, sheet: Sheet) -> bool:
        return has_launched(sheet) or super().ends_game(sheet)

    def gains(self, sheet: Sheet) -> dict[str, int]:
        return {gettext_noop("Rocket track"): ROCKETS.value(sheet)}

    def sections(self, sheet: Sheet) -> dict[str, int]:
        return {**self.gains(sheet), gettext_noop("Open errors"): -ERROR_COST * open_errors(sheet)}

    def tie_break(self, sheet: Sheet) -> int:
        return SPARES.count(sheet) if has_launched(sheet) else 0

    def apply_effect_card(self, sheet: Sheet) -> list[Event]:
        self.mark_error(sheet)
        return [Event("struck", 0)]

    def astra_sections(self, level: int, cards: Sequence[int]) -> dict[str, int]:
        """10 points for up to 15 boxes, and 10 more for every five begun after those."""
        return {gettext_noop("ASTRA's track"): 10 * max((astra_boxes(level, cards) - 6) // 5, 1)}

    def astra_race(self, level: int, cards: Sequence[int]) -> tuple[int, int]:
        return astra_boxes(level, cards), ASTRA_BOXES
