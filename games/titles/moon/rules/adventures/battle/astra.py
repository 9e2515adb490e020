"""ASTRA as the solo player's neighbour. The player settles its ties.

astra 4 (its turn)     astra-moons 4, astra-moon 4 (an effect card's two spots, or the second)
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.core.engine import Move, SeatNumber
from games.core.wording import gettext_noop
from games.titles.moon.rules.adventure import ChooseTarget
from games.titles.moon.rules.adventures.battle import turn
from games.titles.moon.rules.adventures.battle.sheet import (
    PLANET_NAMES,
    PLANETS,
    Planet,
    Ring,
    flip,
    rival_count,
)
from games.titles.moon.rules.components import CARDS, SOLO_ROUNDS, Action
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.state import Draft, Public, Sheet
from games.titles.moon.rules.step import PlayerStep, Question

LAST_PLAYED = Track("last-played", SOLO_ROUNDS)  # The round of ASTRA's latest turn on the sheet.


def is_to_play(public: Public) -> bool:
    return public.solo and rival_count(LAST_PLAYED, Ring().active_side(public, 0)) < public.round


@contextmanager
def _from_its_end(draft: Draft) -> Iterator[Draft]:
    """ASTRA's side of the draft. What is done to it is done to the player's too."""
    its = Draft(flip(draft.sheet))
    yield its
    draft.sheet = flip(its.sheet, draft.sheet.missions)
    draft.notes += [{**note, "by": "astra"} for note in its.notes]


def planets_for(sheet: Sheet, number: int) -> list[Planet]:
    """The open planets for the number, or else the next open one upwards."""
    in_range = [planet for planet in PLANETS if number in planet.numbers]
    if found := [planet for planet in in_range if not planet.is_closed(sheet)]:
        return found
    start = in_range[-1].index
    return [planet for planet in PLANETS[start:] + PLANETS[:start] if not planet.is_closed(sheet)][:1]


class PlaceAstra(Question):
    prompt = gettext_noop("ASTRA's number fits two planets. Choose the one where it lands.")

    def moves(self, public: Public, draft: Draft) -> list[Move]:
        number = CARDS[public.showing[0]].number
        return [f"astra {planet.name}" for planet in planets_for(draft.sheet, number)]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        planet = PLANETS[PLANET_NAMES.index(move.removeprefix("astra "))]
        number, action = CARDS[public.showing[0]]
        with _from_its_end(draft) as its:
            its.sheet.tracks[LAST_PLAYED.name] = public.round
            turn.draw_insignia(its, planet, number, action)
            turn.decide_control(its, planet)
            if action in planet.stock:
                turn.take_stock(its, planet, action)
            elif action in (Action.ROBOT, Action.ENERGY):
                turn.take_asteroid(its)
            elif planet.has_moon_spot(its.sheet):
                turn.take_moon_spot(its, planet.index)


class AstraTurn(PlayerStep):
    """ASTRA plays the round's first card, and the deal goes on."""

    name = "astra"
    new_turn = False

    def is_due(self, public: Public) -> bool:
        return is_to_play(public)

    def verbs(self, public: Public, seat: SeatNumber) -> Sequence[str]:
        return ["astra"]

    def go_to(self, public: Public) -> str:
        return "deal"


def moons_under_attack(draft: Draft) -> list[int]:
    """Of the moons with a free spot, those where the player has most insignia."""
    own = {index: PLANETS[index].insignia(draft.sheet)[0] for index in turn.open_moons(draft)}
    return [index for index, count in own.items() if count == max(own.values())]


def _take_spot(draft: Draft, index: int) -> None:
    with _from_its_end(draft) as its:
        turn.take_moon_spot(its, index)


def _take_two_spots(draft: Draft, index: int) -> None:
    _take_spot(draft, index)
    if PLANETS[index].has_moon_spot(draft.sheet):
        _take_spot(draft, index)
        draft.notes[-2:] = [{**draft.notes[-1], "kind": "whole-moon"}]
    else:
        draft.ask("astra-moon")


QUESTIONS = {
    "astra": PlaceAstra(),
    "astra-moons": ChooseTarget(
        gettext_noop("ASTRA takes two moon spots where you have most insignia. Choose the planet."),
        PLANET_NAMES,
        moons_under_attack,
        _take_two_spots,
    ),
    "astra-moon": ChooseTarget(
        gettext_noop("ASTRA takes its second moon spot. Choose the planet."),
        PLANET_NAMES,
        moons_under_attack,
        _take_spot,
    ),
}
