"""A player's turn: an insignia on a planet, that space's bonus, the planet's control, and then the action.

land 8 plant 4     land 8 plant 4 leaving 3 (solo)     error
energy green       moon 4 (a bonus)                    plan 4 (the action, for a planning mark)
"""

from collections.abc import Iterator
from functools import lru_cache

from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, ngettext
from games.titles.moon.rules import deal
from games.titles.moon.rules.adventure import Adventure, ChooseTarget, raise_value
from games.titles.moon.rules.adventures.battle.sheet import (
    ASTEROIDS,
    ASTRONAUTS,
    ASTRONAUTS_SPENT,
    BELT,
    CONTROLLED,
    HARVESTS,
    OWN,
    PLANET_AT,
    PLANET_NAMES,
    PLANETS,
    PLANNING,
    RIVAL_CONTROLLED,
    SPACES,
    VALUES,
    Planet,
    free,
    stored_astronauts,
)
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Draft, Pair, Public, Sheet
from games.titles.moon.rules.step import Question

SHIFT = Adventure.shift


def price(pair: Pair, planet: Planet) -> int:
    """The stored astronauts that it takes to reach the planet. The pair's own astronaut is free."""
    distance = max(planet.numbers[0] - pair.number, pair.number - planet.numbers[-1], 0)
    return max(-(-distance // SHIFT) - (pair.action is Action.ASTRONAUT), 0)


def landings(public: Public, sheet: Sheet) -> Iterator[tuple[Pair, Planet]]:
    stored, planets = stored_astronauts(sheet), [each for each in PLANETS if not each.is_closed(sheet)]
    for pair in dict.fromkeys(deal.pairs(public)):
        yield from ((pair, planet) for planet in planets if price(pair, planet) <= stored)


def land_move(pair: Pair, planet: Planet) -> Move:
    return pair.move("land", planet.name)


@lru_cache(maxsize=4096)
def read_land_move(move: Move) -> tuple[Pair, Planet]:
    pair, name = Pair.read(move)
    return pair, PLANETS[PLANET_NAMES.index(name)]


def why_closed(planet: Planet) -> str:
    return _("Planet %(planet)s is closed: it takes no more insignia.") % {"planet": planet.name}


def why_not_land(sheet: Sheet, pair: Pair, planet: Planet) -> str:
    if planet.is_closed(sheet):
        return why_closed(planet)
    needed = price(pair, planet)
    return ngettext(
        "Planet %(planet)s takes %(low)d to %(high)d. You need %(count)d stored astronaut, and have %(stored)d on this sheet.",  # noqa: E501
        "Planet %(planet)s takes %(low)d to %(high)d. You need %(count)d stored astronauts, and have %(stored)d on this sheet.",  # noqa: E501
        needed,
    ) % {
        "planet": planet.name,
        "low": planet.numbers[0],
        "high": planet.numbers[-1],
        "count": needed,
        "stored": stored_astronauts(sheet),
    }


def why_not_moon(sheet: Sheet, planet: Planet) -> str:
    if planet.is_closed(sheet):
        return why_closed(planet)
    return _("The moon of planet %(planet)s is full.") % {"planet": planet.name}


# What a player and ASTRA do alike


def draw_insignia(draft: Draft, planet: Planet, number: int, action: Action) -> None:
    space = planet.next_space(draft.sheet)
    assert space is not None
    draft.space, draft.sheet.spaces[space] = space, OWN
    draft.note("write", number=number, action=action.value, space=SPACES[space], planet=planet.name)


def decide_control(draft: Draft, planet: Planet) -> None:
    if planet.next_space(draft.sheet) is None:
        own, rival = planet.holders(draft.sheet)
        for circles, holds in ((CONTROLLED, own), (RIVAL_CONTROLLED, rival)):
            if holds:
                circles.add(draft.sheet, planet.index)
        draft.note("control", planet=planet.name, result="tie" if own and rival else "won" if own else "lost")


def take_stock(draft: Draft, planet: Planet, action: Action) -> bool:
    if taken := free(planet.stock[action], draft.sheet) > 0:
        planet.stock[action].mark(draft.sheet)
        draft.note("stock", thing=action.value)
    return taken


def take_asteroid(draft: Draft) -> tuple[Action, ...]:
    """Returns its bonuses."""
    if not free(ASTEROIDS, draft.sheet):
        return ()
    ASTEROIDS.mark(draft.sheet)
    draft.note("asteroid")
    return BELT[ASTEROIDS.count(draft.sheet) - 1]


def take_moon_spot(draft: Draft, index: int) -> None:
    PLANETS[index].moon.mark(draft.sheet)
    draft.note("moon", planet=PLANET_NAMES[index])


def open_moons(draft: Draft) -> list[int]:
    return [planet.index for planet in PLANETS if planet.has_moon_spot(draft.sheet)]


# What only a player does


def take_bonus(draft: Draft, bonus: Action) -> None:
    match bonus:
        case Action.ROBOT:
            for each in take_asteroid(draft):
                take_bonus(draft, each)
        case Action.ENERGY:
            draft.ask("energy")
        case Action.PLANNING:
            draft.ask("moon")
        case _ if HARVESTS[bonus].mark(draft.sheet):
            draft.note("bonus", thing=bonus.value)


def use_action(draft: Draft, planet: Planet, action: Action) -> None:
    match action:
        case Action.ROBOT:
            take_bonus(draft, action)
        case Action.ENERGY:
            draft.ask("energy", optional=True)
        case Action.PLANNING:
            draft.ask("plan", optional=True)
        case Action.ASTRONAUT:
            if ASTRONAUTS.mark(draft.sheet):
                draft.note("store")
        case _ if take_stock(draft, planet, action):
            HARVESTS[action].mark(draft.sheet)


def plan(draft: Draft, index: int) -> None:
    take_moon_spot(draft, index)
    if PLANNING.mark(draft.sheet):
        draft.note("penalty", count=PLANNING.value(draft.sheet))


class Land(Question):
    prompt = gettext_noop("Pick a pair, then a planet for your insignia.")

    def is_always_asked(self, public: Public) -> bool:
        return True  # As writing a number is.

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        found = [*landings(public, draft.sheet)]
        moves = [land_move(*each) for each in found]
        # Nobody has to spend a stored astronaut, even to avoid an error.
        return [*moves, "error"] if all(price(*each) for each in found) else moves

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        if move == "error":
            draft.sheet.errors += 1
            draft.note("error")
            return
        pair, planet = read_land_move(move)
        draft.pair, draft.gift = pair, pair.spare
        if spent := ASTRONAUTS_SPENT.mark(draft.sheet, price(pair, planet)):
            draft.note("spend", count=spent)
        draw_insignia(draft, planet, pair.number, pair.action)
        draft.ask("act")
        if bonus := planet.bonuses.get(draft.space):
            take_bonus(draft, bonus)


class Act(Question):
    """The rest of the turn, which waits under the bonus's questions. Its one move is made unasked."""

    prompt = ""

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        return ["act"]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        assert draft.pair is not None
        decide_control(draft, PLANET_AT[draft.space])
        use_action(draft, PLANET_AT[draft.space], draft.pair.action)


QUESTIONS = {
    "write": Land(),
    "act": Act(),
    "energy": raise_value(
        gettext_noop("Spend the energy: raise the value of green, blue or grey planets."), VALUES
    ),
    "moon": ChooseTarget(
        gettext_noop("Bonus: take a spot on the moon of an open planet, with no penalty."),
        PLANET_NAMES,
        open_moons,
        take_moon_spot,
    ),
    "plan": ChooseTarget(
        gettext_noop("Take a spot on the moon of an open planet, for a planning mark."),
        PLANET_NAMES,
        open_moons,
        plan,
    ),
}
