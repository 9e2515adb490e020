"""Listing the legal moves, and sending each to the rule that plays it. docs/planetoria.md has their forms."""

from itertools import combinations

from games.core.engine import Event, Move, SeatNumber
from games.titles.planetoria.rules import actions, counters, placing, quick_attacks, refits, turns
from games.titles.planetoria.rules.combat import attack_targets, ready_attackers, turn_up
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.opening import can_suggest, suggest_opening
from games.titles.planetoria.rules.reinforcements import can_reinforce, reinforce, relief_moves, relieve
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIRST_TURN,
    LANDING,
    Answer,
    Arming,
    Field,
    JointAttack,
    PickedCard,
    State,
    Upkeep,
)

MAX_MOVES = 330  # Any starter's opening fits. Past this, a card is first picked and then placed or used.


def mover(state: State) -> SeatNumber:
    return 1 - state.active if isinstance(state.step, Answer) else state.active


def legal_moves(state: State) -> list[Move]:
    match state.step:
        case Upkeep():
            return turns.scrap_moves(state)
        case Answer(action):
            return [*(f"fire {field}" for field in counters.usable_counters(state, action)), "pass"]
        case JointAttack(attackers):
            joins = [f"join {field}" for field in ready_attackers(state.own) if field not in attackers]
            return joins + [f"strike {target}" for target in attack_targets(state)]
        case Arming():
            return [f"threshold {threshold}" for threshold in counters.THRESHOLDS]
        case PickedCard(slug):
            return _card_moves(state, state.cards[slug], *placing.free_fields(state))
    battle, landing = placing.free_fields(state)
    moves = _board_moves(state, battle, landing)
    by_card = {card.slug: _card_moves(state, card, battle, landing) for card in playable_deck(state)}
    if len(moves) + sum(map(len, by_card.values())) < MAX_MOVES:
        moves += [move for card_moves in by_card.values() for move in card_moves]
    else:
        moves += [f"pick {slug}" for slug, card_moves in by_card.items() if card_moves]
    # These do not count towards MAX_MOVES, or records from before them would pick where they now place.
    moves += quick_attacks.quick_moves(state)
    if not state.in_setup:
        landings = refits.refit_moves(state, landing)
        moves += landings + relief_moves(state, landings)
    if can_reinforce(state, battle):
        moves.append("reinforce")
    return [*moves, "end", "suggest"] if can_suggest(state) else [*moves, "end"]


def playable_deck(state: State) -> list[Card]:
    """One of each card in the deck, which is closed to the starter in turn 1."""
    return [] if state.turn == FIRST_TURN else [state.cards[slug] for slug in dict.fromkeys(state.own.deck)]


def _card_moves(state: State, card: Card, battle: list[Field], landing: list[Field]) -> list[Move]:
    moves = placing.placing_moves(card, battle, landing) if placing.can_place(state, card) else []
    if card.kind == "strategy" and actions.can_use(state, card):
        moves += actions.use_moves(state, card.slug, card)
    return moves


def _board_moves(state: State, battle: list[Field], landing: list[Field]) -> list[Move]:
    fields, moves = state.own.fields, []
    placed = [field for field in BATTLE + LANDING if field in fields]
    if not state.in_setup:
        attackers, targets = ready_attackers(state.own), attack_targets(state)
        moves += [f"attack {field} {target}" for field in attackers for target in targets]
        moves += [f"join {first} {second}" for first, second in combinations(attackers, 2)]
        moves += placing.moving_moves(state, battle, landing) + placing.repair_moves(state)
    elif placing.can_take_back(state):
        moves += [f"take-back {field}" for field in placed]
    for source, card in actions.usable_sources(state):
        moves += actions.use_moves(state, source, card)
    moves += [f"turn-up {field}" for field in placed if not fields[field].face_up]
    return moves + counters.arming_moves(state)


def play(state: State, move: Move) -> list[Event]:
    step, state.step = state.step, None
    match move.split(), step:
        case ["end"], _:
            return turns.end_turn(state)
        case ["scrap", field], _:
            return turns.scrap(state, field)
        case ["fire", field], Answer(action):
            return actions.resolve_action(state, action, field)
        case ["pass"], Answer(action):
            return [Event("pass", 1 - state.active), *actions.resolve_action(state, action, None)]
        case ["threshold", threshold], Arming(field):
            return counters.arm(state, field, int(threshold))
        case ["disarm", field], _:
            return counters.arm(state, field, 0)
        case ["arm", field], _:
            state.step = Arming(field)
        case ["pick", slug], _:
            state.step = PickedCard(slug)
        case ["join", field], JointAttack(attackers):
            state.step = JointAttack(tuple(sorted((*attackers, field))))
        case ["join", first, second], _:
            state.step = JointAttack((first, second))
        case ["strike", target], JointAttack(attackers):
            state.record(acted=True)
            return actions.attack(state, attackers, target)
        case words, _:
            state.record(acted=True)
            return _act(state, words)
    return []


def _act(state: State, words: list[str]) -> list[Event]:
    match words:
        case ["attack", field, target]:
            return actions.attack(state, (field,), target)
        case ["use", source, *targets]:
            return actions.use(state, source, tuple(targets))
        case ["place" | "hide" as verb, slug, field]:
            return placing.place(state, slug, field, face_up=verb == "place")
        case ["shift" | "land" | "launch" as verb, origin, field]:
            return placing.move_unit(state, verb, origin, field)
        case ["repair", field, shield, life]:
            return placing.repair(state, field, int(shield), int(life))
        case ["cure", field, debuff]:
            return placing.cure(state, field, debuff)
        case ["turn-up", field]:
            return turn_up(state, state.active, field)
        case ["take-back", field]:
            return placing.take_back(state, field)
        case ["break" | "destroy" | "damage" | "attack-all" as verb, target]:
            return quick_attacks.play(state, verb, target)
        case ["refit", field]:
            return refits.refit(state, field)
        case ["relieve", field]:
            return relieve(state, field)
        case ["reinforce"]:
            return reinforce(state)
        case ["suggest"]:
            return suggest_opening(state)
    raise ValueError(f"Not a move: {words}")
