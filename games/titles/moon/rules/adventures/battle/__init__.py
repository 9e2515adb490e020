"""Adventure 8, The Battle: neighbours contest the planets of two shared sheets."""

from collections.abc import Sequence

from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.moon.rules import deal
from games.titles.moon.rules.adventure import Adventure, Mission
from games.titles.moon.rules.adventures.battle import astra, turn
from games.titles.moon.rules.adventures.battle.sheet import (
    ASTEROIDS,
    CONTROLLED,
    PLANET_NAMES,
    PLANETS,
    PLANNING,
    PLANTS,
    SPACES,
    VALUES,
    WATER,
    Ring,
    controlled,
    stored_astronauts,
)
from games.titles.moon.rules.components import LETTERS
from games.titles.moon.rules.state import Draft, Public, Sheet
from games.titles.moon.rules.step import Step, with_steps
from games.titles.moon.rules.zones import NO_NUMBER, Zone

SOLO_BONUS_BOXES = 6


class Battle(Adventure):
    title = gettext_noop("The Battle")
    option_label = gettext_noop("8, The Battle")
    spaces = SPACES
    seating = Ring()
    error_boxes = 2
    questions = {**turn.QUESTIONS, **astra.QUESTIONS}
    missions = {
        "A1": Mission(
            gettext_noop("Control 4 planets of one sheet"), 12, 5, 4, lambda sheet: len(CONTROLLED.on(sheet))
        ),
        "A2": Mission(
            gettext_noop("Control a green, a blue and a grey planet of one sheet"),
            9,
            4,
            3,
            lambda sheet: len({planet.value.name for planet in controlled(sheet)}),
        ),
        "B1": Mission(gettext_noop("Take 7 asteroids of one sheet"), 9, 5, 7, ASTEROIDS.count),
        "B2": Mission(
            gettext_noop("Raise all three planet values twice on one sheet"),
            11,
            6,
            6,
            lambda sheet: sum(min(track.count(sheet), 2) for track in VALUES),
        ),
        "C1": Mission(
            gettext_noop("Gain 6 plants and 4 water on one sheet"),
            10,
            4,
            10,
            lambda sheet: min(PLANTS.count(sheet), 6) + min(WATER.count(sheet), 4),
        ),
        "C2": Mission(
            gettext_noop("Take a spot on 4 moons of one sheet"),
            10,
            6,
            4,
            lambda sheet: sum(planet.moon.count(sheet) > 0 for planet in PLANETS),
        ),
    }
    rewards = ()
    effect_letters = LETTERS
    astra_points = (20, 3)
    solo_rounds = len(SPACES)  # By then the first sheet has had 17 rounds of two insignia, less one error.

    def steps(self, common: Sequence[Step]) -> Sequence[Step]:
        return with_steps(common, after={"effect": astra.AstraTurn()})

    def zones(self, sheet: Sheet) -> Sequence[Zone]:
        return ()

    def windows(self, sheet: Sheet) -> list[range]:
        allowed, reach = [NO_NUMBER] * len(SPACES), turn.SHIFT * stored_astronauts(sheet)
        for planet in PLANETS:
            if (space := planet.next_space(sheet)) is not None:
                allowed[space] = range(planet.numbers.start - reach, planet.numbers.stop + reach)
        return allowed

    def why_not(self, public: Public, draft: Draft, move: Move) -> str:
        match draft.verb, move.split():
            case "write", ["land", _number, _action, name, *_leaving] if name in PLANET_NAMES:
                planet = PLANETS[PLANET_NAMES.index(name)]
                for pair in deal.pairs(public):
                    if turn.land_move(pair, planet) == move:
                        return turn.why_not_land(draft.sheet, pair, planet)
                return _("That pair is not on offer this round.")
            case "write", ["write", *_rest]:
                return _("That is not possible now. %(prompt)s") % {"prompt": _(turn.Land.prompt)}
            case "moon" | "plan", [verb, name] if verb == draft.verb and name in PLANET_NAMES:
                return turn.why_not_moon(draft.sheet, PLANETS[PLANET_NAMES.index(name)])
        return ""

    def gains(self, sheet: Sheet) -> dict[str, int]:
        """The end of the game decides the open planets as they stand, so they count all along."""
        closed = leading = 0
        for planet in PLANETS:
            if planet.holders(sheet)[0]:
                if planet.is_closed(sheet):
                    closed += planet.value.value(sheet)
                else:
                    leading += planet.value.value(sheet)
        return {
            gettext_noop("Plants"): PLANTS.value(sheet),
            gettext_noop("Water"): WATER.value(sheet),
            gettext_noop("Closed planets"): closed,
            gettext_noop("Open planets"): leading,
            gettext_noop("Planning"): -PLANNING.value(sheet),
        }

    def cards_to_draw(self, public: Public) -> int:
        return 1 if astra.is_to_play(public) else 3

    def effect_verbs(self, sheet: Sheet) -> Sequence[str]:
        return ["astra-moons"]

    def earned_solo_bonuses(self, sides: Sequence[Sheet]) -> int:
        return min(sum(len(CONTROLLED.on(side)) for side in sides) // 2, SOLO_BONUS_BOXES)
