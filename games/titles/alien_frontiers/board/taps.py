"""The taps that make each move."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from games.core.board import Path, Taps
from games.core.engine import Move
from games.core.wording import gettext as _
from games.core.wording import ngettext, pgettext
from games.titles.alien_frontiers.board import keys
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import facilities, fuel_powers, ships
from games.titles.alien_frontiers.rules.state import Swap
from games.titles.alien_frontiers.rules.view import View


def taps(view: View, move: Move) -> Taps:
    match move.split():
        case ["dock", *names, facility]:
            return _dock(view, names, facility)
        case ["use", card, *targets]:
            paths, preview = _use(view, card, targets)
            return Taps([(keys.held(card, view.active), *path) for path in paths], preview)
        case ["discard", card, *targets]:
            return Taps([(keys.held(card, view.active), keys.discard(card), *_discard(view, card, targets))])
        case ["land", territory]:
            return Taps([(territory,)])
        case ["swap", territory, owner]:
            return Taps([_colony(view, territory, int(owner))])
        case ["steal", "fuel" | "ore" as loot, seat]:
            return Taps([(keys.resource(loot, int(seat)),)])
        case ["steal", card, seat]:
            return Taps([(keys.held(card, int(seat)),)])
        case ["add", name]:
            return Taps(_unplaced(view, [name]))
        case ["claim", card]:
            return Taps([(keys.on_display(card), keys.CLAIM)])
        case ["cycle"]:
            return Taps([(keys.CYCLE,)])
        case ["buy-relic"]:
            return Taps([(keys.RELIC,)])
        case ["end", "keeping", fuel, *_rest]:
            return Taps([(keys.END, keys.keep(int(fuel)))])
    return Taps()


def choices(view: View) -> dict[str, str]:
    return {
        keys.RELIC: _("Buy the Relic"),
        keys.CLAIM: _("Claim this card"),
        keys.END: _("End turn"),
        **{keys.field(field): box.name_of(field) for field in view.fields},
    }


def _unplaced(view: View, names: Sequence[str]) -> list[Path]:
    """Every way to tap ships with these names, in this order."""
    return _paths_through(_waiting(view), names)


def _waiting(view: View) -> dict[str, list[str]]:
    """The keys of the unplaced ships, by their name."""
    waiting: dict[str, list[str]] = {}
    for ship in view.ships_at(box.UNPLACED):
        waiting.setdefault(ship.name, []).append(keys.ship(ship.number))
    return waiting


def _paths_through(waiting: Mapping[str, Sequence[str]], names: Sequence[str]) -> list[Path]:
    paths: list[Path] = [()]
    for name in names:
        paths = [(*path, key) for path in paths for key in waiting.get(name, ()) if key not in path]
    return paths


def _docked(view: View, name: str) -> str:
    return keys.ship(ships.docked_named(view, name).number)


def _colony(view: View, territory: str, owner: int) -> Path:
    """Its territory, and then its owner if another player's colony there could be meant."""
    excluded = view.step.owner if isinstance(view.step, Swap) else None
    owners = [seat for seat, count in enumerate(view.colonies[territory]) if count and seat != excluded]
    return (territory,) if len(owners) == 1 else (territory, keys.owner(owner))


def _gain(view: View, facility: str, value: int) -> str:
    match facility:
        case box.SOLAR:
            return _("+%(count)d fuel") % {"count": facilities.solar_fuel(view, value)}
        case box.MINE:
            return _("+1 ore")
        case box.MARKET:
            return _("Trade")
        case box.SHIPYARD:
            return _("+1 ship")
        case box.ARTIFACT:
            return _("%(total)d of 8") % {"total": view.turn.artifact_points + value}
        case box.OUTPOST:
            return _("Raid")
        case box.HUB:
            steps = facilities.hub_steps(view)
            return ngettext("+%(count)d step", "+%(count)d steps", steps) % {"count": steps}
    return _("Colony")


def _dock(view: View, names: list[str], facility: str) -> Taps:
    # Any of a formation's ships, in any order, stand for all of it.
    orders = dict.fromkeys(some for count in range(len(names)) for some in permutations(names, count + 1))
    waiting = _waiting(view)
    paths = [(*path, facility) for some in orders for path in _paths_through(waiting, some)]
    if len(waiting) == 1:
        paths.append((facility,))  # There is no ship to choose.
    return Taps(paths, _gain(view, facility, ships.value_of(names[0])))


def _use(view: View, card: str, targets: list[str]) -> Taps:
    if card in fuel_powers.VALUE_CHANGES:
        value = fuel_powers.changed_values(card, tuple(targets))[-1]
        return Taps(_unplaced(view, targets), _("to %(value)d") % {"value": value})
    if card == box.WARPER:
        return Taps(_unplaced(view, targets), pgettext("dice", "roll"))
    if card == box.CRYSTAL:
        fuel = fuel_powers.fuel_price(view, card, targets[0])
        return Taps([(targets[0],)], _("%(count)d fuel") % {"count": fuel})
    ship = ships.docked_named(view, targets[0])
    if card == box.CANNON:
        return Taps([(keys.ship(ship.number),)])
    *joining, facility = targets[1:]
    start = keys.ship(ship.number), facility
    paths: list[Path] = [start]
    if joining and _count_groups(view, ship.value, facility) > 1:
        paths = [(*start, *path) for some in set(permutations(joining)) for path in _unplaced(view, some)]
    return Taps(sorted(paths), _gain(view, facility, ship.value))


def _count_groups(view: View, value: int, facility: str) -> int:
    """How many different groups of unplaced ships could dock here with a moved ship of this value."""
    groups = ships.formations(ships.unplaced_names(view), value)[box.FACILITIES[facility].formation]
    return sum(total >= facilities.minimum_sum(view, facility) for _group, total in groups)


def _discard(view: View, card: str, targets: list[str]) -> Path:
    target = targets[0]
    if card == box.BOOSTER:
        territory = view.fields[target]
        is_alone = [*view.fields.values()].count(territory) == 1
        return (territory,) if is_alone else (territory, keys.field(target))
    if card == box.WARPER:
        return (keys.in_discards(target),)
    if card == box.CANNON:
        return (_docked(view, target),)
    if card in (box.POLARITY, box.TELEPORTER):
        return _colony(view, target, int(targets[1]))
    return (target,)
