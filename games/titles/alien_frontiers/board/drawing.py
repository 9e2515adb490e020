"""From a view to the plain things that the templates draw, hashable so that drawings can be reused."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.core.board import Context, Scene, ScoreRow
from games.core.engine import Event, SeatNumber
from games.titles.alien_frontiers.board import shapes, taps, words
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import facilities, territories
from games.titles.alien_frontiers.rules.scoring import score
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, Raid, Ship, Turn
from games.titles.alien_frontiers.rules.view import View

MOST_DOMES = 5  # With more colonies than this, a territory shows one numbered dome a player.


class Dock(NamedTuple):
    ship: Ship | None
    hint: str = ""  # What an empty dock shows.


class Station(NamedTuple):
    key: str
    caption: str  # The words "fuel" and "ore" in it are drawn as tokens.
    groups: tuple[tuple[Dock, ...], ...]  # Its docks: in pairs or threes as used, at the Hub by track.
    tracks: tuple[tuple[str, int], ...]  # At the Hub, each player's name and circle.


class Dome(NamedTuple):
    seat: SeatNumber
    colonies: int


class Territory(NamedTuple):
    key: str
    domes: tuple[Dome, ...]
    controller: SeatNumber | None = None
    fields: tuple[str, ...] = ()
    relic: bool = False
    summary: str = ""


class Panel(NamedTuple):
    seat: SeatNumber
    name: str
    is_own: bool
    is_active: bool
    fuel: int
    ore: int
    fleet: int
    colonies_left: int
    cards: tuple[str, ...]
    used: tuple[str, ...]
    salvage: tuple[str, ...]  # The discards that the Warper could take.
    bonuses: tuple[str, ...]
    news: frozenset[str]


def draw(scene: Scene[View]) -> Context:
    view, seats = scene.view, len(scene.view.players)
    first = scene.seat or 0
    # Prices and bonuses are the viewer's own, also while someone else is playing.
    outlook = view if scene.seat in (None, view.active) else replace(view, active=scene.seat, turn=Turn())
    news = {key for event in scene.news if event.seat != scene.seat for key in _touched(event)}
    panels = [_panel(scene, (first + offset) % seats, news) for offset in range(seats)]
    raiding = isinstance(view.step, Raid) and bool(scene.moves)
    return {
        "stations": {facility: _station(outlook, facility, scene.names) for facility in box.FACILITIES},
        "territories": [_territory(view, territory, scene.names) for territory in shapes.REGIONS],
        "panels": panels,
        "tray": sorted(view.ships_at(box.UNPLACED) + view.ships_at(box.WARPING), key=lambda ship: ship.value),
        "bay": tuple(view.ships_at(box.BAY)),
        "victims": [panel for panel in panels if raiding and panel.seat != view.active],
        "landing": view.step.owner if isinstance(view.step, Landing) else None,
        "claiming": any(move.startswith("claim") for move in scene.moves),
        "news": news,
    }


def score_sheet(view: View) -> list[ScoreRow]:
    scores = [score(view, seat) for seat in range(len(view.players))]
    labels = ("Colonies", "Territories controlled", "Positron Field", "Alien City and Monument")
    tie_breaks = [f"{len(player.cards)} · {player.ore} · {player.fuel}" for player in view.players]
    return [
        *map(ScoreRow, labels, zip(*scores, strict=True)),
        ScoreRow("Tie-break: cards · ore · fuel", tie_breaks),
    ]


def rules() -> Context:
    colonies = {box.LEM: [0, 0, 1], box.HERBERT: [1], box.POHL: [2, 3], box.BURROUGHS: [2], box.HEINLEIN: [3]}
    controllers = {box.LEM: 0, box.HERBERT: 1, box.BURROUGHS: 2, box.HEINLEIN: 3}
    example = [
        Territory(key, tuple(Dome(seat, 1) for seat in colonies.get(key, [])), controllers.get(key))
        for key in shapes.REGIONS
    ]
    return {"territories": example}


def _caption(view: View, facility: str) -> str:
    match facility:
        case box.SOLAR:
            return f"Any ship → {facilities.solar_fuel(view, 1)} to {facilities.solar_fuel(view, 6)} fuel"
        case box.MINE:
            least = facilities.minimum_sum(view, box.MINE)
            return f"{'Any ship' if least < 2 else 'A 6' if least == 6 else f'{least} or more'} → 1 ore"
        case box.MARKET:
            rate = facilities.trade_price(view)
            return f"Open: {rate} fuel → 1 ore" if rate else "Pair → trade fuel for ore"
        case box.ARTIFACT:
            points = view.turn.artifact_points
            return f"{points} of 8 for a card" if points else "Total 8 → tech card"
        case box.OUTPOST:
            return "Run → raid"
        case box.HUB:
            return "7 steps + 1 fuel + 1 ore → colony"
        case box.SHIPYARD if view.fleet(view.active) == box.SHIPS_EACH:
            return "Your fleet is complete"
    fuel, ore = facilities.price(view, facility)
    price = [f"{count} {name}" for count, name in ((fuel, "fuel"), (ore, "ore")) if count]
    ships = {box.SHIPYARD: ["Pair"], box.CONSTRUCTOR: ["Triple"]}.get(facility, [])
    return f"{' + '.join(ships + price)} → {'ship' if facility == box.SHIPYARD else 'colony'}"


def _station(view: View, facility: str, names: Sequence[str]) -> Station:
    groups = _docks(facility, len(view.players), tuple(view.ships_at(facility)))
    circles = (player.circle for player in view.players)
    tracks = tuple(zip(names, circles, strict=True)) if facility == box.HUB else ()
    return Station(facility, _caption(view, facility), groups, tracks)


@lru_cache(maxsize=1024)
def _docks(facility: str, seats: int, ships: tuple[Ship, ...]) -> tuple[tuple[Dock, ...], ...]:
    _, formation, counts = box.FACILITIES[facility]
    count = counts[seats]
    size = count if formation == "single" else box.FORMATION_SIZE[formation]
    if facility == box.HUB:
        count *= seats
    docked = {ship.dock: ship for ship in ships}
    hint = "6" if facility == box.TERRAFORMER else {"pair": "=", "triple": "=", "run": "<"}.get(formation, "")
    docks = tuple(Dock(docked.get(number), hint) for number in range(count))
    return tuple(docks[at : at + size] for at in range(0, count, size))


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
        territory,
        tuple(domes),
        None if controller == NOBODY else controller,
        tuple(fields),
        relic,
        " ".join(facts),
    )


def _panel(scene: Scene[View], seat: SeatNumber, news: set[str]) -> Panel:
    view, player = scene.view, scene.view.players[seat]
    active = seat == view.active
    keys = {
        taps.resource("fuel", seat),
        taps.resource("ore", seat),
        *(taps.held(card, seat) for card in player.cards),
    }
    warping = f"discard {box.WARPER}"
    return Panel(
        seat,
        scene.names[seat],
        is_own=seat == scene.seat,
        is_active=active and not view.over,
        fuel=player.fuel,
        ore=player.ore,
        fleet=view.fleet(seat),
        colonies_left=player.colonies_left,
        cards=player.cards,
        used=view.turn.used if active else (),
        salvage=tuple(move.split()[-1] for move in scene.moves if active and move.startswith(warping)),
        bonuses=tuple(
            territory for territory in box.TERRITORIES if territories.has_bonus(view, seat, territory)
        ),
        news=frozenset(keys & news),
    )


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
