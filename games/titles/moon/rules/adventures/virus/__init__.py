"""Adventure 6, The Virus: five floors of quarters, to be filled before the viruses spread through them."""

from collections.abc import Sequence

from games.core.engine import Move
from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import (
    Adventure,
    ChooseTarget,
    Mission,
    astronaut_or_planning,
    write_x,
)
from games.titles.moon.rules.adventures.virus.infection import (
    Infection,
    PlaceGrey,
    RepeatInfection,
    ResolveEffect,
    infect,
    place_grey,
    release,
    spaces_to_infect,
    why_not_infect,
)
from games.titles.moon.rules.adventures.virus.sheet import (
    ACTIVE,
    ASTRONAUTS,
    ERRORS_DUE,
    EVACUATED,
    FLOORS,
    GREY_SPACES,
    INFECTED,
    MISSION_VIRUSES,
    PLANNING,
    PLANTS,
    QUARTER_NAMES,
    QUARTERS,
    RELEASED,
    SOUNDED,
    SPACES,
    TANKS,
    WALKWAY_NAMES,
    WATER,
    ZONES,
    Quarter,
    quarantined,
    quarter_of,
)
from games.titles.moon.rules.adventures.virus.turn import (
    Collect,
    circle_energy,
    close_walkway,
    offer,
    open_walkways,
    quarters_to_charge,
    why_not_charge,
    why_not_close,
)
from games.titles.moon.rules.components import LETTERS, Action
from games.titles.moon.rules.state import Draft, Public, Sheet
from games.titles.moon.rules.step import Step, with_steps
from games.titles.moon.rules.zones import Zone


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
        return with_steps(
            common, after={"new-round": PlaceGrey(), "write": Infection(), "claim": RepeatInfection()}
        )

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
                offer(draft, PLANTS, "plant")
            case Action.WATER if draft.space == quarter.tank:
                offer(draft, WATER, "tank")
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
            release(draft, MISSION_VIRUSES[key[0]])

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
