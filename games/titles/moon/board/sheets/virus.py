"""The Virus: a map of eleven quarters and their walkways, which shows where the next propagation strikes."""

from collections import Counter
from collections.abc import Sequence

from games.core.board import Context, Lesson, Taps
from games.core.engine import Event, Move
from games.core.regions import Region
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, listed, ngettext
from games.titles.moon.board.sheet_view import SheetView
from games.titles.moon.board.sheets.design import Design, Targets
from games.titles.moon.rules import steps
from games.titles.moon.rules.adventures import ADVENTURES, virus
from games.titles.moon.rules.adventures.virus import (
    ACTIVE,
    CLOSED,
    LOSSES,
    QUARTER_NAMES,
    QUARTERS,
    SPACES,
    WALKWAY_NAMES,
    Harvest,
    Quarter,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Draft, Note, Public

# Each fits after "activates" and "releases", and after a colon.
VIRUS_NAMES = {
    "grey": gettext_noop("the grey virus"),
    "red": gettext_noop("the red virus"),
    "green": gettext_noop("the green virus"),
    "purple": gettext_noop("the purple virus"),
    "blue": gettext_noop("the blue virus"),
    "yellow": gettext_noop("the yellow virus"),
}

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
_THUMBNAIL_LEFTS = (0, 7, 8, 15, 0, 7, 15, 0, 7, 8, 15)


def _ends(walkway: str) -> dict[str, str]:
    return dict(zip(("start", "end"), walkway.split("-"), strict=True))


def _infect_label(space: int) -> str:
    return _("Infect space %(space)s") % {"space": SPACES[space]}


def _alarm_clause(name: str) -> str:
    track, count = name.split("-")
    if track == virus.PLANTS.track.name:
        return _("gives up the alarm at plant %(count)s") % {"count": count}
    return _("gives up the alarm at tank %(count)s") % {"count": count}


class VirusDesign(Design):
    name = "virus"
    goal = gettext_noop(
        "Numbers rise from left to right along each floor. Fill the quarters before the viruses do."
    )
    actions = {
        Action.ROBOT: gettext_noop("Close any walkway. No virus can pass it."),
        Action.ENERGY: gettext_noop("Raise the multiplier of the quarter where you write, up to ×3."),
        Action.PLANT: gettext_noop("Circle a plant of the quarter where you write."),
        Action.WATER: gettext_noop("Write on a space with a tank to circle that tank."),
        Action.ASTRONAUT: gettext_noop("Change the number by up to 2. Every second astronaut gives a wild."),
        Action.PLANNING: gettext_noop("Also write an X anywhere. Every second one gives a wild."),
    }
    targets = {
        "grey": Targets("space", _infect_label, virus.why_not_infect),
        "infect": Targets("space", _infect_label, virus.why_not_infect),
        "close": Targets(
            "walkway",
            lambda walkway: (
                _("Close the walkway between %(start)s and %(end)s") % _ends(WALKWAY_NAMES[walkway])
            ),
            virus.why_not_close,
        ),
        "energy": Targets(
            "quarter",
            lambda number: _("Circle an energy in quarter %(quarter)s") % {"quarter": QUARTER_NAMES[number]},
            virus.why_not_charge,
        ),
    }
    inside = {f"space-{name}": f"quarter-{name[:2]}" for name in SPACES}
    thumbnail = [
        (left + place, 4 * int(quarter.name[0]) - 4 + 2 * (place % 2))
        for quarter, left in zip(QUARTERS, _THUMBNAIL_LEFTS, strict=True)
        for place in range(virus.QUARTER_SIZE)
    ]
    lessons = (
        Lesson(
            "virus-floors",
            gettext_noop("Reading a floor"),
            gettext_noop(
                "A floor runs through all its quarters. On a small screen their spaces zigzag: "
                "follow the arrowheads from left to right."
            ),
        ),
        Lesson(
            "virus-quarters",
            gettext_noop("Quarters"),
            gettext_noop(
                "Each quarter scores its numbers and Xs times its energy. "
                "Once it is full it is evacuated, and its score is final."
            ),
        ),
        Lesson(
            "virus-spread",
            gettext_noop("How a virus spreads"),
            gettext_noop(
                "In a propagation, each active virus infects a space of its home. If that is full, it "
                "infects one behind every open walkway. Red badges show what the next one would take."
            ),
        ),
    )
    lessons_by_verb = {
        "close": Lesson(
            "virus-close",
            gettext_noop("Shut a virus in"),
            gettext_noop(
                "Close the walkways of a virus's home before it is full, and the virus stays there."
            ),
        ),
        "infect": Lesson(
            "virus-infect",
            gettext_noop("Lose what you can spare"),
            gettext_noop(
                "An infected space costs 1 point and takes no number. "
                "Pick one that few numbers fit, and keep your tanks."
            ),
        ),
        "effect": Lesson(
            "virus-effect",
            gettext_noop("ASTRA's effect cards"),
            gettext_noop(
                "What ASTRA takes earns you no solo bonus. Give up the symbol that you would reach last."
            ),
        ),
    }

    def clause(self, note: Note) -> str:
        places = {**note, "virus": _(VIRUS_NAMES[note["virus"]])} if "virus" in note else note
        match note["kind"]:
            case "grey":
                return _("starts the grey virus in space %(space)s") % note
            case "close":
                return _("closes the walkway between %(start)s and %(end)s") % _ends(note["walkway"])
            case "energy":
                return _("raises quarter %(quarter)s to ×%(count)d") % note
            case "plant":
                return _("circles plant %(count)d") % note
            case "tank":
                return _("circles tank %(count)d") % note
            case "release":
                return _("releases %(virus)s") % places
            case "activate":
                return _("activates %(virus)s") % places
            case "sound":
                return _("sounds an alarm")
            case "spend":
                return _alarm_clause(note["alarm"])
            case "propagation":
                return _("suffers a propagation")
            case "infect":
                spaces = note["spaces"]
                words = ngettext("loses space %(spaces)s", "loses spaces %(spaces)s", len(spaces))
                return words % {"spaces": listed(spaces)}
            case "evacuate":
                pay = self.mission_pay(note["count"])
                return _("evacuates %(quarter)s for %(pay)s") % {"quarter": note["quarter"], "pay": pay}
        return ""

    def reward_name(self, key: str) -> str:
        raise KeyError(key)  # This sheet has no first-come rewards.

    def describe(self, event: Event, name: str) -> str:
        if event.kind == "virus":
            return _("Now active for everyone: %(virus)s.") % {"virus": _(VIRUS_NAMES[event.facts["virus"]])}
        if event.kind == "propagations":
            count = event.facts["count"]
            return ngettext(
                "%(name)s suffers %(count)d propagation.", "%(name)s suffers %(count)d propagations.", count
            ) % {"name": name, "count": count}
        return ""

    def prompt(self, public: Public, draft: Draft) -> str:
        if draft.verb == "infect":
            count = len(LOSSES.on(draft.sheet))
            return ngettext(
                "The viruses spread. Choose %(count)d space to lose.",
                "The viruses spread. Choose %(count)d spaces to lose.",
                count,
            ) % {"count": count}
        if public.phase != "claim":
            return ""
        adventure, sheet = ADVENTURES[public.adventure], draft.sheet
        letters = [
            key[0]
            for key in public.missions
            if key not in sheet.missions
            and adventure.missions[key].is_met(sheet)
            and not adventure.is_free_claim(sheet, key)
        ]
        if not letters:
            return ""
        name = _(VIRUS_NAMES[QUARTERS[virus.MISSION_VIRUSES[letters[0]]].virus])
        if steps.is_last_claim(public, draft):
            words = _("Last round: claiming %(mission)s releases %(virus)s. Unclaimed, it pays nothing.")
        else:
            words = _("Claiming %(mission)s releases %(virus)s. Claim it now, or leave it for later.")
        return words % {"mission": letters[0], "virus": name}

    def taps(self, public: Public, draft: Draft, move: Move) -> Taps | None:
        return Taps() if move in ("plant", "tank") else None

    def label(self, public: Public, draft: Draft, move: Move) -> str:
        match move.replace("-", " ").split():
            case ["plant" | "tank"]:
                return _("Circle it")
            case ["effect", colour]:
                return _("Activate %(virus)s") % {"virus": _(VIRUS_NAMES[colour])}
            case ["effect", "plants", count]:
                return _("Give up the alarm at plant %(count)s") % {"count": count}
            case ["effect", "tanks", count]:
                return _("Give up the alarm at tank %(count)s") % {"count": count}
        return ""

    def hand(self, public: Public) -> Region | None:
        if public.phase not in (virus.PlaceGrey.name, virus.Infection.name):
            return None
        return self.region("hand", is_setup=public.phase == virus.PlaceGrey.name)

    def parts(self, view: SheetView) -> Context:
        sheet = view.sheet
        viruses, due = virus.loose_viruses(sheet), LOSSES.on(sheet)
        strikes = [] if due else virus.strikes(sheet, viruses, 1)
        losses = Counter(due or [quarter for quarter, _walkway in strikes])
        taken = {walkway for _quarter, walkway in strikes}
        return {
            "quarters": [
                self._quarter(view, each, losses[each.number], is_due=bool(due)) for each in QUARTERS
            ],
            "gates": [
                self.region(
                    "gate",
                    number,
                    name=name,
                    look="taken" if number in taken else view.look(CLOSED, number),
                    is_offered=f"close {name}" in view.legal,
                )
                for number, name in enumerate(WALKWAY_NAMES)
            ],
            "harvests": [self._harvest(view, number, each) for number, each in enumerate(virus.HARVESTS)],
            "wilds": self.region("wilds", counts=[view.count(virus.ASTRONAUTS), view.count(virus.PLANNING)]),
            "forecast": self.region("forecast", count=losses.total(), is_due=bool(due)),
            "errors": self.errors(view),
        }

    def _quarter(self, view: SheetView, quarter: Quarter, losses: int, *, is_due: bool) -> list[Region]:
        sheet, number, tank = view.sheet, quarter.number, ""
        if quarter.tank is not None:
            tank = view.look(virus.TANKS, quarter.tank, lost=sheet.spaces[quarter.tank] is not None)
        status = self.region(
            "status",
            number,
            number=number,
            virus=_virus_look(view, quarter),
            losses=losses,
            is_due=is_due and losses > 0,
            score=quarter.score(sheet) if number in virus.EVACUATED.on(sheet) else None,
            is_quarantined=not virus.exits(CLOSED.on(sheet))[number],
            is_offered=f"energy {quarter.name}" in view.legal,
        )
        return [
            status,
            *(
                self.region(
                    "site", space, space=view.spaces[space], tank=tank if space == quarter.tank else ""
                )
                for space in quarter.spaces
            ),
            self.region("charge", number, count=view.count(quarter.energy)),
            self.region("beds", number, count=view.count(quarter.plants), size=quarter.plants.size),
        ]

    def _harvest(self, view: SheetView, number: int, harvest: Harvest) -> Region:
        gone = {*virus.SPENT.on(view.sheet), *virus.SOUNDED.on(view.sheet)}
        symbols: Sequence[tuple[int, str, bool]] = [
            (
                harvest.virus_at,
                QUARTERS[harvest.virus].virus,
                harvest.virus in virus.loose_viruses(view.sheet),
            ),
            *((count, virus.ALARM_NAMES[alarm], alarm in gone) for count, alarm in harvest.alarms.items()),
        ]
        return self.region(
            "harvest",
            number,
            number=number,
            count=view.count(harvest.track),
            symbols={
                count: (name, is_gone, f"effect {name}" in view.legal) for count, name, is_gone in symbols
            },
        )


def _virus_look(view: SheetView, quarter: Quarter) -> str:
    """Empty if no virus is or can be at home here."""
    viruses = virus.loose_viruses(view.sheet)
    if quarter.number in viruses:
        return "active" if quarter.number in ACTIVE.on(view.before) else "active fresh"
    return "inactive" if quarter.virus and not (quarter.virus == virus.GREY and viruses) else ""
