"""The card vocabulary at work: what an ability costs, what it can aim at and what it does."""

from itertools import permutations

from games.core.engine import Event, SeatNumber
from games.titles.planetoria.rules.combat import destroy, hit, piece_event, pierce, turn_up
from games.titles.planetoria.rules.components import ENEMY_TARGETS, Ability, Card, Effect
from games.titles.planetoria.rules.state import (
    BATTLE,
    LANDING,
    MAX_ENERGY,
    Field,
    Piece,
    Side,
    State,
    without,
)

Targets = tuple[str, ...]  # What the user names: nothing, a field, two fields, or a card to salvage.


def ships(side: Side, zone: tuple[Field, ...]) -> list[Field]:
    """The face-up ships there: to an effect, no other card is a ship."""
    fields = side.fields
    return [
        field for field in zone if (piece := fields.get(field)) and piece.kind == "ship" and piece.face_up
    ]


def has_element(state: State, seat: SeatNumber, element: str, but: Field = "") -> bool:
    return any(
        state.cards[slug].element == element
        for field, piece in state.sides[seat].fields.items()
        if piece.face_up and field != but
        for slug in piece.all_cards
    )


def can_pay(state: State, seat: SeatNumber, card: Card, ability: Ability, field: Field = "") -> bool:
    """Whether the seat has the energy and the element for a card that lies on this field, or in the deck."""
    if state.sides[seat].energy < card.cost(ability):
        return False
    return not card.needs or has_element(state, seat, card.needs, but=field)


def target_choices(state: State, ability: Ability) -> list[Targets]:
    """Each way in which the active player can aim the ability. With none, it cannot be used."""
    own, enemy = state.own, state.enemy
    match ability.target:
        case "ally":
            return [(field,) for field in ships(own, BATTLE + LANDING)]
        case "docked":
            return [(field,) for field in ships(own, LANDING)]
        case "host":
            return [(field,) for field in ships(own, BATTLE + LANDING) if not own.fields[field].modification]
        case "pair":
            return [pair for pair in permutations(ships(own, BATTLE), 2) if can_fuse(own, *pair)]
        case "foe":
            return [(field,) for field in ships(enemy, BATTLE)]
        case "foes":
            return [()] if ships(enemy, BATTLE) else []
        case "secret":
            return [
                (field,)
                for field in BATTLE + LANDING
                if (piece := enemy.fields.get(field)) and (not piece.face_up or piece.kind == "strategy")
            ]
    if level := ability.amounts.get("salvage"):
        scrapped = (state.cards[slug] for slug in dict.fromkeys(own.scrapyard))
        return [(card.slug,) for card in scrapped if card.kind == "ship" and card.level <= level]
    return [()]


def can_fuse(side: Side, first: Field, second: Field) -> bool:
    a, b = side.fields[first], side.fields[second]
    if a.attacked or b.attacked or (a.modification and b.modification):
        return False
    return len(a.cards) == len(b.cards) == 1


def resolve(state: State, seat: SeatNumber, ability: Ability, targets: Targets) -> list[Event]:
    """Apply an ability of this seat, which has been paid for."""
    owner = 1 - seat if ability.target in ENEMY_TARGETS else seat
    if ability.target == "planet":
        targets = ("P",)
    elif ability.target == "foes":
        targets = tuple(ships(state.sides[owner], BATTLE))
    events = []
    for effect in ability.effects:
        match effect.word:
            case "gain":
                events.append(_add_energy(state, seat, effect.amount, "gain"))
            case "drain":
                events.append(_add_energy(state, 1 - seat, -effect.amount, "drain"))
            case "salvage":
                events += _salvage(state, seat, *targets)
            case "fuse":
                events.append(_fuse(state, seat, *targets))
            case "cancel":
                events.append(Event("cancel", 1 - seat))
            case _:
                for field in targets:
                    if field in state.sides[owner].fields:
                        events += _affect(state, owner, field, effect)
    return events


def _affect(state: State, owner: SeatNumber, field: Field, effect: Effect) -> list[Event]:
    side, amount = state.sides[owner], effect.amount
    piece = side.fields[field]
    match effect.word:
        case "hit":
            return hit(state, owner, field, amount)
        case "pierce":
            return pierce(state, owner, field, amount)
        case "reveal":
            return turn_up(state, owner, field)
        case "purge":
            events = turn_up(state, owner, field)
            return events + destroy(state, owner, field) if piece.kind == "strategy" else events
        case "jam":
            side.change(field, jammed=True)
        case "weaken":  # Of two debuffs of a kind, the worse one stays.
            amount = side.change(field, weakened=max(piece.weakened, amount)).weakened
        case "corrode":
            amount = side.change(field, corroded=max(piece.corroded, amount)).corroded
        case "cure":
            amount = len(debuffs(piece))
            side.change(field, jammed=False, weakened=0, corroded=0)
        case "heal":
            amount = min(amount, piece.max_life - piece.life)
            side.change(field, life=piece.life + amount)
        case "shield":
            amount = min(amount, (piece.max_shield or 0) - piece.shield)
            side.change(field, shield=piece.shield + amount)
        case "boost":
            amount = 0 if piece.attack is None else amount
            side.change(field, boost=piece.boost + amount)
        case "plus":
            _raise_values(side, field, effect)
            return []
    return [piece_event(effect.word, owner, field, piece, amount=amount)]


def debuffs(piece: Piece) -> list[str]:
    carried = {"jam": piece.jammed, "weakness": piece.weakened, "corrosion": piece.corroded}
    return [debuff for debuff, amount in carried.items() if amount]


def _raise_values(side: Side, field: Field, plus: Effect) -> None:
    """What is added to a "----" value is lost for good."""
    piece = side.change(
        field, life=side.fields[field].life + plus.life, max_life=side.fields[field].max_life + plus.life
    )
    if piece.attack is not None:
        side.change(field, attack=piece.attack + plus.amount)
    if piece.max_shield is not None:
        side.change(field, shield=piece.shield + plus.shield, max_shield=piece.max_shield + plus.shield)


def _add_energy(state: State, seat: SeatNumber, amount: int, kind: str) -> Event:
    side = state.sides[seat]
    before, side.energy = side.energy, min(max(side.energy + amount, 0), MAX_ENERGY)
    return Event(kind, seat, {"amount": abs(side.energy - before)})


def _salvage(state: State, seat: SeatNumber, slug: str) -> list[Event]:
    side = state.sides[seat]
    side.scrapyard = without(side.scrapyard, slug)
    side.put_in_deck(slug)
    return [Event("salvage", seat), Event("secret", seat, {"cards": [slug]}, audience=seat)]


def _fuse(state: State, seat: SeatNumber, first: Field, second: Field) -> Event:
    side = state.sides[seat]
    if state.planet_card(seat).limits:
        state.record(fusions=state.tally.fusions + 1)
    a, b = side.fields[first], side.remove(second)
    side.fields[first] = fused = Piece(
        a.cards + b.cards,
        "ship",
        attack=_added(a.attack, b.attack),
        shield=a.shield + b.shield,
        max_shield=_added(a.max_shield, b.max_shield),
        life=a.life + b.life,
        max_life=a.max_life + b.max_life,
        modification=a.modification or b.modification,
        jammed=a.jammed or b.jammed,
        weakened=max(a.weakened, b.weakened),
        corroded=max(a.corroded, b.corroded),
        spent=a.spent or b.spent,
        boost=a.boost + b.boost,
        used=a.used + tuple(part + 1 for part in b.used),
    )
    return piece_event("fuse", seat, first, fused)


def _added(a: int | None, b: int | None) -> int | None:
    return None if a is None and b is None else (a or 0) + (b or 0)
