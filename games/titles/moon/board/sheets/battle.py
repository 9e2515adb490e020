"""The Battle: seven planets and an asteroid belt, between the neighbour's half and the viewer's."""

from collections.abc import Sequence
from itertools import chain, compress
from typing import NamedTuple

from games.core.board import Context, Lesson, Taps
from games.core.engine import Move, SeatNumber
from games.core.regions import Region
from games.core.wording import gettext as _
from games.core.wording import gettext_noop, ngettext
from games.titles.moon.board.sheet_view import Count, SheetView
from games.titles.moon.board.sheets.design import Design, Targets
from games.titles.moon.rules import deal
from games.titles.moon.rules.adventures.battle import astra, turn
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
from games.titles.moon.rules.components import CARDS, Action, action_word
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.state import Draft, Note, Public, Sheet

PLANET_BY_TAP = {f"planet-{planet.name}": planet for planet in PLANETS}
TYPE_NAMES = {
    "green": gettext_noop("Green planets"),
    "blue": gettext_noop("Blue planets"),
    "grey": gettext_noop("Grey planets"),
}
RAISE_LABELS = (
    gettext_noop("Raise the value of green planets"),
    gettext_noop("Raise the value of blue planets"),
    gettext_noop("Raise the value of grey planets"),
)
RAISED = {
    "green": gettext_noop("raises the value of green planets to %(count)d"),
    "blue": gettext_noop("raises the value of blue planets to %(count)d"),
    "grey": gettext_noop("raises the value of grey planets to %(count)d"),
}
CLOSED = {
    "won": gettext_noop("wins planet %(planet)s"),
    "tie": gettext_noop("shares control of planet %(planet)s"),
    "lost": gettext_noop("loses planet %(planet)s"),
}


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


def _moon_targets(label: str) -> Targets:
    return Targets(
        "planet",
        lambda index: _(label) % {"planet": PLANETS[index].name},
        lambda draft, index: (
            _("ASTRA goes where you have most insignia, and planet %(planet)s has fewer.")
            % {"planet": PLANETS[index].name}
            if PLANETS[index].has_moon_spot(draft.sheet)
            else turn.why_not_moon(draft.sheet, PLANETS[index])
        ),
    )


_OWN_MOON = _moon_targets(gettext_noop("Take a spot on the moon of planet %(planet)s"))
_ASTRA_MOON = _moon_targets(gettext_noop("Put ASTRA on the moon of planet %(planet)s"))
_MOON_LESSON = Lesson(
    "battle-moons",
    gettext_noop("Moons count too"),
    gettext_noop("An insignia on a moon counts for its planet. Put it where it changes who is ahead."),
)


class BattleDesign(Design):
    name = "battle"
    goal = gettext_noop(
        "You share a sheet with each neighbour. Your number picks a planet for your insignia, "
        "and whoever has more insignia there scores it."
    )
    actions = {
        Action.ROBOT: gettext_noop("Take the next asteroid from your end, with its bonuses."),
        Action.ENERGY: gettext_noop("Raise the value of your green, blue or grey planets on this sheet."),
        Action.PLANT: gettext_noop("Take a plant from the stock of the planet where you land."),
        Action.WATER: gettext_noop("Take water from the stock of the planet where you land."),
        Action.ASTRONAUT: gettext_noop("Change the number by up to 2, and store an astronaut for later."),
        Action.PLANNING: gettext_noop("Take a spot on the moon of an open planet, for a penalty that grows."),
    }
    targets = {
        "energy": Targets(
            "value",
            lambda track: _(RAISE_LABELS[track]),
            lambda draft, track: _("That value is at its highest already."),
        ),
        "moon": _OWN_MOON,
        "plan": _OWN_MOON,
        "astra-moons": _ASTRA_MOON,
        "astra-moon": _ASTRA_MOON,
    }
    thumbnail = [
        (2 * planet.index, 2 * place + 7 - len(planet.spaces))
        for planet in PLANETS
        for place in range(len(planet.spaces))
    ]
    lessons = (
        Lesson(
            "battle-sheets",
            gettext_noop("Two sheets by turns"),
            gettext_noop(
                "You change sheets every round, and each has tracks of its own. "
                "Tap “Other sheet” to see the one that waits."
            ),
        ),
        Lesson(
            "battle-control",
            gettext_noop("Who controls a planet"),
            gettext_noop(
                "Its flag shows who is ahead, and in a tie you both score it. "
                "A full planet is closed for good. The others are decided when the game ends."
            ),
        ),
    )
    lessons_by_verb = {
        "moon": _MOON_LESSON,
        "plan": _MOON_LESSON,
        "astra": Lesson(
            "battle-astra",
            gettext_noop("ASTRA moves first"),
            gettext_noop("It plays each round's first card on your sheet. If two planets fit, you choose."),
        ),
    }

    def clause(self, note: Note) -> str:
        match note["kind"]:
            case "write":
                places = {**note, "action": action_word(note["action"])}
                return _("lands on planet %(planet)s with %(number)d (%(action)s)") % places
            case "error":
                return _("does not land and marks a system error")
            case "spend":
                count = note["count"]
                return ngettext("spends %(count)d astronaut", "spends %(count)d astronauts", count) % note
            case "store":
                return _("stores an astronaut")
            case "bonus":
                return _("gains a plant") if note["thing"] == Action.PLANT else _("gains water")
            case "stock":
                is_plant = note["thing"] == Action.PLANT
                return _("takes a plant from the stock") if is_plant else _("takes water from the stock")
            case "asteroid":
                return _("takes an asteroid")
            case "moon":
                return _("takes a moon spot at planet %(planet)s") % note
            case "whole-moon":
                return _("takes both moon spots at planet %(planet)s") % note
            case "penalty":
                return _("raises the planning penalty to %(count)d") % note
            case "value":
                return _(RAISED[note["type"]]) % note
            case "control":
                return _(CLOSED[note["result"]]) % note
        return ""

    def reward_name(self, key: str) -> str:
        raise KeyError(key)  # The sheet has no first-come rewards.

    def ending(self, sheet: Sheet, name: str) -> str:
        if len(sheet.missions) == 3:
            return ""
        if None in sheet.spaces:
            return _("%(name)s marked a second system error on one sheet.") % {"name": name}
        return _("All seven planets of a sheet are closed.")

    def prompt(self, public: Public, draft: Draft) -> str:
        if draft.verb != "write" or "error" not in (legal := turn.Land().moves(public, draft)):
            return ""
        if len(legal) > 1:
            return _("No pair fits as it is. Spend stored astronauts to land, or mark a system error.")
        return _("No pair fits. Mark a system error.")

    def taps(self, public: Public, draft: Draft, move: Move) -> Taps | None:
        verb, _space, name = move.partition(" ")
        if verb == "astra":
            return Taps([(f"planet-{name}",)])
        if verb != "land":
            return None
        pair, planet = turn.read_land_move(move)
        offered = enumerate(deal.pairs(public))
        paths = [(f"pair-{number}", f"planet-{planet.name}") for number, each in offered if each == pair]
        price = turn.price(pair, planet)
        return Taps(paths, f"−{price}" if price else "")

    def label(self, public: Public, draft: Draft, move: Move) -> str:
        verb, _space, name = move.partition(" ")
        if verb == "astra":
            return _("Put ASTRA on planet %(planet)s") % {"planet": name}
        if verb != "land":
            return ""
        pair, planet = turn.read_land_move(move)
        places = {"number": pair.number, "action": action_word(pair.action), "planet": planet.name}
        label = _("Land on planet %(planet)s with %(number)d (%(action)s)") % places
        if price := turn.price(pair, planet):
            label = ngettext(
                "%(move)s, spending %(count)d astronaut", "%(move)s, spending %(count)d astronauts", price
            ) % {"move": label, "count": price}
        if pair.spare is not None:
            label = _("%(move)s, leaving card %(card)d for ASTRA") % {"move": label, "card": pair.spare + 1}
        return label

    def explain(self, public: Public, draft: Draft, taps: Sequence[str]) -> str:
        planet = PLANET_BY_TAP.get(taps[-1])
        if draft.verb not in ("write", "astra"):
            return ""
        if planet and planet.is_closed(draft.sheet):
            return turn.why_closed(planet)
        if draft.verb == "astra":
            number = CARDS[public.showing[0]].number
            first, last = (astra.planets_for(draft.sheet, number)[place].name for place in (0, -1))
            return _("ASTRA's %(number)d goes on planet %(first)s or %(last)s.") % {
                "number": number,
                "first": first,
                "last": last,
            }
        pairs = {f"pair-{number}": pair for number, pair in enumerate(deal.pairs(public))}
        if taps[-1] in pairs:
            return ""
        if planet and (pair := pairs.get(taps[0])):
            return turn.why_not_land(draft.sheet, pair, planet)
        if prompt := self.prompt(public, draft):
            return prompt
        if planet:
            return _("Pick a pair first, and the planets that it reaches light up.")
        return _("Land on a planet first. The action comes after that.")

    def hand(self, public: Public) -> Region | None:
        if public.phase != astra.AstraTurn.name:
            return None
        return Region("moon-hand", "moon/sheets/battle.jinja:astra_card", card_drawn=CARDS[public.showing[0]])

    def parts(self, view: SheetView) -> Context:
        sheet, (own, rival) = view.sheet, _players(view)
        theirs = flip(sheet)
        return {
            "neighbour": self.region(
                "neighbour",
                player=rival,
                is_astra=view.solo,
                points=[track.value(theirs) for track in (PLANTS, WATER, *VALUES, PLANNING)],
                astronauts=stored_astronauts(theirs),
                errors=theirs.errors,
            ),
            "other": self._other(view.other) if view.other else None,
            "ends": self.region("ends", players=(own, rival)),
            "planets": [self._planet(view, planet, own, rival) for planet in PLANETS],
            "belt": self._belt(view, own, rival),
            "values": [
                self.region("value", number, number=number, count=view.count(track), tappable=view.tappable)
                for number, track in enumerate(VALUES)
            ],
            "harvests": [
                self.region("harvest", action.value, action=action, count=view.count(track))
                for action, track in HARVESTS.items()
            ],
            "astronauts": self.region(
                "astronauts", count=view.count(ASTRONAUTS), spent=ASTRONAUTS_SPENT.count(sheet)
            ),
            "planning": self.region("planning", count=view.count(PLANNING)),
            "errors": self.errors(view),
        }

    def _other(self, view: SheetView) -> Region:
        own, rival = _players(view)
        leaders = [[*compress((own.seat, rival.seat), each.holders(view.sheet))] for each in PLANETS]
        return self.region("other", url=view.url, rival=rival, leaders=leaders)

    def _belt(self, view: SheetView, own: Player, rival: Player) -> Region:
        """The side's own end is on the left. The bonuses read the same from either end."""
        near, far = _taken(view, ASTEROIDS, own, rival)
        spots = [*near, *[None] * free(ASTEROIDS, view.sheet), *reversed(far)]
        rocks = [self.region("spot", n, taken=spot, bonuses=BELT[n]) for n, spot in enumerate(spots)]
        return self.region("belt", own=len(near), rival=len(far), asteroids=rocks)

    def _space(self, view: SheetView, space: int, own: Player, rival: Player) -> Region:
        key, planet = f"-{SPACES[space].replace('.', '-')}", PLANET_AT[space]
        if (mark := view.sheet.spaces[space]) is None:
            bonuses = [planet.bonuses[space]] if space in planet.bonuses else []
            return self.region("spot", key, bonuses=bonuses, is_next=space == planet.next_space(view.sheet))
        look = "fresh" if view.before.spaces[space] is None else "news" if SPACES[space] in view.news else ""
        return self.region("spot", key, taken=Spot((own if mark == OWN else rival).seat, look))

    def _planet(self, view: SheetView, planet: Planet, own: Player, rival: Player) -> Region:
        sheet, is_closed = view.sheet, planet.is_closed(view.sheet)
        stock = [0 if is_closed else free(track, sheet) for track in planet.stock.values()]
        return self.region(
            "planet",
            planet.name,
            index=planet.index,
            players=(own, rival),
            spaces=[self._space(view, space, own, rival) for space in planet.spaces],
            free=planet.marks(sheet).count(None),
            counts=planet.insignia(sheet),
            holders=planet.holders(sheet),
            is_closed=is_closed,
            free_spots=free(planet.moon, sheet),
            stock=stock,
            orbit=self.region(
                "orbit",
                planet.name,
                index=planet.index,
                moon=[*chain(*_taken(view, planet.moon, own, rival))],
                stock=[Count(left, left) for left in stock],
            ),
            tappable=view.tappable,
        )
