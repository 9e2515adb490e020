"""Placing cards, moving units and repairing them."""

from games.core.engine import Event, Move
from games.titles.planetoria.rules.combat import piece_event, turn_up
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.effects import debuffs, ships
from games.titles.planetoria.rules.state import BATTLE, LANDING, Field, Piece, State

REPAIR_POINTS = 4
CURED: dict[str, dict[str, int]] = {
    "jam": {"jammed": False},
    "weakness": {"weakened": 0},
    "corrosion": {"corroded": 0},
}
MAX_TAKE_BACKS = 12  # Enough to clear every field once, and a bound on how long a setup can last.


def free_fields(state: State) -> tuple[list[Field], list[Field]]:
    """The active player's, in the battle zone and in the landing zone."""
    own = state.own
    landing = [] if own.landing_closed else [field for field in LANDING if field not in own.fields]
    return [field for field in state.battle if field not in own.fields], landing


def can_place(state: State, card: Card) -> bool:
    return card.kind == "strategy" or state.own.energy > 0


def placing_moves(card: Card, battle: list[Field], landing: list[Field]) -> list[Move]:
    hiding = battle + landing if card.kind == "strategy" or card.cloak else landing
    slug = card.slug
    return [f"place {slug} {field}" for field in battle + landing] + [f"hide {slug} {f}" for f in hiding]


def place(state: State, slug: str, field: Field, *, face_up: bool) -> list[Event]:
    seat, own, card = state.active, state.own, state.cards[slug]
    own.take_from_deck(slug)
    own.fields[field] = piece = Piece.new(card, face_up=face_up)
    if card.counter and not state.ask:
        own.thresholds[field] = 1
    placed = piece_event("place", seat, field, piece)
    if not face_up:
        return [placed, Event("secret", seat, {"cards": [slug]}, audience=seat)]
    own.show(slug)
    return [placed]


def can_take_back(state: State) -> bool:
    """An opening can be rearranged until an effect has been used."""
    return state.in_setup and not state.tally.used_effect and state.tally.take_backs < MAX_TAKE_BACKS


def take_back(state: State, field: Field) -> list[Event]:
    piece = state.own.remove(field)
    state.own.put_in_deck(piece.cards[0])
    if piece.face_up:
        state.own.show(piece.cards[0], times=-1)
    state.rearmed = tuple(other for other in state.rearmed if other != field)
    state.record(take_backs=state.tally.take_backs + 1)
    return [piece_event("take-back", state.active, field, piece)]


def moving_moves(state: State, battle: list[Field], landing: list[Field]) -> list[Move]:
    moves = []
    for field in (*BATTLE, *LANDING, "M"):
        piece = state.own.fields.get(field)
        if piece is None or piece.spent or piece.kind == "strategy":
            continue
        if field in BATTLE:
            moves += [f"shift {field} {to}" for to in battle]
            moves += [f"land {field} {to}" for to in (landing if piece.kind == "ship" else ["M"])]
        else:
            moves += [f"launch {field} {to}" for to in battle]
    return moves


def move_unit(state: State, verb: str, origin: Field, field: Field) -> list[Event]:
    seat, own = state.active, state.own
    own.fields[field] = piece = own.remove(origin)
    if verb == "shift":
        own.change(field, spent=True)
    elif verb == "land":
        own.change(field, landed=True)
    else:
        own.change(field, spent=piece.landed or piece.repaired)
        turn_up(state, seat, field)
    return [piece_event(verb, seat, field, own.fields[field], origin=origin)]


def repair_splits(piece: Piece) -> list[tuple[int, int]]:
    """The shield and life that one repair can restore. A mothership's goes to one or the other."""
    return [
        (shield, life)
        for shield in range(min((piece.max_shield or 0) - piece.shield, REPAIR_POINTS), -1, -1)
        for life in range(min(piece.max_life - piece.life, REPAIR_POINTS - shield), -1, -1)
        if (shield or life) and not (piece.kind == "mothership" and shield and life)
    ]


def repairable(state: State) -> list[Field]:
    """A turn's repairs go either to ships, once each, or to the mothership, once."""
    own, repaired = state.own, state.tally.repaired
    docked = (
        [] if repaired == "mothership" else [f for f in ships(own, LANDING) if not own.fields[f].repaired]
    )
    return [*docked, "M"] if "M" in own.fields and not repaired else docked


def repair_moves(state: State) -> list[Move]:
    moves = []
    for field in repairable(state):
        piece = state.own.fields[field]
        moves += [f"repair {field} {shield} {life}" for shield, life in repair_splits(piece)]
        moves += [f"cure {field} {debuff}" for debuff in debuffs(piece)]
    return moves


def repair(state: State, field: Field, shield: int, life: int) -> list[Event]:
    piece = state.own.fields[field]
    state.own.change(field, shield=piece.shield + shield, life=piece.life + life, repaired=True)
    state.record(repaired=piece.kind)
    return [piece_event("repair", state.active, field, piece, shield=shield, life=life)]


def cure(state: State, field: Field, debuff: str) -> list[Event]:
    piece = state.own.change(field, repaired=True, **CURED[debuff])
    state.record(repaired="ship")
    return [piece_event("remove-debuff", state.active, field, piece, debuff=debuff)]
