"""The regions of the Virus's sheet: a map of quarters, which shows where the next propagation strikes."""

from collections import Counter
from collections.abc import Sequence

from games.core.board import Context
from games.core.regions import Region
from games.titles.moon.board.sheet_view import SheetView
from games.titles.moon.board.sheets.design import Design
from games.titles.moon.rules.adventures.virus.sheet import (
    ACTIVE,
    ALARM_NAMES,
    ASTRONAUTS,
    CLOSED,
    EVACUATED,
    GREY,
    HARVESTS,
    LOSSES,
    PLANNING,
    QUARTERS,
    SOUNDED,
    SPENT,
    TANKS,
    WALKWAY_NAMES,
    Harvest,
    Quarter,
    exits,
    loose_viruses,
    strikes,
)

# The map is 314 by 350, and the same when turned half round. So these are the walkways of its upper half,
# each with its opposite and its line. virus.css places the quarters and the gates in the same units.
_LINES = {
    ("1a-1b", "5a-5b"): "M80 29h30",
    ("1a-3a", "3c-5b"): "M29 50v48l-8 8v50",
    ("1a-4a", "2b-5b"): "M14 50v42l-9 9v125",
    ("1b-2a", "4b-5a"): "M135 50v30",
    ("1b-3a", "3c-5a"): "M108 50v12L94 76v64L81 153",
    ("1b-3b", "3b-5a"): "M121 50v13l-9 9v68l13 13",
    ("2a-2b", "4a-4b"): "M205 102h30",
    ("2a-3b", "3b-4b"): "M188 125v30",
    ("2a-3c", "3a-4b"): "M202 125l26 26",
    ("2b-3c", "3a-4a"): "M291 125v30",
    ("3a-3b", "3b-3c"): "M90 175h30",
}
# For each walkway: the name of the one in the upper half that it is drawn as, and that one's line.
WALKWAY_LINES = {name: (names[0], line) for names, line in _LINES.items() for name in names}


def parts(design: Design, view: SheetView) -> Context:
    sheet = view.sheet
    viruses, due = loose_viruses(sheet), LOSSES.on(sheet)
    coming = [] if due else strikes(sheet, viruses, 1)
    losses = Counter(due or [quarter for quarter, _walkway in coming])
    taken = {walkway for _quarter, walkway in coming}
    return {
        "quarters": [
            _quarter(design, view, each, losses[each.number], is_due=bool(due)) for each in QUARTERS
        ],
        "gates": [
            design.region(
                "gate",
                number,
                name=name,
                look="taken" if number in taken else view.look(CLOSED, number),
                is_offered=f"close {name}" in view.legal,
            )
            for number, name in enumerate(WALKWAY_NAMES)
        ],
        "harvests": [_harvest(design, view, number, each) for number, each in enumerate(HARVESTS)],
        "wilds": design.region("wilds", counts=[view.count(ASTRONAUTS), view.count(PLANNING)]),
        "forecast": design.region("forecast", count=losses.total(), is_due=bool(due)),
        "errors": design.errors(view),
    }


def _quarter(design: Design, view: SheetView, quarter: Quarter, losses: int, *, is_due: bool) -> list[Region]:
    sheet, number, tank = view.sheet, quarter.number, ""
    if quarter.tank is not None:
        tank = view.look(TANKS, quarter.tank, lost=sheet.spaces[quarter.tank] is not None)
    status = design.region(
        "status",
        number,
        number=number,
        virus=_virus_look(view, quarter),
        losses=losses,
        is_due=is_due and losses > 0,
        score=quarter.score(sheet) if number in EVACUATED.on(sheet) else None,
        is_quarantined=not exits(CLOSED.on(sheet))[number],
        is_offered=f"energy {quarter.name}" in view.legal,
    )
    return [
        status,
        *(
            design.region("site", space, space=view.spaces[space], tank=tank if space == quarter.tank else "")
            for space in quarter.spaces
        ),
        design.region("charge", number, count=view.count(quarter.energy)),
        design.region("beds", number, count=view.count(quarter.plants), size=quarter.plants.size),
    ]


def _harvest(design: Design, view: SheetView, number: int, harvest: Harvest) -> Region:
    gone = {*SPENT.on(view.sheet), *SOUNDED.on(view.sheet)}
    symbols: Sequence[tuple[int, str, bool]] = [
        (
            harvest.virus_at,
            QUARTERS[harvest.virus].virus,
            harvest.virus in loose_viruses(view.sheet),
        ),
        *((count, ALARM_NAMES[alarm], alarm in gone) for count, alarm in harvest.alarms.items()),
    ]
    return design.region(
        "harvest",
        number,
        number=number,
        count=view.count(harvest.track),
        symbols={count: (name, is_gone, f"effect {name}" in view.legal) for count, name, is_gone in symbols},
    )


def _virus_look(view: SheetView, quarter: Quarter) -> str:
    """Empty if no virus is or can be at home here."""
    viruses = loose_viruses(view.sheet)
    if quarter.number in viruses:
        return "active" if quarter.number in ACTIVE.on(view.before) else "active fresh"
    return "inactive" if quarter.virus and not (quarter.virus == GREY and viruses) else ""
