"""How viruses become active and spread.

A player *releases* a virus or *sounds* an alarm in secret. The next infection step makes it *active* or
*spent* for everyone, and counts the propagations.
"""

from collections.abc import Iterable, Sequence

from games.core.engine import Chance, Event, Move, SeatNumber
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.moon.rules.adventures.virus.sheet import (
    ACTIVE,
    ALARM_NAMES,
    ERRORS_DUE,
    HARVESTS,
    HOMES,
    INFECTED,
    LOSSES,
    MISSION_VIRUSES,
    QUARTERS,
    RELEASED,
    SOUNDED,
    SPACES,
    SPENT,
    loose_viruses,
    quarter_of,
    strikes,
)
from games.titles.moon.rules.marks import Circles
from games.titles.moon.rules.state import Draft, Public, Sheet, State
from games.titles.moon.rules.step import PlayerStep, Question, Step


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


def why_not_infect(draft: Draft, space: int) -> str:
    if draft.verb == "grey":
        return _("The grey virus starts in quarter 1a, 2b, 4a or 5b.")
    if draft.sheet.spaces[space] is not None:
        return _("Space %(space)s is filled already.") % {"space": SPACES[space]}
    return _("Quarter %(quarter)s has no space to lose now.") % {"quarter": quarter_of(space).name}


def place_grey(draft: Draft, space: int) -> None:
    draft.sheet.spaces[space] = INFECTED
    ACTIVE.add(draft.sheet, quarter_of(space).number)
    draft.note("grey", space=SPACES[space])


def release(draft: Draft, virus: int) -> None:
    if virus not in loose_viruses(draft.sheet):
        RELEASED.add(draft.sheet, virus)
        draft.note("release", virus=QUARTERS[virus].virus)


def _new(sheets: Iterable[Sheet], own: Circles, common: Circles) -> list[int]:
    """The viruses just released, or the alarms just sounded."""
    return sorted({number for sheet in sheets for number in own.on(sheet) if number not in common.on(sheet)})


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
