"""How good a position is for a seat: its planet, fleet, cards and energy, less the enemy's."""

from functools import lru_cache
from math import sqrt

from games.core.engine import SeatNumber
from games.core.heuristics import Weights
from games.titles.planetoria.rules.combat import can_attack, fleet_bonus
from games.titles.planetoria.rules.scoring import standing
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import (
    BATTLE,
    MOTHERSHIP_GUARD,
    PLANET_GUARD,
    Field,
    Piece,
    Side,
    State,
)
from games.titles.planetoria.rules.turns import FIRST_UPKEEP

WIN = 10_000.0
WEIGHTS: Weights = {
    "planet_life": 2.2,
    "planet_shield": 1.5,
    "planet_guard": 3.0,  # For each card before the planet.
    "planet_covered": 4.0,  # For having any there.
    "guard_hull": 0.4,  # How much more a shield and life count before the planet.
    "mothership_covered": 1.0,
    "mothership": 6.0,
    "mothership_exposed": 3.0,  # Subtracted while it is in the battle zone.
    "ship": 1.0,
    "attack": 1.0,
    "shield": 0.35,
    "shield_up": 0.6,  # Any shield at all costs the enemy an attack.
    "life": 0.3,
    "health": 0.4,  # The share of a ship's attack that is written off as its life runs out.
    "effect": 0.8,
    "docked": 0.55,  # What is left of a ship's worth in the landing zone.
    "jammed": 0.75,  # The share of its attack that a jam takes.
    "corroded": 0.9,
    "ready": 0.12,  # For each point of attack not yet spent, so that no more is spent than needed.
    "boost": 0.4,
    "reserve_ship": 1.8,  # For each level point in the deck.
    "reserve_strategy": 0.35,
    "trap": 1.0,
    "open_card": 0.5,
    "hidden": 0.3,
    "energy": 9.0,  # Times its square root: the last points matter most.
}


def evaluate(state: State, seat: SeatNumber, weights: Weights) -> float:
    if state.ending:
        places = standing(state).places
        return WIN * (places[1 - seat] - places[seat])
    w = _cacheable(tuple(weights.items()))
    # Each side is charged the upkeep that it pays before this seat next acts, so ending a turn gains nothing.
    charged = state.active == seat and state.turn + 1 >= FIRST_UPKEEP
    own = _side_worth(state, state.sides[seat], w, mine=True, charged=True)
    return own - _side_worth(state, state.sides[1 - seat], w, mine=False, charged=charged)


class _Weights(dict[str, float]):
    """Weights that are known by their identity, so that what they give for a piece can be cached."""

    __hash__ = object.__hash__  # type: ignore[assignment]


_cacheable = lru_cache(maxsize=16)(_Weights)


def _side_worth(state: State, side: Side, w: _Weights, *, mine: bool, charged: bool) -> float:
    card_set, fields = state.card_set, side.fields
    bonus = fleet_bonus(fields, state.cards)
    ship_points, strategy_points = _level_points(card_set, side.deck)
    worth = w["reserve_ship"] * ship_points * min(side.energy / 10, 1)
    worth += w["reserve_strategy"] * strategy_points
    left = side.energy
    for field, piece in fields.items():
        worth += _piece_worth(card_set, field, piece, bonus, mine, w)
        if piece.kind == "ship":
            left -= len(piece.cards) * charged
        elif piece.kind == "strategy" and state.cards[piece.cards[0]].counter:
            worth += w["trap"] * (state.ask or field in side.thresholds)
    if not state.beginner:
        worth += w["planet_covered"] * (not fields.keys().isdisjoint(PLANET_GUARD))
        worth += w["mothership_covered"] * ("M" in fields and not fields.keys().isdisjoint(MOTHERSHIP_GUARD))
    return worth + w["energy"] * (sqrt(left + 4) if left >= 0 else 2 + left / 4)


@lru_cache(maxsize=8192)
def _piece_worth(card_set: str, field: Field, piece: Piece, bonus: int, mine: bool, w: _Weights) -> float:
    """Most pieces are the same from one simulated position to the next."""
    cards, fighting = [SETS[card_set][slug] for slug in piece.cards], field in BATTLE
    if piece.kind == "planet":
        return w["planet_life"] * (piece.life - piece.max_life) + w["planet_shield"] * piece.shield
    if piece.kind == "strategy":
        worth = w["reserve_strategy"] * cards[0].level + w["open_card"] * (cards[0].open and piece.face_up)
    elif piece.kind == "ship":
        worth = sum(w["ship"] + w["effect"] * bool(card.abilities) for card in cards)
        worth = (worth + _unit_worth(piece, bonus, w)) * (1 if fighting else w["docked"])
    elif fighting:
        worth = w["mothership"] - w["mothership_exposed"] + _unit_worth(piece, 0, w)
    else:
        worth = w["mothership"] + _hull_worth(piece, w)
    if mine and fighting and piece.attack and can_attack(piece):
        worth += w["ready"] * piece.attack + w["boost"] * piece.boost
    if field in PLANET_GUARD:
        worth += w["planet_guard"] + w["guard_hull"] * _hull_worth(piece, w)
    return worth + w["hidden"] * (not piece.face_up)


def _hull_worth(piece: Piece, w: Weights) -> float:
    return w["life"] * piece.life + w["shield"] * piece.shield + w["shield_up"] * (piece.shield > 0)


def _unit_worth(piece: Piece, bonus: int, w: Weights) -> float:
    attack = 0.0 if piece.attack is None else max(piece.attack + bonus - piece.weakened, 0)
    attack *= 1 - w["health"] * (1 - piece.life / piece.max_life)
    if piece.jammed:
        attack *= 1 - w["jammed"]
    return w["attack"] * attack + _hull_worth(piece, w) - w["corroded"] * piece.corroded


@lru_cache(maxsize=4096)
def _level_points(card_set: str, deck: tuple[str, ...]) -> tuple[int, int]:
    cards = [SETS[card_set][slug] for slug in deck]
    ships = sum(card.level for card in cards if card.kind == "ship")
    return ships, sum(card.level for card in cards) - ships
