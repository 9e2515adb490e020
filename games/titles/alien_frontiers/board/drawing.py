"""From a view to the board's regions. Each is handed bare facts, which its macro words and draws."""

from msgspec.structs import replace

from games.core.board import Context, Scene
from games.core.engine import Event, SeatNumber
from games.core.regions import Region
from games.titles.alien_frontiers.board import keys, shapes
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules import facilities, territories
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, Raid, Ship, Swap, Turn
from games.titles.alien_frontiers.rules.view import View


def draw(scene: Scene[View]) -> Context:
    seats = len(scene.view.players)
    nearest = scene.seat or 0  # A spectator sits behind the first player.
    news = _changed([event for event in scene.news if event.seat != scene.seat])
    return {
        "names": scene.names,
        "viewer": scene.seat,
        "order": [(nearest + offset) % seats for offset in range(seats)],
        **_orbit(scene, news),
        **_planet(scene, news),
        **_players(scene, news),
        **_choosers(scene),
        "tray": _tray(scene),
    }


def rules() -> Context:
    """The example planet of the rules page."""
    colonies = {
        box.LEM: (2, 1, 0, 0),
        box.HERBERT: (0, 1, 0, 0),
        box.POHL: (0, 0, 1, 1),
        box.BURROUGHS: (0, 0, 1, 0),
        box.HEINLEIN: (0, 0, 0, 1),
    }
    return {"colonies": {key: colonies.get(key, (0, 0, 0, 0)) for key in shapes.SHAPES}}


def _orbit(scene: Scene[View], news: set[str]) -> Context:
    view = scene.view
    docked = _docked(view)
    # Prices and bonuses are the viewer's own, also while someone else is playing.
    own = view if scene.seat in (None, view.active) else replace(view, active=scene.seat, turn=Turn())
    docks = {
        key: Region(
            f"af-at-{key}",
            "alien_frontiers/orbit.jinja:docks",
            key=key,
            docked=docked[key],
            terms=_terms(own, key),
            names=scene.names,
            is_news=key in news,
        )
        for key in box.FACILITIES
        if key != box.HUB
    }
    tracks = [
        Region(
            f"af-track-{seat}",
            "alien_frontiers/orbit.jinja:track",
            seat=seat,
            docked=docked[box.HUB][seat * box.HUB_DOCKS : (seat + 1) * box.HUB_DOCKS],
            circle=player.circle,
            names=scene.names,
            is_own=seat == scene.seat,
            is_news=keys.owner(seat) in news,
        )
        for seat, player in enumerate(view.players)
    ]
    shown = [(card, keys.on_display(card) in news) for card in view.display]
    return {
        "docks": docks,
        "tracks": tracks,
        "bay": Region(
            "af-bay", "alien_frontiers/orbit.jinja:bay", ships=view.ships_at(box.BAY), names=scene.names
        ),
        "display": Region("af-display", "alien_frontiers/cards.jinja:display", cards=shown),
        "deck": Region(
            "af-deck",
            "alien_frontiers/cards.jinja:deck",
            size=view.deck_size,
            cycles=view.turn.cycles,
            discards=view.discards,
        ),
    }


def _docked(view: View) -> dict[str, list[Ship | None]]:
    """The ship in each dock of each facility."""
    seats = len(view.players)
    docked: dict[str, list[Ship | None]] = {
        key: [None] * one.docks[seats] for key, one in box.FACILITIES.items()
    }
    docked[box.HUB] *= seats
    for ship in view.ships:
        if ship.place in docked:
            docked[ship.place][ship.dock] = ship
    return docked


def _terms(view: View, facility: str) -> tuple[int, ...]:
    """The figures of a facility's caption."""
    match facility:
        case box.SOLAR:
            return facilities.solar_fuel(view, 1), facilities.solar_fuel(view, 6)
        case box.MINE:
            return (facilities.minimum_sum(view, box.MINE),)
        case box.MARKET:
            return (facilities.trade_price(view),)
        case box.ARTIFACT:
            return (view.turn.artifact_points,)
        case box.SHIPYARD if view.fleet(view.active) == box.SHIPS_EACH:
            return ()
    return facilities.price(view, facility)


def _planet(scene: Scene[View], news: set[str]) -> Context:
    view, step = scene.view, scene.view.step
    origin = step.origin if isinstance(step, Landing) else step.territory if isinstance(step, Swap) else None
    fields: dict[str, list[str]] = {}
    for field, territory in view.fields.items():
        fields.setdefault(territory, []).append(field)
    return {
        "territories": [
            Region(
                f"af-{key}",
                "alien_frontiers/planet.jinja:territory",
                key=key,
                colonies=view.colonies[key],
                fields=fields.get(key, ()),
                names=scene.names,
                is_origin=key == origin,
                is_news=key in news,
            )
            for key in shapes.SHAPES
        ],
        "relic": Region(
            "af-relic", "alien_frontiers/planet.jinja:relic", is_there=view.relic.owner == NOBODY
        ),
        "landing": Region(
            "af-landing",
            "alien_frontiers/planet.jinja:landing",
            owner=step.owner if isinstance(step, Landing | Swap) else None,
        ),
    }


def _players(scene: Scene[View], news: set[str]) -> Context:
    view = scene.view
    parts = {}
    for seat, player in enumerate(view.players):
        for name, count in (("fuel", player.fuel), ("ore", player.ore)):
            is_news = keys.resource(name, seat) in news
            parts[f"{name}-{seat}"] = Region(
                f"af-{name}-{seat}",
                "alien_frontiers/players.jinja:resource",
                name=name,
                seat=seat,
                count=count,
                is_news=is_news,
            )
        parts[f"supply-{seat}"] = Region(
            f"af-supply-{seat}",
            "alien_frontiers/players.jinja:supply",
            fleet=view.fleet(seat),
            colonies=player.colonies_left,
        )
        if seat != (scene.seat or 0):  # The viewer's own are in the facilities' captions.
            parts[f"bonuses-{seat}"] = Region(
                f"af-bonuses-{seat}", "alien_frontiers/players.jinja:bonuses", held=_bonuses(view, seat)
            )
        used = view.turn.used if seat == view.active else ()
        cards = [
            Region(
                f"af-{card}-{seat}",
                "alien_frontiers/cards.jinja:held",
                card=card,
                seat=seat,
                is_own=seat == scene.seat,
                is_used=card in used,
                is_news=keys.held(card, seat) in news,
            )
            for card in player.cards
        ]
        parts[f"cards-{seat}"] = Region(f"af-cards-{seat}", "alien_frontiers/cards.jinja:hand", cards=cards)
    return {"holdings": parts}


def _bonuses(view: View, seat: SeatNumber) -> list[str]:
    return [
        key
        for key, colonies in view.colonies.items()
        if (colonies[seat] or key == view.turn.borrowed) and territories.has_bonus(view, seat, key)
    ]


def _tray(scene: Scene[View]) -> Region:
    view = scene.view
    ships = [ship for ship in view.ships if ship.place in (box.UNPLACED, box.WARPING)]
    return Region(
        "af-tray",
        "alien_frontiers/players.jinja:tray",
        seat=view.active,
        name=scene.names[view.active],
        ships=sorted(ships, key=lambda ship: ship.value),
        round=view.round,
        is_own=scene.seat == view.active,
        is_landing=isinstance(view.step, Landing),
        is_over=view.over,
    )


def _choosers(scene: Scene[View]) -> Context:
    """What a move picks from that has no lasting place on the board."""
    view = scene.view
    victims = []
    if isinstance(view.step, Raid) and scene.moves:
        victims = [
            (seat, scene.names[seat], player.fuel, player.ore, () if view.step.taken else player.cards)
            for seat, player in enumerate(view.players)
            if seat != view.active
        ]
    salvage = [move.split()[-1] for move in scene.moves if move.startswith(f"discard {box.WARPER}")]
    fuels = [int(move.split()[2]) for move in scene.moves if move.startswith("end keeping")]
    return {
        "choosers": [
            Region("af-raid", "alien_frontiers/choosers.jinja:raid", victims=victims),
            Region("af-salvage", "alien_frontiers/choosers.jinja:salvage", discards=salvage),
            Region("af-keep", "alien_frontiers/choosers.jinja:keep", fuels=fuels),
        ]
    }


def _changed(events: list[Event]) -> set[str]:
    """The keys of what these events changed."""
    places = ("facility", "territory", "origin")
    changed = {event.facts[place] for event in events for place in places if place in event.facts}
    for event in events:
        facts = event.facts
        if "drawn" in facts:
            changed.update(map(keys.on_display, facts["drawn"]))
        if event.seat is not None and event.kind in ("claim", "steal-card", "salvage"):
            changed.add(keys.held(facts["card"], event.seat))
        if event.seat is not None and "circle" in facts:
            changed.add(keys.owner(event.seat))
        if event.kind == "steal":
            changed.add(keys.resource(facts["resource"], facts["victim"]))
    return changed
