"""From a view to the board's regions: the two sides, the line between them, and the tray below."""

from collections import Counter
from collections.abc import Iterable, Mapping

from games.core.board import Context, Scene
from games.core.engine import Event, SeatNumber
from games.core.regions import Region
from games.titles.planetoria.board.fields import Cell
from games.titles.planetoria.board.keys import enemy_key
from games.titles.planetoria.board.taps import card_used
from games.titles.planetoria.rules.combat import guarded
from games.titles.planetoria.rules.components import ENEMY_TARGETS, Cards
from games.titles.planetoria.rules.limits import strategies_left
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIRST_TURN,
    LANDING,
    MOTHERSHIP_GUARD,
    PLANET_GUARD,
    Answer,
    Arming,
    Attack,
    Field,
    JointAttack,
    PickedCard,
    Piece,
    Strategy,
    battle_zone,
)
from games.titles.planetoria.rules.view import View

Location = tuple[SeatNumber, Field]
HOME = ("M", *LANDING, "P")


def draw(scene: Scene[View]) -> Context:
    view, near = scene.view, scene.view.seat or 0
    news, roles = _news(scene.news), _roles(view)
    counter = next((event for event in reversed(scene.news) if event.kind == "counter"), None)
    return {
        "beginner": view.beginner,
        "far": _side(scene, 1 - near, news, roles),
        "front": Region(
            "pl-front",
            "planetoria/sides.jinja:front",
            turn=view.turn,
            idle_turns=0 if view.ending else view.idle_turns,
            strategies_left=_strategies_left(view),
            counter=counter and (counter.facts["cards"], counter.facts["field"]),
        ),
        "near": _side(scene, near, news, roles),
        "decks": _decks(view),
        "menus": Region("pl-menus", "planetoria/tray.jinja:menus", card_set=view.card_set, **_menus(scene)),
    }


def _strategies_left(view: View) -> int | None:
    """For the player whose turn it is, once they have used one."""
    if view.ending or not view.tally.strategies:
        return None
    return strategies_left(view.cards[view.sides[view.active].planet.cards[0]], view.tally)


def in_deck_order(cards: Cards, slugs: Iterable[str]) -> list[tuple[str, int]]:
    """Each ship and strategy with its number of copies: ships first, and the highest level first."""
    stacks = [(cards[slug], copies) for slug, copies in Counter(slugs).items()]
    ranked = sorted([(card.kind, -card.level, card.slug, copies) for card, copies in stacks if card.level])
    return [(slug, copies) for _kind, _level, slug, copies in ranked]


def _side(scene: Scene[View], seat: SeatNumber, news: set[Location], roles: Mapping[Location, str]) -> Region:
    view, side = scene.view, scene.view.sides[seat]
    is_near = seat == (view.seat or 0)
    place = "near" if is_near else "far"
    owner = scene.names[seat] if view.seat is None else ""
    held = view.step.card if isinstance(view.step, PickedCard) and seat == view.seat == view.active else ""
    thresholds = side.secrets.thresholds if side.secrets and not view.ask else None

    def region(field: Field) -> Region:
        lying, threshold = side.fields.get(field), None
        if thresholds is not None and isinstance(lying, Piece) and view.cards[lying.cards[0]].counter:
            threshold = thresholds.get(field, 0)
        cell = Cell(
            view.card_set,
            view.beginner,
            owner,
            is_near,
            field,
            lying,
            side.fleet_bonus if lying and field in BATTLE else 0,
            threshold,
            side.landing_closed and field not in BATTLE and field != "P",
            (seat, field) in news,
            roles.get((seat, field), ""),
            "" if lying else held,
        )
        return Region(
            f"pl-{field if is_near else enemy_key(field)}", "planetoria/sides.jinja:field", cell=cell
        )

    known = [piece for piece in side.fields.values() if isinstance(piece, Piece)]
    return Region(
        f"pl-{place}",
        "planetoria/sides.jinja:side",
        place=place,
        seat=seat,
        name=scene.names[seat],
        battle=[region(field) for field in battle_zone(view.beginner)],
        home=[region(field) for field in HOME],
        guards=not view.beginner
        and [guarded(side.fields, zone, view.beginner) for zone in (MOTHERSHIP_GUARD, PLANET_GUARD)],
        has_mothership=not side.landing_closed,
        power=Region(
            f"pl-{place}-power",
            "planetoria/sides.jinja:power",
            energy=side.energy,
            upkeep=sum([len(piece.cards) for piece in known if piece.kind == "ship"]),
            has_unknown=len(known) < len(side.fields),
        ),
        piles=Region(
            f"pl-{place}-piles",
            "planetoria/sides.jinja:piles",
            place=place,
            seat=seat,
            name=scene.names[seat],
            deck_size=side.deck_size,
            scrapyard_size=side.scrapyard_size,
            is_mine=seat == view.seat,
            peek_url=scene.peek_url,
        ),
    )


def _news(events: Iterable[Event]) -> set[Location]:
    """The fields that these events acted from, on or against."""
    locations = set()
    for event in events:
        if event.seat is not None:
            owner = 1 - event.seat if event.kind == "attack" else event.seat
            locations.add((owner, event.facts.get("field", "")))
            locations.update((1 - event.seat, field) for field in event.facts.get("against", ()))
    return locations


def _roles(view: View) -> dict[Location, str]:
    """The cards that the decision in progress is about."""
    seat = view.active
    match view.step:
        case JointAttack(attackers):
            return {(seat, field): "chosen" for field in attackers}
        case Arming(field):
            return {(seat, field): "chosen"}
        case Answer(Attack(attackers, target)):
            return {(seat, field): "chosen" for field in attackers} | {(1 - seat, target): "target"}
        case Answer(Strategy(slug, targets)):
            ability = view.cards[slug].use
            owner = 1 - seat if ability and ability.target in ENEMY_TARGETS else seat
            return {(owner, field): "target" for field in targets}
    return {}


def _decks(view: View) -> list[Region]:
    """A player's own deck. Where both are open, both; and for a spectator, what each side has shown."""
    near = view.seat or 0
    is_playing = view.seat is not None and view.enemy.secrets is None
    return [_deck(view, seat) for seat in ([near] if is_playing else [1 - near, near])]


def _deck(view: View, seat: SeatNumber) -> Region:
    side, is_mine = view.sides[seat], seat == view.seat
    held = view.step.card if isinstance(view.step, PickedCard) and seat == view.active else ""
    slugs = side.secrets.deck if side.secrets else Counter(side.shown).elements()
    stacks = [
        Region(
            f"pl-deck-{slug}" if is_mine else f"pl-stack-{seat}-{slug}",
            "planetoria/tray.jinja:stack",
            card_set=view.card_set,
            slug=slug,
            copies=copies,
            is_mine=is_mine,
            is_held=slug == held,
        )
        for slug, copies in in_deck_order(view.cards, slugs)
    ]
    return Region(
        f"pl-cards-{seat}",
        "planetoria/tray.jinja:deck",
        seat=seat,
        kind="own" if is_mine else "open" if side.secrets else "seen",
        stacks=stacks,
        is_closed=view.turn == FIRST_TURN and seat == 0 and is_mine,
    )


def _menus(scene: Scene[View]) -> Context:
    """What covers the deck for a while: choices too many for the action bar, or a strategy to answer."""
    view = scene.view
    repairs: dict[Field, list[tuple[int, int]]] = {}
    salvages: dict[str, list[str]] = {}
    verbs = ("repair", "use") if view.own.scrapyard_size else "repair"
    for move in scene.moves:
        if not move.startswith(verbs):
            continue
        verb, source, *named = move.split()
        if verb == "repair":
            repairs.setdefault(source, []).append((int(named[0]), int(named[1])))
        elif named and named[-1] in view.cards:
            ability = card_used(view, source)[1].use
            if ability and "salvage" in ability.amounts:
                salvages.setdefault(source, []).append(named[-1])
    action = view.step.action if isinstance(view.step, Answer) else None
    return {
        "repairs": {field: sorted(splits, key=sum, reverse=True) for field, splits in repairs.items()},
        "salvages": salvages,
        "is_arming": isinstance(view.step, Arming) and bool(scene.moves),
        "strategy": action.card if isinstance(action, Strategy) else "",
    }
