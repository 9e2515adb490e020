"""How good a position is for a seat: its planet, fleet, cards and energy, less the enemy's."""

from functools import lru_cache
from math import sqrt

from games.engine import Seat, Weights
from games.planetoria.combat import fleet_bonus
from games.planetoria.components import Card
from games.planetoria.scoring import standing
from games.planetoria.sets import SETS
from games.planetoria.state import BATTLE, MOTHERSHIP_GUARD, PLANET_GUARD, Piece, Side, State
from games.planetoria.turns import FIRST_UPKEEP

WIN = 10_000.0
WEIGHTS: Weights = {
    "planet_life": 1.3,
    "planet_shield": 0.9,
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


def evaluate(state: State, seat: Seat, weights: Weights) -> float:
    if state.ending:
        places = standing(state).places
        return WIN * (places[1 - seat] - places[seat])
    # Each side is charged the upkeep that it pays before this seat next acts, so ending a turn gains nothing.
    charged = state.active == seat and state.turn + 1 >= FIRST_UPKEEP
    own = _side_worth(state, state.sides[seat], weights, mine=True, charged=True)
    return own - _side_worth(state, state.sides[1 - seat], weights, mine=False, charged=charged)


def _side_worth(state: State, side: Side, w: Weights, *, mine: bool, charged: bool) -> float:
    cards, fields = state.cards, side.fields
    bonus = fleet_bonus(fields, cards)
    ship_points, strategy_points = _level_points(state.card_set, side.deck)
    worth = (
        w["reserve_ship"] * ship_points * min(side.energy / 10, 1) + w["reserve_strategy"] * strategy_points
    )
    upkeep = 0
    for field, piece in fields.items():
        if not piece.face_up:
            worth += w["hidden"]
        if piece.kind == "strategy":
            worth += _strategy_worth(
                cards[piece.cards[0]], piece, w, armed=state.ask or field in side.thresholds
            )
        elif piece.kind == "planet":
            worth += w["planet_life"] * (piece.life - piece.max_life) + w["planet_shield"] * piece.shield
        else:
            fighting = field in BATTLE
            if piece.kind == "ship":
                upkeep += len(piece.cards)
                effects = sum(bool(cards[slug].abilities) for slug in piece.cards)
                ship = w["ship"] * len(piece.cards) + w["effect"] * effects + _unit_worth(piece, bonus, w)
                worth += ship if fighting else ship * w["docked"]
            elif fighting:
                worth += w["mothership"] - w["mothership_exposed"] + _unit_worth(piece, 0, w)
            else:
                worth += w["mothership"] + _hull_worth(piece, w)
            if mine and fighting and piece.attack and not piece.spent and not piece.jammed:
                worth += w["ready"] * piece.attack + w["boost"] * piece.boost
    if not state.beginner:
        guards = [fields[field] for field in PLANET_GUARD if field in fields]
        worth += sum(w["planet_guard"] + w["guard_hull"] * _hull_worth(guard, w) for guard in guards)
        worth += w["planet_covered"] * bool(guards)
        worth += w["mothership_covered"] * ("M" in fields and any(f in fields for f in MOTHERSHIP_GUARD))
    left = side.energy - upkeep * charged
    return worth + w["energy"] * (sqrt(left + 4) if left >= 0 else 2 + left / 4)


def _hull_worth(piece: Piece, w: Weights) -> float:
    return w["life"] * piece.life + w["shield"] * piece.shield + w["shield_up"] * (piece.shield > 0)


def _unit_worth(piece: Piece, bonus: int, w: Weights) -> float:
    attack = 0.0 if piece.attack is None else max(piece.attack + bonus - piece.weakened, 0)
    attack *= 1 - w["health"] * (1 - piece.life / piece.max_life)
    if piece.jammed:
        attack *= 1 - w["jammed"]
    return w["attack"] * attack + _hull_worth(piece, w) - w["corroded"] * piece.corroded


def _strategy_worth(card: Card, piece: Piece, w: Weights, *, armed: bool) -> float:
    worth = w["reserve_strategy"] * card.level
    if card.counter and armed:
        return worth + w["trap"]
    return worth + w["open_card"] if card.open and piece.face_up else worth


@lru_cache(maxsize=4096)
def _level_points(card_set: str, deck: tuple[str, ...]) -> tuple[int, int]:
    cards = [SETS[card_set][slug] for slug in deck]
    ships = sum(card.level for card in cards if card.kind == "ship")
    return ships, sum(card.level for card in cards) - ships
