"""A player's actions, and the bonuses of the plant and tank tracks."""

from dataclasses import dataclass

from games.core.engine import Move
from games.core.wording import gettext as _
from games.titles.moon.rules.adventures.virus.infection import (
    release,
)
from games.titles.moon.rules.adventures.virus.sheet import (
    ACTIVE,
    CLOSED,
    EVACUATED,
    PLANTS,
    QUARTER_NAMES,
    QUARTERS,
    SOUNDED,
    SPENT,
    TANKS,
    WALKWAY_NAMES,
    Harvest,
    quarter_of,
)
from games.titles.moon.rules.state import Draft, Public
from games.titles.moon.rules.step import Question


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
        release(draft, harvest.virus)
    elif count in harvest.alarms and harvest.alarms[count] not in SPENT.on(sheet):
        SOUNDED.add(sheet, harvest.alarms[count])
        draft.note("sound")


def offer(draft: Draft, harvest: Harvest, verb: str) -> None:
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


def why_not_close(draft: Draft, walkway: int) -> str:
    return _("That walkway is closed already.")


def why_not_charge(draft: Draft, number: int) -> str:
    places = {"quarter": QUARTER_NAMES[number]}
    if number in EVACUATED.on(draft.sheet):
        return _("Quarter %(quarter)s is evacuated, so its score is final.") % places
    return _("Quarter %(quarter)s has all its energy.") % places
