"""The regions of the Battle's sheet: planets and asteroids, between the neighbour's half and the viewer's."""

from itertools import chain, compress
from typing import NamedTuple

from games.core.board import Context
from games.core.engine import SeatNumber
from games.core.regions import Region
from games.titles.moon.board.sheet_view import Count, SheetView
from games.titles.moon.board.sheets.design import Design
from games.titles.moon.rules.adventures.battle.sheet import (
    ASTEROIDS,
    ASTRONAUTS,
    ASTRONAUTS_SPENT,
    BELT,
    HARVESTS,
    OWN,
    PLANET_AT,
    PLANETS,
    PLANNING,
    PLANTS,
    SPACES,
    VALUES,
    WATER,
    Planet,
    flip,
    free,
    rival_count,
    stored_astronauts,
)
from games.titles.moon.rules.marks import Track


class Player(NamedTuple):
    seat: SeatNumber
    name: str


class Spot(NamedTuple):
    """A filled space, moon spot or asteroid."""

    seat: SeatNumber
    look: str


def _players(view: SheetView) -> tuple[Player, Player]:
    """The side's own and the neighbour. The sheet on the rules page has nobody's name."""
    own, rival = map(Player._make, view.players or [(0, ""), (1, "")])
    return own, rival


def _taken(view: SheetView, track: Track, own: Player, rival: Player) -> tuple[list[Spot], list[Spot]]:
    """Each player's insignia on the belt or on a moon."""

    def spots(player: Player, now: int, before: int) -> list[Spot]:
        return [Spot(player.seat, "fresh" if place >= before else "") for place in range(now)]

    theirs = rival_count(track, view.sheet), rival_count(track, view.before)
    return spots(own, *view.count(track)), spots(rival, *theirs)


def parts(design: Design, view: SheetView) -> Context:
    sheet, (own, rival) = view.sheet, _players(view)
    theirs = flip(sheet)
    return {
        "neighbour": design.region(
            "neighbour",
            player=rival,
            is_astra=view.solo,
            points=[track.value(theirs) for track in (PLANTS, WATER, *VALUES, PLANNING)],
            astronauts=stored_astronauts(theirs),
            errors=theirs.errors,
        ),
        "other": _other(design, view.other) if view.other else None,
        "ends": design.region("ends", players=(own, rival)),
        "planets": [_planet(design, view, planet, own, rival) for planet in PLANETS],
        "belt": _belt(design, view, own, rival),
        "values": [
            design.region("value", number, number=number, count=view.count(track), tappable=view.tappable)
            for number, track in enumerate(VALUES)
        ],
        "harvests": [
            design.region("harvest", action.value, action=action, count=view.count(track))
            for action, track in HARVESTS.items()
        ],
        "astronauts": design.region(
            "astronauts", count=view.count(ASTRONAUTS), spent=ASTRONAUTS_SPENT.count(sheet)
        ),
        "planning": design.region("planning", count=view.count(PLANNING)),
        "errors": design.errors(view),
    }


def _other(design: Design, view: SheetView) -> Region:
    own, rival = _players(view)
    leaders = [[*compress((own.seat, rival.seat), each.holders(view.sheet))] for each in PLANETS]
    return design.region("other", url=view.url, rival=rival, leaders=leaders)


def _belt(design: Design, view: SheetView, own: Player, rival: Player) -> Region:
    """The side's own end is on the left. The bonuses read the same from either end."""
    near, far = _taken(view, ASTEROIDS, own, rival)
    spots = [*near, *[None] * free(ASTEROIDS, view.sheet), *reversed(far)]
    rocks = [design.region("spot", n, taken=spot, bonuses=BELT[n]) for n, spot in enumerate(spots)]
    return design.region("belt", own=len(near), rival=len(far), asteroids=rocks)


def _space(design: Design, view: SheetView, space: int, own: Player, rival: Player) -> Region:
    key, planet = f"-{SPACES[space].replace('.', '-')}", PLANET_AT[space]
    if (mark := view.sheet.spaces[space]) is None:
        bonuses = [planet.bonuses[space]] if space in planet.bonuses else []
        return design.region("spot", key, bonuses=bonuses, is_next=space == planet.next_space(view.sheet))
    look = "fresh" if view.before.spaces[space] is None else "news" if SPACES[space] in view.news else ""
    return design.region("spot", key, taken=Spot((own if mark == OWN else rival).seat, look))


def _planet(design: Design, view: SheetView, planet: Planet, own: Player, rival: Player) -> Region:
    sheet, is_closed = view.sheet, planet.is_closed(view.sheet)
    stock = [0 if is_closed else free(track, sheet) for track in planet.stock.values()]
    return design.region(
        "planet",
        planet.name,
        index=planet.index,
        players=(own, rival),
        spaces=[_space(design, view, space, own, rival) for space in planet.spaces],
        free=planet.marks(sheet).count(None),
        counts=planet.insignia(sheet),
        holders=planet.holders(sheet),
        is_closed=is_closed,
        free_spots=free(planet.moon, sheet),
        stock=stock,
        orbit=design.region(
            "orbit",
            planet.name,
            index=planet.index,
            moon=[*chain(*_taken(view, planet.moon, own, rival))],
            stock=[Count(left, left) for left in stock],
        ),
        tappable=view.tappable,
    )
