"""The keys of what can be tapped, the labels of those in the action bar, and why a tap leads nowhere.

Facilities and territories are known by their slugs. The other keys are made here.
"""

from collections.abc import Sequence

from games.titles.alien_frontiers.board.words import DISCARD_POWERS, docked_die
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import ships
from games.titles.alien_frontiers.rules.refusals import reason
from games.titles.alien_frontiers.rules.state import Landing, Raid, Ship, Swap
from games.titles.alien_frontiers.rules.view import View


def ship(die: Ship) -> str:
    return f"ship-{die.number}"


def pick(die: Ship) -> str:
    """A docked ship in the action bar, where it is easier to hit than in its dock."""
    return f"pick-{die.number}"


def held(card: str, seat: int) -> str:
    return f"held:{card}:{seat}"


def resource(name: str, seat: int) -> str:
    return f"resource:{name}:{seat}"


def on_display(card: str) -> str:
    return f"display:{card}"


def in_discards(card: str) -> str:
    return f"salvage:{card}"


def discard(card: str) -> str:
    return f"discard:{card}"


def choices(view: View) -> dict[str, str]:
    discards = [card for card in view.player.cards if card in DISCARD_POWERS]
    return {
        "end": "End turn",
        "claim": "Claim this card",
        **{discard(card): f"Discard to {DISCARD_POWERS[card].full}" for card in discards},
        **{pick(die): docked_die(die) for die in view.ships if die.place in box.FACILITIES},
    }


def explain(view: View, taps: Sequence[str]) -> str:
    if view.over or not taps:
        return ""
    if view.seat != view.active:
        return "" if view.seat is None else "It is not your turn."
    dice = {key(die): die for die in view.ships for key in (ship, pick)}
    first, last = taps[0].split(":"), taps[-1].split(":")
    match view.step, last:
        case Landing() | Swap(), _:
            return reason(view, ["land", taps[-1]])
        case Raid(), ["held" | "resource", loot, seat]:
            return reason(view, ["steal", loot, seat])
        case None, ["held", card, seat] if seat == str(view.active):
            return reason(view, ["use", card])
        case None, ["display", card]:
            return reason(view, ["claim", card])
        case None, ["cycle"]:
            return reason(view, ["cycle"])
        case None, _ if first[0] == "held" and len(first) == 3 and len(taps) > 1:
            return _with_card(view, first[1], taps[1:], dice)
        case None, [facility] if facility in box.FACILITIES:
            return _at_facility(view, [dice[tap] for tap in taps if tap in dice], facility)
        case None, [territory] if territory in box.TERRITORIES and taps[0] in dice:
            return "Ships dock at the facilities in orbit. Only colonies land on the planet."
        case None, [key] if key in dice and dice[key].place == box.UNPLACED:
            return "This ship has nowhere to dock. It will wait in the Maintenance Bay."
    return reason(view, []) if view.step else ""


def _joining(view: View, picked: Sequence[Ship], facility: str) -> list[str]:
    """The unplaced ships that the player most likely means to dock: those picked, and any that they imply."""
    names = [die.name for die in picked if die.place == box.UNPLACED]
    moved = next((die.value for die in picked if die.place != box.UNPLACED), 0)
    groups = ships.formations(ships.unplaced_names(view), moved)[box.FACILITIES[facility].formation]
    fitting = [group for group, _ in groups if all(names.count(name) <= group.count(name) for name in names)]
    return [*(fitting[-1] if fitting else ships.in_order(names))]


def _at_facility(view: View, picked: Sequence[Ship], facility: str) -> str:
    if not picked and len(set(ships.unplaced_names(view))) != 1:
        return ""  # The facility's tip says what it takes.
    picked = picked or view.ships_at(box.UNPLACED)[:1]
    return reason(view, ["dock", *_joining(view, picked, facility), facility])


def _with_card(view: View, card: str, taps: Sequence[str], dice: dict[str, Ship]) -> str:
    picked = [dice[tap] for tap in taps if tap in dice]
    places = [tap for tap in taps if tap in box.FACILITIES or tap in box.TERRITORIES]
    if not picked and places and places[0] in box.FACILITIES:
        # A facility stands for a ship there that this card could take.
        mine = card == box.TELEPORTER
        picked = [die for die in view.ships_at(places[0]) if (die.owner == view.active) == mine][:1]
        places = places[1:]
    if taps[0] == discard(card):
        return reason(view, ["discard", card, *(die.name for die in picked), *places])
    if card in (box.TELEPORTER, box.HELMET) and picked and places and places[-1] in box.FACILITIES:
        return reason(
            view, ["use", card, picked[0].name, *_joining(view, picked[:1], places[-1]), places[-1]]
        )
    return reason(view, ["use", card, *(die.name for die in picked), *places])
