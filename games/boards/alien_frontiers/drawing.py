"""From a view to the plain things that the templates draw."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from games.alien_frontiers import components as box
from games.alien_frontiers import facilities, territories
from games.alien_frontiers.state import NOBODY, Landing, Player, Raid, Ship, Turn
from games.alien_frontiers.view import View
from games.boards.alien_frontiers import shapes, taps, words
from games.boards.board import Context, Scene
from games.engine import Event, Seat

MOST_DOMES = 5  # With more colonies than this, a territory shows one numbered dome a player.


class Dock(NamedTuple):
    ship: Ship | None
    hint: str = ""  # What an empty dock shows.


class Station(NamedTuple):
    key: str
    caption: str  # The words "fuel" and "ore" in it are drawn as tokens.
    groups: list[list[Dock]]  # Its docks: in pairs or threes as they are used, at the Hub by track.


class Dome(NamedTuple):
    seat: Seat
    colonies: int


class Territory(NamedTuple):
    key: str
    domes: list[Dome]
    controller: Seat | None = None
    fields: Sequence[str] = ()
    relic: bool = False
    summary: str = ""


class Panel(NamedTuple):
    seat: Seat
    player: Player
    fleet: int
    bonuses: list[str]
    used: Sequence[str]


# What the macros look things up in, on the board and on the rules page alike.
REFERENCE: Context = {"box": box, "words": words, "shapes": shapes, "taps": taps}


def draw(scene: Scene[View]) -> Context:
    view, seats = scene.view, len(scene.view.players)
    first = scene.seat or 0
    # Prices and bonuses are the viewer's own, also while someone else is playing.
    outlook = view if scene.seat in (None, view.active) else replace(view, active=scene.seat, turn=Turn())
    return {
        **REFERENCE,
        "view": view,
        "stations": {facility: _station(outlook, facility) for facility in box.FACILITIES},
        "territories": [_territory(view, territory, scene.names) for territory in shapes.REGIONS],
        "panels": [_panel(view, (first + offset) % seats) for offset in range(seats)],
        "tray": sorted(view.ships_at(box.UNPLACED) + view.ships_at(box.WARPING), key=lambda ship: ship.value),
        "bay": view.ships_at(box.BAY),
        "raiding": isinstance(view.step, Raid) and bool(scene.moves),
        "landing": view.step.owner if isinstance(view.step, Landing) else None,
        "claiming": any(move.startswith("claim") for move in scene.moves),
        "salvage": [move.split()[-1] for move in scene.moves if move.startswith(f"discard {box.WARPER}")],
        "news": {key for event in scene.news if event.seat != scene.seat for key in _touched(event)},
    }


def rules() -> Context:
    colonies = {box.LEM: [0, 0, 1], box.HERBERT: [1], box.POHL: [2, 3], box.BURROUGHS: [2], box.HEINLEIN: [3]}
    controllers = {box.LEM: 0, box.HERBERT: 1, box.BURROUGHS: 2, box.HEINLEIN: 3}
    example = [
        Territory(key, [Dome(seat, 1) for seat in colonies.get(key, [])], controllers.get(key))
        for key in shapes.REGIONS
    ]
    return {**REFERENCE, "territories": example}


def _caption(view: View, facility: str) -> str:
    fuel, ore = facilities.price(view, facility)
    price = "".join(f" + {count} {name}" for count, name in ((fuel, "fuel"), (ore, "ore")) if count)
    if facility == box.SHIPYARD and view.fleet(view.active) == box.SHIPS_EACH:
        return "Your fleet is complete"
    if facility == box.MARKET and (rate := facilities.trade_price(view)):
        return f"Open: {rate} fuel → 1 ore"
    if facility == box.ARTIFACT and view.turn.artifact_points:
        return f"{view.turn.artifact_points} of 8 for a card"
    least = facilities.least_sum(view, box.MINE)
    return {
        box.SOLAR: f"Any ship → {facilities.solar_fuel(view, 1)} to {facilities.solar_fuel(view, 6)} fuel",
        box.MINE: f"{'Any ship' if least < 2 else 'A 6' if least == 6 else f'{least} or more'} → 1 ore",
        box.MARKET: "Pair → trade fuel for ore",
        box.SHIPYARD: f"Pair{price} → ship",
        box.ARTIFACT: "Total 8 → tech card",
        box.OUTPOST: "Run → raid",
        box.HUB: "7 steps + 1 fuel + 1 ore → colony",
        box.CONSTRUCTOR: f"Triple{price} → colony",
        box.TERRAFORMER: f"{price.removeprefix(' + ')} → colony",
    }[facility]


def _station(view: View, facility: str) -> Station:
    _, formation, counts = box.FACILITIES[facility]
    count = counts[len(view.players)]
    size = count if formation == "single" else box.FORMATION_SIZE[formation]
    if facility == box.HUB:
        count *= len(view.players)
    docked = {ship.dock: ship for ship in view.ships_at(facility)}
    hint = "6" if facility == box.TERRAFORMER else {"pair": "=", "triple": "=", "run": "<"}.get(formation, "")
    docks = [Dock(docked.get(number), hint) for number in range(count)]
    return Station(
        facility, _caption(view, facility), [docks[at : at + size] for at in range(0, count, size)]
    )


def _territory(view: View, territory: str, names: Sequence[str]) -> Territory:
    counts = view.colonies[territory]
    domes = [Dome(seat, count) for seat, count in enumerate(counts) if count]
    controller = territories.controller(counts)
    fields = [field for field in box.FIELDS if view.fields.get(field) == territory]
    facts = [f"Colonies: {words.listed(f'{names[seat]} {count}' for seat, count in domes)}."] if domes else []
    facts += [f"{box.FIELDS[field]}: {words.FIELD_TIPS[field]}" for field in fields]
    if sum(counts) <= MOST_DOMES:
        domes = [Dome(seat, 1) for seat, count in domes for _ in range(count)]
    relic = territory == box.BURROUGHS and view.relic.owner == NOBODY
    return Territory(
        territory, domes, None if controller == NOBODY else controller, fields, relic, " ".join(facts)
    )


def _panel(view: View, seat: Seat) -> Panel:
    bonuses = [territory for territory in box.TERRITORIES if territories.has_bonus(view, seat, territory)]
    used = view.turn.used if seat == view.active else ()
    return Panel(seat, view.players[seat], view.fleet(seat), bonuses, used)


def _touched(event: Event) -> list[str]:
    """The keys of what an event changed."""
    facts = event.facts
    keys = [facts[fact] for fact in ("facility", "territory", "origin") if fact in facts]
    keys += map(taps.on_display, facts.get("drawn", ()))
    if event.kind in ("claim", "steal-card", "salvage") and event.seat is not None:
        keys.append(taps.held(facts["card"], event.seat))
    if event.kind == "steal":
        keys.append(taps.resource(facts["resource"], facts["victim"]))
    return keys
