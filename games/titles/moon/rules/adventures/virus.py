"""Adventure 6, The Virus: five floors of quarters, to be filled before the viruses spread through them.

A virus is known by the number of its home quarter. A player *releases* a virus or *sounds* an alarm in
secret. The next infection step makes it *active* or *spent* for everyone, and counts the propagations.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from games.core.engine import Chance, Event, Move, SeatNumber
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import (
    Adventure,
    ChooseTarget,
    Mission,
    astronaut_or_planning,
    write_x,
)
from games.titles.moon.rules.components import LETTERS, Action
from games.titles.moon.rules.marks import Circles, Track
from games.titles.moon.rules.state import Draft, Public, Sheet, State
from games.titles.moon.rules.step import PlayerStep, Question, Step
from games.titles.moon.rules.zones import Zone

INFECTED: Final = "infected"
QUARTER_SIZE = 5
GREY = "grey"


@dataclass(frozen=True)
class Quarter:
    number: int
    name: str
    spaces: range
    tank: int | None  # Its space.
    plants: Track
    energy: Track  # Besides the one that is circled from the start.
    virus: str  # The colour of the virus that is, or can be, at home here.

    def empty(self, sheet: Sheet) -> int:
        return sheet.spaces[self.spaces.start : self.spaces.stop].count(None)

    def written(self, sheet: Sheet) -> int:
        marks = sheet.spaces[self.spaces.start : self.spaces.stop]
        return QUARTER_SIZE - marks.count(None) - marks.count(INFECTED)

    def multiplier(self, sheet: Sheet) -> int:
        return 1 + self.energy.count(sheet)

    def score(self, sheet: Sheet) -> int:
        return self.written(sheet) * self.multiplier(sheet)


def _quarter(number: int, name: str, tank: int | None, plants: int, virus: str) -> Quarter:
    spaces = range(number * QUARTER_SIZE, (number + 1) * QUARTER_SIZE)
    tracks = Track(f"plants-{name}", plants), Track(f"energy-{name}", 2)
    return Quarter(number, name, spaces, None if tank is None else spaces[tank - 1], *tracks, virus)


QUARTERS = (
    _quarter(0, "1a", tank=1, plants=1, virus=GREY),
    _quarter(1, "1b", tank=2, plants=1, virus="red"),
    _quarter(2, "2a", tank=3, plants=2, virus="green"),
    _quarter(3, "2b", tank=5, plants=1, virus=GREY),
    _quarter(4, "3a", tank=3, plants=2, virus=""),
    _quarter(5, "3b", tank=None, plants=2, virus="purple"),
    _quarter(6, "3c", tank=4, plants=2, virus=""),
    _quarter(7, "4a", tank=2, plants=1, virus=GREY),
    _quarter(8, "4b", tank=3, plants=2, virus="blue"),
    _quarter(9, "5a", tank=2, plants=1, virus="yellow"),
    _quarter(10, "5b", tank=3, plants=1, virus=GREY),
)
QUARTER_NAMES = [quarter.name for quarter in QUARTERS]
SPACES = [f"{name}.{place}" for name in QUARTER_NAMES for place in range(1, QUARTER_SIZE + 1)]
FLOORS = [[quarter for quarter in QUARTERS if quarter.name[0] == floor] for floor in "12345"]
ZONES = [range(floor[0].spaces.start, floor[-1].spaces.stop) for floor in FLOORS]
HOMES = {quarter.virus: quarter.number for quarter in QUARTERS if quarter.virus not in ("", GREY)}
GREY_SPACES = [space for quarter in QUARTERS if quarter.virus == GREY for space in quarter.spaces]
MISSION_VIRUSES = dict(zip(LETTERS, (HOMES["red"], HOMES["purple"], HOMES["yellow"]), strict=True))

_NEIGHBOURS = {  # Each walkway once, at its earlier end.
    "1a": "1b 3a 4a",
    "1b": "2a 3a 3b",
    "2a": "2b 3b 3c",
    "2b": "3c 5b",
    "3a": "3b 4a 4b",
    "3b": "3c 4b 5a",
    "3c": "5a 5b",
    "4a": "4b",
    "4b": "5a",
    "5a": "5b",
}
WALKWAY_NAMES = [f"{start}-{end}" for start, ends in _NEIGHBOURS.items() for end in ends.split()]
WALKWAY_ENDS = [(QUARTER_NAMES.index(name[:2]), QUARTER_NAMES.index(name[3:])) for name in WALKWAY_NAMES]


@dataclass(frozen=True)
class Harvest:
    """The track that counts circled plants or tanks, with what each count reaches."""

    track: Track
    points: dict[int, int]
    bonus: str  # The verb of the question that each of those counts asks.
    virus_at: int
    virus: int
    alarms: dict[int, int]  # The number of each.

    def value(self, count: int) -> int:
        return max((points for needed, points in self.points.items() if needed <= count), default=0)


PLANTS = Harvest(
    Track("plants", 16),
    {2: 5, 4: 10, 7: 20, 10: 35, 13: 55, 16: 80},
    bonus="close",
    virus_at=5,
    virus=HOMES["green"],
    alarms={8: 0, 11: 1},
)
WATER = Harvest(
    Track("tanks", 10),
    {2: 10, 4: 20, 6: 35, 8: 55, 10: 80},
    bonus="energy",
    virus_at=3,
    virus=HOMES["blue"],
    alarms={5: 2, 7: 3},
)
HARVESTS = (PLANTS, WATER)
ALARM_NAMES = [f"{each.track.name}-{count}" for each in HARVESTS for count in each.alarms]

ASTRONAUTS = Track("astronaut", 6)
PLANNING = Track("planning", 6)
ERRORS_DUE = Track("errors-due", 2)  # The errors whose propagation is still to come.
CLOSED = Circles("closed")
TANKS = Circles("tanks")
EVACUATED = Circles("evacuated")
RELEASED, ACTIVE = Circles("released"), Circles("active")
SOUNDED, SPENT = Circles("sounded"), Circles("spent")
LOSSES = Circles("losses")  # A quarter's number, once for each space that is still to be infected there.


def quarter_of(space: int) -> Quarter:
    return QUARTERS[space // QUARTER_SIZE]


@lru_cache(maxsize=4096)
def exits(closed: tuple[int, ...]) -> list[dict[int, int]]:
    """For each quarter, its open walkways and the quarters that they lead to."""
    found: list[dict[int, int]] = [{} for _quarter in QUARTERS]
    for walkway, (start, end) in enumerate(WALKWAY_ENDS):
        if walkway not in closed:
            found[start][walkway], found[end][walkway] = end, start
    return found


def quarantined(sheet: Sheet) -> list[int]:
    return [number for number, open_ in enumerate(exits(CLOSED.on(sheet))) if not open_]


# Propagation


def strikes(sheet: Sheet, viruses: Iterable[int], propagations: int) -> list[tuple[int, int | None]]:
    """For each space that would be infected: its quarter, and the walkway that the virus takes to it."""
    empty, open_ = [quarter.empty(sheet) for quarter in QUARTERS], exits(CLOSED.on(sheet))
    found: list[tuple[int, int | None]] = []
    for home in sorted(viruses) * propagations:
        for walkway, quarter in [(None, home)] if empty[home] else open_[home].items():
            if empty[quarter]:
                empty[quarter] -= 1
                found.append((quarter, walkway))
    return found


def loose_viruses(sheet: Sheet) -> set[int]:
    """Those that strike in the next propagation, as far as this sheet shows."""
    return {*ACTIVE.on(sheet), *RELEASED.on(sheet)}


def _propagate(sheet: Sheet, propagations: int) -> int:
    """Note what each quarter loses, and say how many spaces that is. The player then chooses them."""
    losses = sorted(quarter for quarter, _walkway in strikes(sheet, ACTIVE.on(sheet), propagations))
    sheet.circled[LOSSES.name] = tuple(losses)
    return len(losses)


def spaces_to_infect(draft: Draft) -> list[int]:
    """A quarter that loses all that it has left comes first, one space at a time, so that nobody is asked."""
    losses, spaces = LOSSES.on(draft.sheet), []
    for number in dict.fromkeys(losses):
        empty = [space for space in QUARTERS[number].spaces if draft.sheet.spaces[space] is None]
        if len(empty) == losses.count(number):
            return empty[:1]
        spaces += empty
    return spaces


def infect(draft: Draft, space: int) -> None:
    losses = [*LOSSES.on(draft.sheet)]
    losses.remove(quarter_of(space).number)
    draft.sheet.circled[LOSSES.name] = tuple(losses)
    draft.sheet.spaces[space] = INFECTED
    # One note lists them all. It is replaced, since copies of a draft share their notes.
    earlier = draft.notes.pop()["spaces"] if draft.notes and draft.notes[-1]["kind"] == "infect" else []
    draft.notes.append({"kind": "infect", "spaces": sorted([*earlier, SPACES[space]])})


def place_grey(draft: Draft, space: int) -> None:
    draft.sheet.spaces[space] = INFECTED
    ACTIVE.add(draft.sheet, quarter_of(space).number)
    draft.note("grey", space=SPACES[space])


def _release(draft: Draft, virus: int) -> None:
    if virus not in loose_viruses(draft.sheet):
        RELEASED.add(draft.sheet, virus)
        draft.note("release", virus=QUARTERS[virus].virus)


def _new(sheets: Iterable[Sheet], own: Circles, common: Circles) -> list[int]:
    """The viruses just released, or the alarms just sounded."""
    return sorted({number for sheet in sheets for number in own.on(sheet) if number not in common.on(sheet)})


# Actions


def open_walkways(draft: Draft) -> list[int]:
    closed = CLOSED.on(draft.sheet)
    return [walkway for walkway in range(len(WALKWAY_NAMES)) if walkway not in closed]


def close_walkway(draft: Draft, walkway: int) -> None:
    CLOSED.add(draft.sheet, walkway)
    draft.note("close", walkway=WALKWAY_NAMES[walkway])


def quarters_to_charge(draft: Draft) -> list[int]:
    """The quarter that this move fills is among them: it is evacuated only after the bonus."""
    evacuated = EVACUATED.on(draft.sheet)
    return [
        each.number for each in QUARTERS if each.number not in evacuated and each.energy.left(draft.sheet)
    ]


def circle_energy(draft: Draft, number: int) -> None:
    quarter = QUARTERS[number]
    if quarter.energy.mark(draft.sheet):
        draft.note("energy", quarter=quarter.name, count=quarter.multiplier(draft.sheet))


def _collect(draft: Draft, harvest: Harvest) -> None:
    sheet = draft.sheet
    if harvest is PLANTS:
        quarter_of(draft.space).plants.mark(sheet)
    else:
        TANKS.add(sheet, draft.space)
    harvest.track.mark(sheet)
    count = harvest.track.count(sheet)
    draft.note("plant" if harvest is PLANTS else "tank", count=count)
    if count in harvest.points:
        draft.ask(harvest.bonus)
    elif count == harvest.virus_at:
        _release(draft, harvest.virus)
    elif count in harvest.alarms and harvest.alarms[count] not in SPENT.on(sheet):
        SOUNDED.add(sheet, harvest.alarms[count])
        draft.note("sound")


def _offer(draft: Draft, harvest: Harvest, verb: str) -> None:
    """Only a plant or tank that would release a virus is worth declining."""
    sheet = draft.sheet
    if harvest.track.count(sheet) + 1 == harvest.virus_at and harvest.virus not in ACTIVE.on(sheet):
        draft.ask(verb, optional=True)
    else:
        _collect(draft, harvest)


@dataclass(frozen=True)
class Collect(Question):
    """Whether to circle what the number just written has earned. Its one move is its verb."""

    prompt: str
    harvest: Harvest

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        return [draft.verb]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        _collect(draft, self.harvest)


class ResolveEffect(Question):
    """Solo: `effect green` activates a virus, `effect tanks-5` spends an alarm, `effect none` neither."""

    prompt = gettext_noop("Effect card: tap the lit symbol that you give up. A propagation follows.")

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        active, spent = ACTIVE.on(draft.sheet), SPENT.on(draft.sheet)
        if public.reshuffled:  # The card has just lowered the mission of its letter.
            virus = MISSION_VIRUSES[public.lowered[-1][0]]
            return [] if virus in active else [f"effect {QUARTERS[virus].virus}"]
        viruses = [QUARTERS[each.virus].virus for each in HARVESTS if each.virus not in active]
        alarms = [name for alarm, name in enumerate(ALARM_NAMES) if alarm not in spent]
        return [f"effect {name}" for name in viruses or alarms or ["none"]]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        name = move.removeprefix("effect ")
        if name in HOMES:
            ACTIVE.add(draft.sheet, HOMES[name])
            draft.note("activate", virus=name)
        elif name in ALARM_NAMES:
            SPENT.add(draft.sheet, ALARM_NAMES.index(name))
            draft.note("spend", alarm=name)
        draft.note("propagation")
        for _space in range(_propagate(draft.sheet, 1)):
            draft.ask("infect")


# Steps


class PlaceGrey(PlayerStep):
    """Before the first cards are dealt."""

    name = "grey"
    new_turn = False

    def is_due(self, public: Public) -> bool:
        return public.round == 1

    def verbs(self, public: Public, seat: SeatNumber) -> Sequence[str]:
        return ["grey"]

    def close(self, public: Public, drafts: Sequence[Draft]) -> list[Event]:
        public.turns = [turn + 1 for turn in public.turns]  # This step took the turn that the round began.
        return []


class Infection(PlayerStep):
    name = "infection"

    def is_due(self, public: Public) -> bool:
        sheets = public.sheets
        return any(
            [_new(sheets, RELEASED, ACTIVE), _new(sheets, SOUNDED, SPENT), *map(ERRORS_DUE.count, sheets)]
        )

    def begin(self, state: State, chance: Chance) -> list[Event]:
        sheets = state.public.sheets
        viruses, alarms = _new(sheets, RELEASED, ACTIVE), _new(sheets, SOUNDED, SPENT)
        events = [Event("virus", None, {"virus": QUARTERS[virus].virus}) for virus in viruses]
        for seat, sheet in enumerate(sheets):
            for virus in viruses:
                ACTIVE.add(sheet, virus)
            for alarm in alarms:
                SPENT.add(sheet, alarm)
            count = (
                len(viruses) + len({*alarms} - {*SOUNDED.on(sheet)}) + sheet.tracks.pop(ERRORS_DUE.name, 0)
            )
            _propagate(sheet, count)
            if count:
                events.append(Event("propagations", seat, {"count": count}))
        return events

    def verbs(self, public: Public, seat: SeatNumber) -> Sequence[str]:
        return ["infect"] * len(LOSSES.on(public.sheets[seat]))


class RepeatInfection(Step):
    """A claim that released a virus brings another infection, and then another chance to claim."""

    name = "repeat-infection"

    def go_to(self, public: Public) -> str | None:
        return Infection.name if _new(public.sheets, RELEASED, ACTIVE) else None


def _is_harvested(sheet: Sheet, quarter: Quarter) -> bool:
    return not quarter.plants.left(sheet) and (quarter.tank is None or quarter.tank in TANKS.on(sheet))


class Virus(Adventure):
    title = gettext_noop("The Virus")
    option_label = gettext_noop("6, The Virus")
    spaces = SPACES
    questions = {
        "x": write_x(SPACES, PLANNING),
        "grey": ChooseTarget(
            gettext_noop("Choose the home of your grey virus: infect one of the lit spaces."),
            SPACES,
            lambda draft: GREY_SPACES,
            place_grey,
        ),
        "infect": ChooseTarget(
            gettext_noop("The viruses spread. Choose the spaces that you lose."),
            SPACES,
            spaces_to_infect,
            infect,
        ),
        "close": ChooseTarget(gettext_noop("Close a walkway."), WALKWAY_NAMES, open_walkways, close_walkway),
        "energy": ChooseTarget(
            gettext_noop("Tank bonus: circle an energy in any lit quarter."),
            QUARTER_NAMES,
            quarters_to_charge,
            circle_energy,
        ),
        "plant": Collect(gettext_noop("This plant releases the green virus. Circle it anyway?"), PLANTS),
        "tank": Collect(gettext_noop("This tank releases the blue virus. Circle it anyway?"), WATER),
        "effect": ResolveEffect(),
    }
    missions = {
        "A1": Mission(
            gettext_noop("Evacuate 2 quarters"),
            8,
            3,
            2,
            lambda sheet: sum(not quarter.empty(sheet) for quarter in QUARTERS),
        ),
        "A2": Mission(
            gettext_noop("Evacuate a whole floor"), 8, 3, 1, lambda sheet: sum(map(sheet.full, ZONES))
        ),
        "B1": Mission(gettext_noop("Quarantine 3 quarters"), 11, 4, 3, lambda sheet: len(quarantined(sheet))),
        "B2": Mission(
            gettext_noop("Quarantine 2a and 4b"),
            12,
            5,
            2,
            lambda sheet: len({PLANTS.virus, WATER.virus} & {*quarantined(sheet)}),
        ),
        "C1": Mission(
            gettext_noop("Circle all the energy of 2 floors"),
            10,
            4,
            2,
            lambda sheet: sum(not any(each.energy.left(sheet) for each in floor) for floor in FLOORS),
        ),
        "C2": Mission(
            gettext_noop("Circle all the plants and tanks of 2 floors"),
            10,
            4,
            2,
            lambda sheet: sum(all(_is_harvested(sheet, each) for each in floor) for floor in FLOORS),
        ),
    }
    rewards = ()
    wild_tracks = (ASTRONAUTS, PLANNING)
    effect_letters = LETTERS
    astra_points = (5, 4)

    def steps(self, common: Sequence[Step]) -> Sequence[Step]:
        after = {"new-round": PlaceGrey(), "write": Infection(), "claim": RepeatInfection()}
        return [each for step in common for each in (step, after.get(step.name)) if each]

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ZONES

    def why_not(self, public: Public, draft: Draft, move: Move) -> str:
        verb, _space, name = move.partition(" ")
        if verb != draft.verb:
            return ""
        if verb in ("grey", "infect") and name in SPACES:
            return why_not_infect(draft, SPACES.index(name))
        if verb == "close" and name in WALKWAY_NAMES:
            return why_not_close(draft, WALKWAY_NAMES.index(name))
        if verb == "energy" and name in QUARTER_NAMES:
            return why_not_charge(draft, QUARTER_NAMES.index(name))
        return ""

    def act(self, draft: Draft, action: Action) -> None:
        quarter = quarter_of(draft.space)
        match action:
            case Action.ROBOT:
                draft.ask("close", optional=True)
            case Action.ENERGY:
                circle_energy(draft, quarter.number)
            case Action.PLANT if quarter.plants.left(draft.sheet):
                _offer(draft, PLANTS, "plant")
            case Action.WATER if draft.space == quarter.tank:
                _offer(draft, WATER, "tank")
            case Action.ASTRONAUT | Action.PLANNING:
                astronaut_or_planning(draft, action, ASTRONAUTS)

    def update(self, draft: Draft) -> None:
        if draft.verb not in ("", "give"):  # An evacuation waits for the action and its bonus.
            return
        sheet, evacuated = draft.sheet, EVACUATED.on(draft.sheet)
        for quarter in QUARTERS:
            if quarter.number not in evacuated and not quarter.empty(sheet):
                EVACUATED.add(sheet, quarter.number)
                draft.note("evacuate", quarter=quarter.name, count=quarter.score(sheet))

    def after_error(self, draft: Draft) -> None:
        if draft.sheet.errors > 1:
            ERRORS_DUE.mark(draft.sheet)

    def pay_mission(self, draft: Draft, amount: int) -> None:
        for key in draft.sheet.missions:  # The viruses of earlier claims are loose already.
            _release(draft, MISSION_VIRUSES[key[0]])

    def is_free_claim(self, sheet: Sheet, key: str) -> bool:
        return MISSION_VIRUSES[key[0]] in ACTIVE.on(sheet)

    def gains(self, sheet: Sheet) -> dict[str, int]:
        return {
            gettext_noop("Plants"): PLANTS.value(PLANTS.track.count(sheet)),
            gettext_noop("Water tanks"): WATER.value(WATER.track.count(sheet)),
            gettext_noop("Quarters"): sum(quarter.score(sheet) for quarter in QUARTERS),
            gettext_noop("Infected spaces"): -sheet.spaces.count(INFECTED),
        }

    def earned_solo_bonuses(self, sides: Sequence[Sheet]) -> int:
        return sum(len(RELEASED.on(side)) + len(SOUNDED.on(side)) for side in sides)

    def effect_verbs(self, sheet: Sheet) -> Sequence[str]:
        return ["effect"]


def why_not_infect(draft: Draft, space: int) -> str:
    if draft.verb == "grey":
        return _("The grey virus starts in quarter 1a, 2b, 4a or 5b.")
    if draft.sheet.spaces[space] is not None:
        return _("Space %(space)s is filled already.") % {"space": SPACES[space]}
    return _("Quarter %(quarter)s has no space to lose now.") % {"quarter": quarter_of(space).name}


def why_not_close(draft: Draft, walkway: int) -> str:
    return _("That walkway is closed already.")


def why_not_charge(draft: Draft, number: int) -> str:
    places = {"quarter": QUARTER_NAMES[number]}
    if number in EVACUATED.on(draft.sheet):
        return _("Quarter %(quarter)s is evacuated, so its score is final.") % places
    return _("Quarter %(quarter)s has all its energy.") % places
