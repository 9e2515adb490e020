"""Attacks that name only their target, and leave choosing the attackers to the rules.

Each is one or two ordinary attacks: the first breaks the shield, and the second takes life.

- `break`: the cheapest attack that breaks the shield.
- `destroy`: the cheapest attacks that destroy the card.
- `damage`: the cheapest attacks that take all that a planet's limit allows, where that leaves it standing.
- `attack-all`: every ready unit, with as few as possible spent on the shield.

The cheapest uses the least attack in all, then the fewest face-down units, then the fewest units.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.core.engine import Event, Move
from games.titles.planetoria.rules import actions
from games.titles.planetoria.rules.combat import (
    attack_of,
    attack_strength,
    attack_targets,
    fleet_bonus,
    ready_attackers,
)
from games.titles.planetoria.rules.counters import must_be_asked
from games.titles.planetoria.rules.limits import damage_left
from games.titles.planetoria.rules.state import FIRST_TURN, LANDING, Attack, Field, State

VERBS = ("break", "destroy", "damage", "attack-all")
Attackers = tuple[Field, ...]


class Unit(NamedTuple):
    field: Field
    attack: int
    face_down: bool


class Needs(NamedTuple):
    """The total attack that a target takes, before any halving."""

    shield: int
    life: int  # All that it can lose this turn.
    survives: bool = False


def quick_moves(state: State) -> list[Move]:
    """Bots list the legal moves at every step of a search, so this adds up attacks and picks no attackers."""
    if state.in_setup or not (units := _ready_units(state)):
        return []
    totals = 1  # Bit n is set if some of the units add up to n.
    for unit in units:
        totals |= totals << unit.attack
    return [
        f"{verb} {target}"
        for target in attack_targets(state)
        for verb in _verbs(state, target, units, totals)
    ]


def _verbs(state: State, target: Field, units: tuple[Unit, ...], totals: int) -> Iterator[str]:
    total, needs = totals.bit_length() - 1, _needs(state, target)
    if needs is None:
        yield from ["attack-all"] if total >= _before_halving(state, 1) else []
        return
    if total < needs.shield:
        return
    enough = totals >> needs.shield
    left = total - needs.shield - ((enough & -enough).bit_length() - 1)
    if needs.shield:
        yield "break"
        # An attack that waits for the defender's answer ends the move, so no second one can be promised.
        if state.ask and must_be_asked(state, Attack(tuple(unit.field for unit in units), target)):
            return
    if not needs.life or left < _before_halving(state, 1):
        return
    if left >= needs.life:
        yield "damage" if needs.survives else "destroy"
    if left < needs.life or len(units) > 1 + bool(needs.shield):
        yield "attack-all"


def attacks_for(state: State, verb: str, target: Field) -> tuple[Attackers, ...]:
    """The attackers of each attack that a legal quick move makes."""
    units, needs = _ready_units(state), _needs(state, target) or Needs(0, 0)
    first, second = _cheapest(units, needs.shield, needs.life if verb in ("destroy", "damage") else 0)
    if verb == "attack-all":
        second = tuple(unit.field for unit in units if unit.field not in first)
    return tuple(attackers for attackers in (first, second) if attackers)


def play(state: State, verb: str, target: Field) -> list[Event]:
    """No second attack follows a counter that has saved the shield, or has cost the others some strength."""
    *openers, last = attacks_for(state, verb, target)
    promised = attack_strength(state, last)
    events = [event for attackers in openers for event in actions.attack(state, attackers, target)]
    if openers and (state.enemy.fields[target].shield or attack_strength(state, last) < promised):
        return events
    return events + actions.attack(state, last, target)


def _ready_units(state: State) -> tuple[Unit, ...]:
    fields = state.own.fields
    bonus = fleet_bonus(fields, state.cards)
    return tuple(
        Unit(field, attack, not fields[field].face_up)
        for field in ready_attackers(state.own)
        if (attack := attack_of(fields[field], bonus))
    )


def _needs(state: State, target: Field) -> Needs | None:
    """None for a face-down card in the battle zone, whose values are a secret."""
    piece = state.enemy.fields[target]
    if target not in LANDING and not piece.face_up:
        return None
    if target in LANDING or piece.kind == "strategy":
        return Needs(0, _before_halving(state, 1))
    limit = None
    if target == "P":
        limit = damage_left(state.planet_card(1 - state.active), state.tally, state.beginner)
    life = piece.life if limit is None else min(piece.life, limit)
    return Needs(_before_halving(state, piece.shield), _before_halving(state, life), life < piece.life)


def _before_halving(state: State, strength: int) -> int:
    return 2 * strength if state.turn == FIRST_TURN else strength


@lru_cache(maxsize=1024)
def _cheapest(units: tuple[Unit, ...], shield: int, life: int) -> tuple[Attackers, Attackers]:
    """The units for the shield, and those for the life."""
    for chosen in _cheapest_first(units):
        if (total := _total(chosen)) < shield + life:
            continue
        first = next(some for some in _cheapest_first(chosen) if _total(some) >= shield)
        if total - _total(first) >= life:
            return tuple(u.field for u in first), tuple(u.field for u in chosen if u not in first)
    raise ValueError("These units are not enough.")


def _cheapest_first(units: tuple[Unit, ...]) -> list[tuple[Unit, ...]]:
    groups = [group for size in range(len(units) + 1) for group in combinations(units, size)]
    return sorted(groups, key=lambda group: (_total(group), sum(unit.face_down for unit in group)))


def _total(units: tuple[Unit, ...]) -> int:
    return sum(unit.attack for unit in units)
