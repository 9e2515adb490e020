"""The few moves that a bot need think about, out of the hundreds that are legal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from games.core.engine import Move
from games.titles.planetoria.rules import placing
from games.titles.planetoria.rules.actions import can_use, usable_sources
from games.titles.planetoria.rules.combat import attack_of, attack_targets, fleet_bonus, ready_attackers
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.effects import Targets, debuffs, target_choices
from games.titles.planetoria.rules.moves import legal_moves, playable_deck
from games.titles.planetoria.rules.opening import PLACING_ORDER
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIRST_TURN,
    LANDING,
    PLANET_GUARD,
    Field,
    JointAttack,
    PickedCard,
    Piece,
    State,
)

Attacks = tuple[tuple[Field, int], ...]


def worth_trying(state: State) -> list[Move]:
    legal = legal_moves(state)
    match state.step:
        case JointAttack(attackers):
            candidates = [*_joint_attack_moves(state, attackers)] or [
                move for move in legal if move.startswith("strike")
            ]
        case None | PickedCard():
            candidates = [*_deck_moves(state), *_board_moves(state), "end"]
        case _:
            return legal
    allowed = set(legal)
    # Where cards are picked first, a candidate for a card becomes picking it.
    moves = (
        candidate if candidate in allowed else f"pick {candidate.partition(' ')[2].partition(' ')[0]}"
        for candidate in candidates
    )
    return [move for move in dict.fromkeys(moves) if move in allowed] or legal


def _deck_moves(state: State) -> Iterator[Move]:
    """Each card on the one field that suits it, and each sensible use."""
    battle, landing = placing.free_fields(state)
    post = next((field for field in PLACING_ORDER if field in battle), "")
    lying = {piece.cards[0] for piece in state.own.fields.values()}
    for card in playable_deck(state):
        if card.kind == "ship":
            if post and placing.can_place(state, card):
                yield f"{'hide' if card.cloak else 'place'} {card.slug} {post}"
            continue
        if post in PLANET_GUARD and not state.in_setup:
            yield f"hide {card.slug} {post}"
        if card.counter and len(landing) > 2:
            yield f"hide {card.slug} {landing[0]}"
        if card.open and landing and card.slug not in lying:
            yield f"place {card.slug} {landing[-1]}"
        if can_use(state, card):
            yield from _uses(state, card.slug, card)


def _board_moves(state: State) -> Iterator[Move]:
    for source, card in usable_sources(state):
        yield from _uses(state, source, card)
    if state.in_setup:
        return
    yield from _attack_moves(state)
    battle, landing = placing.free_fields(state)
    post = next((field for field in PLACING_ORDER if field in battle), "")
    for field in (*BATTLE, *LANDING, "M"):
        piece = state.own.fields.get(field)
        if piece is None or piece.kind == "strategy" or piece.spent:
            continue
        if field not in BATTLE:
            if post:
                yield f"launch {field} {post}"
            continue
        if post in PLANET_GUARD and field not in PLANET_GUARD:
            yield f"shift {field} {post}"
        if piece.kind == "mothership" and not piece.shield:
            yield f"land {field} M"
        elif piece.kind == "ship" and landing and (debuffs(piece) or 2 * piece.life <= piece.max_life):
            yield f"land {field} {landing[0]}"
    for field in placing.repairable(state):
        piece = state.own.fields[field]
        splits = placing.repair_splits(piece)
        most = max(map(sum, splits), default=0)
        yield from (f"repair {field} {shield} {life}" for shield, life in splits if shield + life == most)
        yield from (f"cure {field} {debuff}" for debuff in debuffs(piece))


def _uses(state: State, source: str, card: Card) -> Iterator[Move]:
    assert card.use
    for targets in target_choices(state, card.use):
        if _sensible(state, card, targets):
            yield " ".join(("use", source, *targets))


def _sensible(state: State, card: Card, targets: Targets) -> bool:
    assert card.use
    does = card.use.amounts
    match card.use.target:
        case "pair":  # The fused ship stays on the better field.
            return PLACING_ORDER.index(targets[0]) < PLACING_ORDER.index(targets[1])
        case "ally" | "docked":
            piece = state.own.fields[targets[0]]
            if "boost" in does:
                return not state.in_setup and targets[0] in ready_attackers(state.own)
            return _is_damaged(piece)
        case "foe":
            return does.keys() != {"hit"} or does["hit"] >= state.enemy.fields[targets[0]].shield
        case "secret":
            return "purge" in does or not state.enemy.fields[targets[0]].face_up
    return True


def _is_damaged(piece: Piece) -> bool:
    return piece.life < piece.max_life or piece.shield < (piece.max_shield or 0) or bool(debuffs(piece))


def _attacks(state: State) -> Attacks:
    fields = state.own.fields
    bonus = fleet_bonus(fields, state.cards)
    return tuple((field, attack_of(fields[field], bonus)) for field in ready_attackers(state.own))


def _needs(state: State) -> Iterator[tuple[Field, int]]:
    """Each target, with the least total attack that does anything to it."""
    for target in attack_targets(state):
        need = 1 if target in LANDING else max(state.enemy.fields[target].shield, 1)
        yield target, 2 * need if state.turn == FIRST_TURN else need


def _attack_moves(state: State) -> Iterator[Move]:
    """Of units with the same attack, one; and a joint attack only where it is the cheapest way through."""
    attacks = _attacks(state)
    one_of_each = {attack: field for field, attack in attacks}
    for target, need in _needs(state):
        yield from (f"attack {field} {target}" for attack, field in one_of_each.items() if attack >= need)
        if len(joined := _cheapest_attackers(attacks, need)) > 1:
            yield f"join {joined[0]} {joined[1]}"


def _joint_attack_moves(state: State, joined: tuple[Field, ...]) -> Iterator[Move]:
    attacks = _attacks(state)
    others = tuple((field, attack) for field, attack in attacks if field not in joined)
    strength = sum(attack for field, attack in attacks if field in joined)
    for target, need in _needs(state):
        if strength >= need:
            yield f"strike {target}"
        elif backup := _cheapest_attackers(others, need - strength):
            yield f"join {backup[0]}"


@lru_cache(maxsize=4096)
def _cheapest_attackers(attacks: Attacks, need: int) -> tuple[Field, ...]:
    """The fewest units that reach this strength with the least to spare; none if all together cannot."""
    best: tuple[Field, ...] = ()
    least = 0
    for size in range(1, len(attacks) + 1):
        for joined in combinations(attacks, size):
            total = sum(attack for _, attack in joined)
            if total >= need and (not best or total < least):
                best, least = tuple(field for field, _ in joined), total
        if least == need:
            break
    return best
