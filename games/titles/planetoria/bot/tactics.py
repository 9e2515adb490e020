"""The few moves that a bot need think about, out of the hundreds that are legal."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from games.core.engine import Move
from games.titles.planetoria.rules import placing
from games.titles.planetoria.rules.actions import can_use, usable_sources
from games.titles.planetoria.rules.combat import (
    attack_of,
    attack_targets,
    can_attack,
    fleet_bonus,
    ready_attackers,
)
from games.titles.planetoria.rules.components import Ability, Card
from games.titles.planetoria.rules.effects import (
    Targets,
    can_fuse,
    debuffs,
    has_element,
    ships,
    target_choices,
)
from games.titles.planetoria.rules.limits import damage_left
from games.titles.planetoria.rules.moves import legal_moves, playable_deck
from games.titles.planetoria.rules.opening import PLACING_ORDER
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIRST_TURN,
    LANDING,
    PLANET_GUARD,
    PRIVATE_STEPS,
    Field,
    JointAttack,
    PickedCard,
    Piece,
    State,
)

Attacks = tuple[tuple[Field, int], ...]

WORTH_LANDING = 3  # Missing points of shield and life.
HOSTS_TRIED = 3  # For a modification, the sturdiest so many.
REPLACEMENTS_TRIED = 2  # For a ship that has landed or fused, the best so many in the deck.


def decision_complete(state: State) -> bool:
    """Landing or fusing looks like a loss until the ship is repaired and its field is filled again.

    So does a boost until its ship has attacked.
    """
    if state.step or state.ending:
        return not isinstance(state.step, PRIVATE_STEPS)
    if _boosted_attacks(state):
        return False
    return not (_has_made_room(state) and (_awaiting_repair(state) or _can_fill(state)))


def worth_trying(state: State) -> list[Move]:
    legal = legal_moves(state)
    match state.step:
        case JointAttack(attackers):
            candidates = [*_joint_attack_moves(state, attackers)] or [
                move for move in legal if move.startswith("strike")
            ]
        case None | PickedCard():
            candidates = _candidates(state)
        case _:
            return legal
    allowed = set(legal)
    # Where cards are picked first, a candidate for a card becomes picking it.
    moves = (
        candidate if candidate in allowed else f"pick {candidate.partition(' ')[2].partition(' ')[0]}"
        for candidate in candidates
    )
    return [move for move in dict.fromkeys(moves) if move in allowed] or legal


def _candidates(state: State) -> list[Move]:
    """A ship is free to place and acts at once, so the battle zone is filled before anything else."""
    if attacks := _boosted_attacks(state):
        return attacks
    if field := _awaiting_repair(state):
        return [*_repairs(field, state.own.fields[field])]
    if _can_fill(state):
        return [*_filling_moves(state)]
    return [*_strategy_moves(state), *_board_moves(state), "end"]


def _has_made_room(state: State) -> bool:
    return bool(state.tally.fusions) or any(piece.landed for piece in state.own.fields.values())


def _awaiting_repair(state: State) -> Field | None:
    fields = state.own.fields
    docked = (field for field in placing.repairable(state) if field != "M")
    return next((field for field in docked if fields[field].landed and _is_damaged(fields[field])), None)


def _post(state: State) -> Field:
    """The free battle field to fill next, or ""."""
    fields, battle = state.own.fields, state.battle
    return next((field for field in PLACING_ORDER if field not in fields and field in battle), "")


def _can_fill(state: State) -> bool:
    return bool(_post(state) and state.own.energy) and any(
        card.kind == "ship" for card in playable_deck(state)
    )


def _filling_moves(state: State) -> Iterator[Move]:
    post, reserves = _post(state), [card for card in playable_deck(state) if card.kind == "ship"]
    if _has_made_room(state):
        reserves.sort(key=lambda c: (c.level, 2 * (c.attack or 0) + (c.shield or 0) + c.life), reverse=True)
        del reserves[REPLACEMENTS_TRIED:]
    yield from (f"{'hide' if card.cloak else 'place'} {card.slug} {post}" for card in reserves)
    yield from (f"launch {field} {post}" for field in (*LANDING, "M") if field in state.own.fields)


def _strategy_moves(state: State) -> Iterator[Move]:
    """Each strategy in the deck on the one field that suits it, and each sensible use."""
    post, (_, landing) = _post(state), placing.free_fields(state)
    strategies = [card for card in playable_deck(state) if card.kind == "strategy"]
    lying = {piece.cards[0] for piece in state.own.fields.values()}
    if post in PLANET_GUARD and not state.in_setup:
        cheapest = sorted((card for card in strategies if not card.counter), key=lambda card: card.level)[:1]
        yield from (f"hide {card.slug} {post}" for card in strategies if card.counter or card in cheapest)
    for card in strategies:
        if card.counter and len(landing) > 2:
            yield f"hide {card.slug} {landing[0]}"
        if (
            len(landing) > 1
            and card.slug not in lying
            and (card.open or _lends_element(state, card, strategies))
        ):
            yield f"place {card.slug} {landing[-1]}"
        if can_use(state, card):
            yield from _uses(state, card.slug, card)


def _lends_element(state: State, card: Card, strategies: list[Card]) -> bool:
    """Whether it has an element that another card in the deck needs and lacks."""
    needing = (other for other in strategies if card.element and other.needs == card.element)
    is_needed = any(other is not card or state.own.deck.count(card.slug) > 1 for other in needing)
    return is_needed and not has_element(state, state.active, card.element)


def _board_moves(state: State) -> Iterator[Move]:
    for source, card in usable_sources(state):
        yield from _uses(state, source, card)
    if state.in_setup:
        return
    yield from _attack_moves(state)
    post, (_, landing) = _post(state), placing.free_fields(state)
    can_repair = landing and state.tally.repaired != "mothership"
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
        elif piece.kind == "ship" and can_repair and (_missing(piece) >= WORTH_LANDING or debuffs(piece)):
            yield f"land {field} {landing[0]}"
    for field in placing.repairable(state):
        yield from _repairs(field, state.own.fields[field])


def _repairs(field: Field, piece: Piece) -> Iterator[Move]:
    """Of the fullest repairs, the one with most shield and the one with most life."""
    splits = placing.repair_splits(piece)
    most = max(map(sum, splits), default=0)
    fullest = [split for split in splits if sum(split) == most]
    yield from (f"repair {field} {shield} {life}" for shield, life in fullest[:1] + fullest[-1:])
    yield from (f"cure {field} {debuff}" for debuff in debuffs(piece))


def _uses(state: State, source: str, card: Card) -> Iterator[Move]:
    assert card.use
    return (" ".join(("use", source, *targets)) for targets in _sensible_targets(state, card.use))


def _sensible_targets(state: State, ability: Ability) -> list[Targets]:
    own, enemy, does = state.own.fields, state.enemy.fields, ability.amounts
    if ability.target == "pair":
        return _sensible_pairs(state)
    choices = target_choices(state, ability)
    match ability.target:
        case "host":
            hosts = [choice for choice in choices if choice[0] in BATTLE]
            return sorted(hosts, key=lambda choice: -_hull(own[choice[0]]))[:HOSTS_TRIED]
        case "ally" if "boost" in does:
            ready = [] if state.in_setup else [(f,) for f in ready_attackers(state.own) if (f,) in choices]
            ready.sort(key=lambda choice: own[choice[0]].attack or 0)
            return [*ready[:1], *ready[-1:]]
        case "ally" | "docked":
            return [choice for choice in choices if _is_damaged(own[choice[0]])]
        case "foe" if does.keys() == {"hit"}:
            return [choice for choice in choices if does["hit"] >= enemy[choice[0]].shield]
        case "secret" if "purge" not in does:
            return [choice for choice in choices if not enemy[choice[0]].face_up]
    return choices


def _sensible_pairs(state: State) -> list[Targets]:
    """The two frailest, the two sturdiest, and one of each. The fused ship stays on the better field."""
    fields = state.own.fields
    fit = [f for f in ships(state.own, BATTLE) if len(fields[f].cards) == 1 and not fields[f].attacked]
    fit.sort(key=lambda field: _hull(fields[field]))
    pairs = [fit[:2], [fit[0], fit[-1]], fit[-2:]] if len(fit) > 1 else []
    return [tuple(sorted(pair, key=PLACING_ORDER.index)) for pair in pairs if can_fuse(state.own, *pair)]


def _hull(piece: Piece) -> int:
    return piece.shield + piece.life


def _missing(piece: Piece) -> int:
    return (piece.max_shield or 0) + piece.max_life - _hull(piece)


def _is_damaged(piece: Piece) -> bool:
    return bool(_missing(piece) or debuffs(piece))


def _attacks(state: State) -> Attacks:
    fields = state.own.fields
    bonus = fleet_bonus(fields, state.cards)
    return tuple((field, attack_of(fields[field], bonus)) for field in ready_attackers(state.own))


def _needs(state: State) -> Iterator[tuple[Field, int]]:
    """Each target, with the least total attack that does anything to it."""
    left = damage_left(state.planet_card(1 - state.active), state.tally, state.beginner)
    for target in attack_targets(state):
        if target == "P" and left == 0:
            continue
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


def _boosted_attacks(state: State) -> list[Move]:
    """What a ship that has been boosted, and has yet to attack, can do alone."""
    fields = state.own.fields
    for field, piece in fields.items():
        if piece.boost and field in BATTLE and can_attack(piece) and not state.in_setup:
            attack = attack_of(piece, fleet_bonus(fields, state.cards))
            return [f"attack {field} {target}" for target, need in _needs(state) if attack >= need]
    return []


def _joint_attack_moves(state: State, joined: tuple[Field, ...]) -> Iterator[Move]:
    """On to the targets for which these units are the cheapest. If a player chose others, on to any."""
    attacks = _attacks(state)
    cheapest = [(target, _cheapest_attackers(attacks, need)) for target, need in _needs(state)]
    if fitting := [(target, units) for target, units in cheapest if units[: len(joined)] == joined]:
        for target, units in fitting:
            yield f"strike {target}" if units == joined else f"join {units[len(joined)]}"
        return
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
