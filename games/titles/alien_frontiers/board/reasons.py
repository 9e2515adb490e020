"""Why a tap makes no move. The taps are read as the move that the player meant, for the rules to judge."""

from collections.abc import Sequence

from games.core.wording import gettext as _
from games.titles.alien_frontiers.board import keys
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import discard_powers, fuel_powers, ships
from games.titles.alien_frontiers.rules.moves import legal_moves
from games.titles.alien_frontiers.rules.refusals import reason
from games.titles.alien_frontiers.rules.state import Landing, Raid, Ship, Swap
from games.titles.alien_frontiers.rules.view import View


def explain(view: View, taps: Sequence[str]) -> str:
    """All but the last tap begin a legal move. Empty if the last one only asks for its tip."""
    if view.over or not taps or view.seat != view.active:
        return ""
    *begun, last = taps
    if view.step:
        return _in_step(view, begun, last)
    if not begun:
        return _first_tap(view, last)
    if _own_card(view, last) and (why := _first_tap(view, last)):
        return why
    if card := _own_card(view, begun[0]):
        return _with_card(view, card, begun[1:], last)
    if begun[0] == keys.END:
        return _("Choose how much fuel and ore to keep, or cancel.")
    if picked := _ships(view, begun):
        return _with_ships(view, picked, begun, last)
    return _("Claim the card that you picked, or cancel.")


def _own_card(view: View, key: str) -> str | None:
    return next((card for card in view.player.cards if keys.held(card, view.active) == key), None)


def _ships(view: View, taps: Sequence[str]) -> list[Ship]:
    by_key = {keys.ship(ship.number): ship for ship in view.ships}
    return [by_key[tap] for tap in taps if tap in by_key]


def _can(view: View, *words: str) -> bool:
    """Whether some legal move begins with these words."""
    return any(move.split()[: len(words)] == [*words] for move in legal_moves(view))


def _in_step(view: View, begun: Sequence[str], last: str) -> str:
    match view.step, last.split(":"):
        case Swap(), _rest if begun:
            return _("Choose whose colony to swap, or cancel.")
        case Landing() | Swap(), _rest:
            return reason(view, ["land", last])
        case Raid(), ["held" | "resource", loot, seat]:
            return reason(view, ["steal", loot, seat])
    return reason(view, [])


def _first_tap(view: View, key: str) -> str:
    if key in box.FACILITIES:
        return _at_facility(view, key)
    if card := _own_card(view, key):
        return _about_card(view, card)
    if key == keys.RELIC:
        return reason(view, ["buy-relic"])
    if key == keys.CYCLE:
        return reason(view, ["cycle"])
    if key.startswith(keys.on_display("")):
        return reason(view, ["claim", key.partition(":")[2]])
    for ship in _ships(view, [key]):
        if ship.place == box.UNPLACED and not _can_dock(view, ship):
            return _("No facility can take this ship now.")
    return ""


def _can_dock(view: View, ship: Ship) -> bool:
    return any(move.startswith("dock ") and ship.name in move.split() for move in legal_moves(view))


def _at_facility(view: View, facility: str) -> str:
    """No ship is picked."""
    if any(move.startswith("dock ") and move.endswith(facility) for move in legal_moves(view)):
        return _("First tap the ship that is to dock here.")
    if facility == box.MARKET and view.turn.market_value:
        return reason(view, ["trade"]) or _("The Market is open to you: press the Trade button.")
    if facility == box.HUB and view.player.circle == box.LAST_CIRCLE:
        return reason(view, ["launch"]) or _("Your colony is on the last circle: press the Launch button.")
    if not view.ships_at(box.UNPLACED):
        return _("You have no ship left to dock.")
    return reason(view, ["dock", *_group(view, [], facility), facility])


def _group(view: View, picked: Sequence[Ship], facility: str) -> ships.ShipNames:
    """The unplaced ships that are meant: the highest formation with the picked ones, if there is one."""
    names = [ship.name for ship in picked if ship.place == box.UNPLACED]
    moved = next((ship.value for ship in picked if ship.place != box.UNPLACED), 0)
    groups = ships.formations(ships.unplaced_names(view), moved)[box.FACILITIES[facility].formation]
    fitting = [group for group, _sum in groups if all(names.count(n) <= group.count(n) for n in names)]
    return fitting[-1] if fitting else ships.in_order(names)


def _with_ships(view: View, picked: Sequence[Ship], begun: Sequence[str], last: str) -> str:
    if begun[-1] in box.FACILITIES:
        return _("Choose which ships dock together, or cancel.")
    if last in box.FACILITIES:
        return reason(view, ["dock", *_group(view, picked, last), last])
    if last in box.TERRITORIES:
        return _("Ships dock at the facilities in orbit. Only colonies land on the planet.")
    return _first_tap(view, last) or _("Tap a lit facility for the ship that you picked, or cancel.")


def _about_card(view: View, card: str) -> str:
    """Why neither of a card's powers can be used, if that is so."""
    if _can(view, "use", card) or _can(view, "discard", card):
        return ""
    why = reason(view, ["use", card])
    if card in discard_powers.DISCARDABLE and card not in view.turn.used:
        return " ".join([why, reason(view, ["discard", card])])
    return why


def _with_card(view: View, card: str, begun: Sequence[str], last: str) -> str:
    if last == keys.discard(card):
        return reason(view, ["discard", card]) if not _can(view, "discard", card) else _finish_first(card)
    verb = "discard" if keys.discard(card) in begun else "use"
    if not _can(view, verb, card):
        return reason(view, [verb, card])
    if any(tap in box.FACILITIES or tap in box.TERRITORIES for tap in begun):
        return _finish_first(card)  # The target is settled, and only a choice is left.

    picked, tapped = _ships(view, begun), _ships(view, [last])
    if card == box.CANNON or (verb == "use" and card in (box.TELEPORTER, box.HELMET)):
        return _on_docked_ship(view, verb, card, picked, last)
    if verb == "use" and (card in fuel_powers.VALUE_CHANGES or card == box.WARPER):
        names = [ship.name for ship in (*picked, *tapped)]
        is_unplaced = tapped and tapped[0].place == box.UNPLACED
        return reason(view, [verb, card, *names]) if is_unplaced else _("Tap one of the lit ships.")
    if last in box.TERRITORIES and card != box.WARPER:
        return reason(view, [verb, card, last])
    return _finish_first(card)


def _on_docked_ship(view: View, verb: str, card: str, picked: Sequence[Ship], last: str) -> str:
    if picked and last in box.FACILITIES:
        return reason(view, [verb, card, picked[0].name, *_group(view, picked, last), last])
    if picked:
        return _("Tap a lit facility for the ship that you picked, or cancel.")
    # A docked ship that is not lit lets taps through to its facility.
    there = view.ships_at(last) if last in box.FACILITIES else _ships(view, [last])
    is_own = card == box.TELEPORTER
    targets = [s for s in there if s.place in box.FACILITIES and (s.owner == view.active) == is_own]
    if not targets and is_own:
        return _("Tap one of your own docked ships.")
    if not targets:
        return _("Tap a docked ship of another player.")
    if any(_can(view, verb, card, ship.name) for ship in targets):
        return _("Tap one of the lit ships.")
    return reason(view, [verb, card, targets[0].name])


def _finish_first(card: str) -> str:
    return _("The %(card)s is waiting for a lit target. Tap one, or cancel.") % {"card": box.name_of(card)}
