"""How good a position is for a seat: its planet, fleet, cards and energy, less the enemy's."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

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
    "own_guard": 1.0,  # A factor on these five, on the seat's own side.
    "enemy_fleet": 1.0,  # A factor on all the rest, on the enemy's side.
    "mothership_covered": 1.0,
    "mothership": 6.0,
    "mothership_exposed": 3.0,  # Subtracted while it is in the battle zone.
    "mothership_sortie": 2.0,  # Added instead in the beginner variant, where it is no safer on its field.
    "ship": 1.0,
    "fused": 1.0,  # Subtracted: it attacks only once, and has one shield to break.
    "attack": 1.0,
    "shield": 0.35,
    "shield_up": 0.6,  # Any shield at all costs the enemy an attack.
    "life": 0.3,
    "health": 0.4,  # For each point of attack, what is written off as a ship's life runs out.
    "effect": 0.8,
    "docked": 0.55,  # What is left of a ship's worth in the landing zone.
    "jammed": 0.75,  # Subtracted for each point of attack.
    "corroded": 0.9,
    "ready": 0.12,  # For each point of attack not yet spent, so that no more is spent than needed.
    "boost": 0.4,
    "reserve_ship": 0.25,  # For each point of attack, shield and life in the deck.
    "reserve_strategy": 0.35,  # For each level point.
    "trap": 1.0,
    "open_card": 0.5,  # For an Open card, or one with an element, that lies face up.
    "hidden": 0.3,
    "energy": 9.0,  # Times its square root: the last points matter most.
}
RUSH_WEIGHTS: Weights = {
    "planet_life": 4.0,
    "planet_shield": 4.0,
    "planet_guard": 8.0,
    "planet_covered": 8.0,
    "guard_hull": 2.0,
    "own_guard": 0.1,
    "enemy_fleet": 0.15,
    "mothership_exposed": 1.0,
    "ready": 0.5,
    "boost": 0.6,
    "reserve_strategy": 0.05,
    "energy": 1.0,
}
GUARD_WEIGHTS: Weights = {"planet_guard": 6.0, "guard_hull": 1.0, "own_guard": 2.0}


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
    card_set, cards, fields = state.card_set, state.cards, side.fields
    bonus = fleet_bonus(fields, cards)
    ship_values, strategy_points = _reserves(card_set, side.deck)
    fleet = w["reserve_ship"] * ship_values * min(side.energy / 10, 1)
    fleet += w["reserve_strategy"] * strategy_points
    defence, left = 0.0, side.energy
    for field, piece in fields.items():
        in_fleet, in_defence, upkeep, is_counter = _piece_worth(card_set, field, piece, bonus, mine, w)
        fleet += in_fleet
        defence += in_defence
        if charged:
            left -= upkeep
        if is_counter and (state.ask or field in side.thresholds):
            fleet += w["trap"]
    if "M" not in fields and not side.landing_closed:  # The mothership is in the battle zone.
        fleet += w["mothership_sortie"] if state.beginner else -w["mothership_exposed"]
    if not state.beginner:
        defence += w["planet_covered"] * (not fields.keys().isdisjoint(PLANET_GUARD))
        fleet += w["mothership_covered"] * ("M" in fields and not fields.keys().isdisjoint(MOTHERSHIP_GUARD))
    fleet += w["energy"] * (sqrt(left + 4) if left >= 0 else 2 + left / 4)
    return fleet + w["own_guard"] * defence if mine else w["enemy_fleet"] * fleet + defence


class _PieceWorth(NamedTuple):
    fleet: float
    defence: float  # Of the planet.
    upkeep: int = 0
    is_counter: bool = False


@lru_cache(maxsize=8192)
def _piece_worth(
    card_set: str, field: Field, piece: Piece, bonus: int, mine: bool, w: _Weights
) -> _PieceWorth:
    """Most pieces are the same from one simulated position to the next."""
    cards, fighting = [SETS[card_set][slug] for slug in piece.cards], field in BATTLE
    if piece.kind == "planet":
        return _PieceWorth(
            0, w["planet_life"] * (piece.life - piece.max_life) + w["planet_shield"] * piece.shield
        )
    if piece.kind == "strategy":
        worth = w["reserve_strategy"] * cards[0].level
        worth += w["open_card"] * (piece.face_up and (cards[0].open or bool(cards[0].element)))
    elif piece.kind == "ship":
        worth = (
            w["ship"] - w["fused"] * (len(cards) - 1) + w["effect"] * sum(bool(c.abilities) for c in cards)
        )
        worth = (worth + _unit_worth(piece, bonus, w)) * (1 if fighting else w["docked"])
    elif fighting:
        worth = w["mothership"] + _unit_worth(piece, 0, w)
    else:
        worth = w["mothership"] + _hull_worth(piece, w)
    if mine and fighting and piece.attack and can_attack(piece):
        worth += w["ready"] * piece.attack + w["boost"] * piece.boost
    return _PieceWorth(
        fleet=worth + w["hidden"] * (not piece.face_up),
        defence=w["planet_guard"] + w["guard_hull"] * _hull_worth(piece, w) if field in PLANET_GUARD else 0,
        upkeep=len(cards) if piece.kind == "ship" else 0,
        is_counter=cards[0].counter is not None,
    )


def _hull_worth(piece: Piece, w: Weights) -> float:
    return w["life"] * piece.life + w["shield"] * piece.shield + w["shield_up"] * (piece.shield > 0)


def _unit_worth(piece: Piece, bonus: int, w: Weights) -> float:
    attack = 0.0 if piece.attack is None else max(piece.attack + bonus - piece.weakened, 0)
    each = w["attack"] - w["health"] * (1 - piece.life / piece.max_life) - w["jammed"] * piece.jammed
    return each * attack + _hull_worth(piece, w) - w["corroded"] * piece.corroded


@lru_cache(maxsize=4096)
def _reserves(card_set: str, deck: tuple[str, ...]) -> tuple[int, int]:
    """The sum of the ships' values, and of the strategies' levels."""
    cards = [SETS[card_set][slug] for slug in deck]
    ships = sum((card.attack or 0) + (card.shield or 0) + card.life for card in cards if card.kind == "ship")
    return ships, sum(card.level for card in cards if card.kind == "strategy")
