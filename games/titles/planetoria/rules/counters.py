"""Counters: arming them, and which one answers an attack or a strategy."""

from games.core.engine import Event, Move
from games.titles.planetoria.rules.combat import (
    attack_strength,
    destroy,
    piece_event,
    strongest_attacker,
    turn_up,
)
from games.titles.planetoria.rules.effects import Targets, can_pay, resolve
from games.titles.planetoria.rules.state import BATTLE, LANDING, Attack, Field, State, Strategy

THRESHOLDS = range(1, 21)


def arming_moves(state: State) -> list[Move]:
    if state.ask:
        return []
    own, moves = state.own, []
    for field in BATTLE + LANDING:
        piece = own.fields.get(field)
        if piece and state.cards[piece.cards[0]].counter and field not in state.rearmed:
            moves += [f"arm {field}", f"disarm {field}"] if field in own.thresholds else [f"arm {field}"]
    return moves


def arm(state: State, field: Field, threshold: int) -> list[Event]:
    """Set a counter's threshold, or with 0 disarm it. Nobody else learns of it."""
    state.own.thresholds.pop(field, None)
    if threshold:
        state.own.thresholds[field] = threshold
    state.rearmed += (field,)
    facts = {"field": field, "cards": [*state.own.fields[field].cards], "threshold": threshold}
    return [Event("arm", state.active, facts, audience=state.active)]


def can_be_answered(state: State, action: Attack | Strategy) -> bool:
    return not state.in_setup and (isinstance(action, Attack) or not state.cards[action.card].counter)


def usable_counters(state: State, action: Attack | Strategy) -> list[Field]:
    """The opponent's counters whose trigger, cost, element and target fit, in their order of firing."""
    trigger = "on-attack" if isinstance(action, Attack) else "on-strategy"
    return [
        field
        for field in BATTLE + LANDING
        if (piece := state.enemy.fields.get(field))
        and (ability := (card := state.cards[piece.cards[0]]).counter)
        and ability.trigger == trigger
        and can_pay(state, 1 - state.active, card, ability, field)
        and (ability.target != "lead" or _strongest_as_target(state, action))
    ]


def armed_counter(state: State, action: Attack | Strategy) -> Field | None:
    """The one counter that fires by itself, if any."""
    if not (thresholds := state.enemy.thresholds):
        return None
    if isinstance(action, Attack):
        size = attack_strength(state, action.attackers)
    else:
        size = state.cards[action.card].level
    return next(
        (f for f in usable_counters(state, action) if f in thresholds and size >= thresholds[f]), None
    )


def must_be_asked(state: State, action: Attack | Strategy) -> bool:
    """Any face-down card counts. If only real counters did, the question would reveal that one lies there."""
    hidden = any(not piece.face_up for piece in state.enemy.fields.values())
    return hidden or bool(usable_counters(state, action))


def fire(state: State, field: Field, action: Attack | Strategy) -> tuple[list[Event], bool]:
    """Show, pay for, resolve and scrap the opponent's counter. Also says whether it cancels the action."""
    seat, side = 1 - state.active, state.enemy
    card = state.cards[side.fields[field].cards[0]]
    assert card.counter
    turn_up(state, seat, field)
    side.energy -= card.cost(card.counter)
    fired = piece_event("counter", seat, field, side.fields[field], cost=card.cost(card.counter))
    destroy(state, seat, field)
    targets = _strongest_as_target(state, action) if card.counter.target == "lead" else ()
    return [fired, *resolve(state, seat, card.counter, targets)], "cancel" in card.counter.amounts


def _strongest_as_target(state: State, action: Attack | Strategy) -> Targets:
    field = strongest_attacker(state, action.attackers) if isinstance(action, Attack) else None
    return (field,) if field else ()
