"""Attacking and using effects: the actions that are declared, perhaps countered, and then resolved."""

from games.core.engine import Event, Move
from games.titles.planetoria.rules import counters
from games.titles.planetoria.rules.combat import (
    attack_strength,
    destroy,
    hit,
    piece_event,
    strongest_attacker,
    turn_up,
)
from games.titles.planetoria.rules.components import ENEMY_TARGETS, Card
from games.titles.planetoria.rules.effects import Targets, can_pay, resolve, ships, target_choices
from games.titles.planetoria.rules.limits import fusions_left, strategies_left
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIELDS,
    LANDING,
    Answer,
    Attack,
    Field,
    State,
    Strategy,
)

SECOND_PART = "+"  # "B3+" is the effect of the second card in the fused ship on B3.


def source_of(word: str) -> tuple[Field, int]:
    """The field and the part of its piece that a move names."""
    return word.removesuffix(SECOND_PART), int(word.endswith(SECOND_PART))


def can_use(state: State, card: Card, field: Field = "") -> bool:
    """Whether the active player may use this card, on that field or from the deck, if it finds a target."""
    ability = card.use
    if ability is None or card.slug in state.tally.strategies or (ability.hostile and state.in_setup):
        return False
    if card.kind == "strategy" and strategies_left(state.planet_card(state.active), state.tally) == 0:
        return False
    if ability.target == "pair" and fusions_left(state.planet_card(state.active), state.tally) == 0:
        return False
    if card.open and not (field and state.own.fields[field].face_up):
        return False
    return can_pay(state, state.active, card, ability, field)


def usable_sources(state: State) -> list[tuple[str, Card]]:
    """The cards on the board whose effect can be used, each under the name that moves give it."""
    sources = []
    for field in FIELDS:
        piece = state.own.fields.get(field)
        if piece is None or (piece.kind == "ship" and not (piece.face_up and field in BATTLE)):
            continue
        for part, slug in enumerate(piece.cards):
            if part not in piece.used and can_use(state, state.cards[slug], field):
                sources.append((field + SECOND_PART * part, state.cards[slug]))
    return sources


def use_moves(state: State, source: str, card: Card) -> list[Move]:
    assert card.use
    return [" ".join(("use", source, *targets)) for targets in target_choices(state, card.use)]


def use(state: State, source: str, targets: Targets) -> list[Event]:
    seat, own = state.active, state.own
    field, part = source_of(source)
    piece = own.fields.get(field)
    card = state.cards[piece.cards[part] if piece else source]
    assert card.use
    own.energy -= card.cost(card.use)
    state.record(used_effect=True)
    facts = {"cards": [card.slug], "field": field if piece else "", "cost": card.cost(card.use)}
    events = [Event("use", seat, {**facts, "against": _enemy_fields(state, card, targets)})]
    if piece and piece.kind != "strategy":
        own.change(field, used=(*piece.used, part))
        return events + resolve(state, seat, card.use, targets)
    if piece:
        turn_up(state, seat, field)
        own.remove(field)
    else:
        own.take_from_deck(card.slug)
        own.show(card.slug)
    state.record(strategies=(*state.tally.strategies, card.slug))
    return events + _declare(state, Strategy(card.slug, targets))


def _enemy_fields(state: State, card: Card, targets: Targets) -> list[Field]:
    assert card.use
    if card.use.target == "foes":
        return ships(state.enemy, BATTLE)
    return [*targets] if card.use.target in ENEMY_TARGETS else []


def attack(state: State, attackers: tuple[Field, ...], target: Field) -> list[Event]:
    seat, events = state.active, []
    for field in attackers:
        state.own.change(field, spent=True, attacked=True)
        events += turn_up(state, seat, field)
    facts = {"attackers": [*attackers], "strength": attack_strength(state, attackers)}
    events.append(piece_event("attack", seat, target, state.enemy.fields[target], **facts))
    return events + turn_up(state, 1 - seat, target) + _declare(state, Attack(attackers, target))


def _declare(state: State, action: Attack | Strategy) -> list[Event]:
    if not counters.can_be_answered(state, action):
        return resolve_action(state, action, None)
    if not state.ask:
        return resolve_action(state, action, counters.armed_counter(state, action))
    if not counters.must_be_asked(state, action):
        return resolve_action(state, action, None)
    state.step = Answer(action)
    return []


def resolve_action(state: State, action: Attack | Strategy, counter: Field | None) -> list[Event]:
    """Resolve a declared action, after the counter that answers it."""
    events, cancelled = counters.fire(state, counter, action) if counter else ([], False)
    if isinstance(action, Attack):
        return events if cancelled else events + _resolve_attack(state, action)
    card = state.cards[action.card]
    assert card.use
    if not cancelled:
        events += resolve(state, state.active, card.use, action.targets)
    if card.modification and not cancelled:
        (host,) = action.targets
        piece = state.own.change(host, modification=card.slug)
        events.append(piece_event("modify", state.active, host, piece, modification=card.slug))
    else:
        state.own.scrap(card.slug)
    return events


def _resolve_attack(state: State, action: Attack) -> list[Event]:
    defender, field = 1 - state.active, action.target
    target = state.enemy.fields.get(field)
    if target is None:
        return []
    if not (strength := attack_strength(state, action.attackers)):
        return [piece_event("unharmed", defender, field, target)]
    if field in LANDING or target.kind == "strategy":
        return destroy(state, defender, field)
    events = hit(state, defender, field, strength)
    if field not in state.enemy.fields:
        for slug in target.cards:
            if (wreck := state.cards[slug].wreck) and (victim := strongest_attacker(state, action.attackers)):
                events.append(Event("wreck", defender, {"cards": [slug]}))
                events += resolve(state, defender, wreck, (victim,))
    return events
