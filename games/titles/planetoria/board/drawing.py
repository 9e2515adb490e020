"""From a view to the two sides of the field, the deck tray and the piles."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from games.core.board import Context, Scene, ScoreRow
from games.core.engine import Event, SeatNumber
from games.titles.planetoria.board.faces import Face, in_play, printed
from games.titles.planetoria.board.taps import deck_key, enemy_key
from games.titles.planetoria.rules.combat import guarded
from games.titles.planetoria.rules.components import ENEMY_TARGETS
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIRST_TURN,
    LANDING,
    LAST_ROUND,
    MOTHERSHIP_GUARD,
    PLANET_GUARD,
    Answer,
    Arming,
    Attack,
    Field,
    Holding,
    Squad,
    Strategy,
    battle_zone,
)
from games.titles.planetoria.rules.turns import IDLE_LIMIT
from games.titles.planetoria.rules.view import View

Spot = tuple[SeatNumber, Field]
HIDDEN_TIP = "A face-down card: a ship, a strategy or a counter. Attacking it turns it up."


class Cell(NamedTuple):
    field: Field
    key: str
    classes: str
    label: str
    tip: str
    face: Face | None
    hidden: bool  # Face down, whether or not the viewer knows it.
    holds: str  # Its side, one card and, if the viewer knows it, which: for the card's flight.


class Stack(NamedTuple):
    """The copies of one card in a deck or a pile."""

    face: Face
    copies: int
    key: str
    held: bool


class Pile(NamedTuple):
    key: str
    title: str
    stacks: tuple[Stack, ...]


class Flank(NamedTuple):
    """One player's half of the table."""

    seat: SeatNumber
    name: str
    active: bool
    battle: tuple[Cell, ...]
    home: tuple[Cell, ...]
    energy: int
    upkeep: str
    deck_size: int
    scrapyard_size: int
    mothership_guarded: bool
    planet_guarded: bool


def draw(scene: Scene[View]) -> Context:
    view, near = scene.view, scene.view.seat or 0
    news, involved = _news(scene.news), _involved(view)
    secrets = view.own.secrets if view.seat is not None else None
    held = view.step.card if isinstance(view.step, Holding) else ""
    return {
        "near": _flank(scene, near, news, involved),
        "far": _flank(scene, 1 - near, news, involved),
        "beginner": view.beginner,
        "status": _status(view),
        "pending": _pending(view),
        "has_tray": secrets is not None,
        "tray": _stacks(view.card_set, tuple(secrets.deck), held) if secrets else (),
        "tray_closed": view.turn == FIRST_TURN and view.seat == 0,
        "piles": _piles(scene),
    }


def _flank(scene: Scene[View], seat: SeatNumber, news: set[Spot], involved: Mapping[Spot, str]) -> Flank:
    view, side = scene.view, scene.view.sides[seat]
    known = [piece for field in side.fields if (piece := side.piece(field))]
    upkeep = sum(len(piece.cards) for piece in known if piece.kind == "ship")

    def cells(fields: Iterable[Field]) -> tuple[Cell, ...]:
        return tuple(_cell(scene, seat, f, (seat, f) in news, involved.get((seat, f), "")) for f in fields)

    return Flank(
        seat,
        scene.names[seat],
        seat == view.active,
        cells(battle_zone(view.beginner)),
        cells(("M", *LANDING, "P")),
        side.energy,
        f"{upkeep}{'+' if len(known) < len(side.fields) else ''}",
        side.deck_size,
        side.scrapyard_size,
        guarded(side.fields, MOTHERSHIP_GUARD, view.beginner),
        guarded(side.fields, PLANET_GUARD, view.beginner),
    )


def _cell(scene: Scene[View], seat: SeatNumber, field: Field, is_news: bool, role: str) -> Cell:
    view, side = scene.view, scene.view.sides[seat]
    lying, piece = side.fields.get(field), side.piece(field)
    closed = side.landing_closed and (field in LANDING or field == "M")
    face = None
    if piece:
        is_armable = side.secrets and not view.ask and view.cards[piece.cards[0]].counter
        threshold = side.secrets.thresholds.get(field, 0) if side.secrets and is_armable else None
        face = in_play(view.card_set, piece, side.fleet_bonus if field in BATTLE else 0, threshold)
        label, tip = face.label, face.tip
    elif lying:
        label, tip = "a face-down card" + ", spent" * lying.spent, HIDDEN_TIP
    else:
        label, tip = ("closed", "Lost with the mothership.") if closed else ("free", _purpose(view, field))
    states = {"is-spent": lying and lying.spent, "is-news": is_news, "is-closed": closed, role: role}
    owner = "Your" if seat == view.seat else "Enemy" if view.seat is not None else f"{scene.names[seat]}'s"
    is_near = seat == (view.seat or 0)
    return Cell(
        field,
        field if is_near else enemy_key(field),
        " ".join(name for name, holds in states.items() if holds),
        f"{owner} {field}: {label}",
        tip,
        face,
        hidden=lying is not None and not lying.face_up,
        holds=f"{'near' if is_near else 'far'} 1 {face.card.slug if face else ''}" if lying else "",
    )


def _purpose(view: View, field: Field) -> str:
    if field == "M":
        return "The mothership's own field, where it can be repaired."
    if field in LANDING:
        return "A landing field: ships are repaired here, and any card can lie face down."
    if field in MOTHERSHIP_GUARD and not view.beginner:
        return "A battle field. A card here guards the mothership and the landing zone."
    return "A battle field." + " A card here guards the planet." * (field in PLANET_GUARD)


def _news(events: Iterable[Event]) -> set[Spot]:
    """The fields that these events acted from, on or against."""
    spots = set()
    for event in events:
        if event.seat is not None:
            owner = 1 - event.seat if event.kind == "attack" else event.seat
            spots.add((owner, event.facts.get("field", "")))
            spots |= {(1 - event.seat, field) for field in event.facts.get("against", [])}
    return spots


def _involved(view: View) -> dict[Spot, str]:
    """The cards that the decision in progress is about."""
    seat = view.active
    match view.step:
        case Squad(attackers):
            return {(seat, field): "is-chosen" for field in attackers}
        case Arming(field):
            return {(seat, field): "is-chosen"}
        case Answer(Attack(attackers, target)):
            return {(seat, field): "is-chosen" for field in attackers} | {(1 - seat, target): "is-target"}
        case Answer(Strategy(slug, targets)):
            ability = view.cards[slug].use
            owner = 1 - seat if ability and ability.target in ENEMY_TARGETS else seat
            return {(owner, field): "is-target" for field in targets}
    return {}


def _pending(view: View) -> Face | None:
    """The strategy that waits for an answer."""
    if isinstance(view.step, Answer) and isinstance(view.step.action, Strategy):
        return printed(view.cards[view.step.action.card])
    return None


def _status(view: View) -> str:
    if view.in_setup:
        return "Setup"
    status = f"Round {view.turn // 2} of {LAST_ROUND}"
    if view.turn == FIRST_TURN:
        return f"{status} · attacks are halved"
    if view.idle_turns > 1 and not view.ending:
        return f"{status} · {view.idle_turns} of {IDLE_LIMIT} idle turns"
    return status


@lru_cache(maxsize=512)
def _stacks(card_set: str, slugs: tuple[str, ...], held: str = "") -> tuple[Stack, ...]:
    """Ships before strategies, the highest level first."""
    copies = Counter(slugs)
    cards = sorted((SETS[card_set][slug] for slug in copies), key=lambda c: (c.kind, -c.level, c.name))
    return tuple(
        Stack(printed(card), copies[card.slug], deck_key(card.slug), card.slug == held)
        for card in cards
        if card.level
    )


def _piles(scene: Scene[View]) -> list[Pile]:
    view, piles = scene.view, []
    for seat in (1 - (view.seat or 0), view.seat or 0):
        side, whose = view.sides[seat], "Your" if seat == view.seat else f"{scene.names[seat]}'s"
        if side.secrets is None:
            title = f"{whose} cards seen so far" if view.seat is None else "Enemy cards seen so far"
            piles.append(
                Pile(f"seen-{seat}", title, _stacks(view.card_set, tuple(Counter(side.shown).elements())))
            )
            continue
        if seat != view.seat:
            piles.append(
                Pile(f"deck-{seat}", f"{whose} deck", _stacks(view.card_set, tuple(side.secrets.deck)))
            )
        wrecks = _stacks(view.card_set, tuple(side.secrets.scrapyard))
        piles.append(Pile(f"scrapyard-{seat}", f"{whose} scrapyard", wrecks))
    return piles


def score_sheet(view: View) -> list[ScoreRow]:
    planets = [side.planet for side in view.sides]
    return [
        ScoreRow("Planet’s life left", [f"{planet.life} of {planet.max_life}" for planet in planets]),
        ScoreRow("Life lost", [planet.life - planet.max_life for planet in planets]),
    ]
