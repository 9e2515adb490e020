"""Attack values, who may attack what, and what damage does to a card."""

from collections.abc import Iterable, Mapping

from games.core.engine import Event, SeatNumber
from games.titles.planetoria.rules.components import Cards
from games.titles.planetoria.rules.limits import damage_left
from games.titles.planetoria.rules.state import (
    BATTLE,
    FIRST_TURN,
    LANDING,
    MOTHERSHIP_GUARD,
    PLANET_GUARD,
    Field,
    Piece,
    Side,
    State,
)


def piece_event(kind: str, seat: SeatNumber, field: Field, piece: Piece, **facts: object) -> Event:
    """A public event about a piece, which names it only if it is face up."""
    return Event(kind, seat, {"field": field, "cards": [*piece.cards] if piece.face_up else [], **facts})


def fleet_bonus(fields: Mapping[Field, Piece], cards: Cards) -> int:
    """The attack that lasting effects lend each ship in the battle zone. Cards of one name do not add up."""
    working = {
        slug: bonus
        for field, piece in fields.items()
        for slug in piece.cards
        if (bonus := cards[slug].fleet_bonus) and piece.face_up and (piece.kind != "ship" or field in BATTLE)
    }
    return sum(working.values())


def attack_of(piece: Piece, bonus: int) -> int:
    """A unit's attack in the battle zone, given its side's fleet bonus."""
    if piece.attack is None:
        return 0
    return max(piece.attack + piece.boost - piece.weakened + (bonus if piece.kind == "ship" else 0), 0)


def strength(attackers: Iterable[Piece], bonus: int, turn: int) -> int:
    total = sum(attack_of(piece, bonus) for piece in attackers)
    return total // 2 if turn == FIRST_TURN else total  # The starter's first attacks are halved.


def attack_strength(state: State, attackers: Iterable[Field]) -> int:
    """Of those attackers that are still on the board."""
    fields = state.own.fields
    return strength(
        (fields[f] for f in attackers if f in fields), fleet_bonus(fields, state.cards), state.turn
    )


def can_attack(piece: Piece) -> bool:
    return piece.attack is not None and not piece.spent and not piece.jammed


def ready_attackers(side: Side) -> list[Field]:
    return [field for field in BATTLE if (piece := side.fields.get(field)) and can_attack(piece)]


def guarded(fields: Mapping[Field, object], guard: tuple[Field, ...], beginner: bool) -> bool:
    return not beginner and any(field in fields for field in guard)


def attack_targets(state: State) -> list[Field]:
    fields = state.enemy.fields
    targets = [field for field in BATTLE if field in fields]
    if not guarded(fields, MOTHERSHIP_GUARD, state.beginner):
        if any(piece.kind == "mothership" and not piece.shield for piece in fields.values()):
            targets += [field for field in LANDING if field in fields]
        if "M" in fields:
            targets.append("M")
    if not guarded(fields, PLANET_GUARD, state.beginner):
        targets.append("P")
    return targets


def strongest_attacker(state: State, attackers: Iterable[Field]) -> Field | None:
    """The attacking ship with the highest attack, and of equals the first."""
    fields = state.own.fields
    bonus = fleet_bonus(fields, state.cards)
    ships = [field for field in sorted(attackers) if field in fields and fields[field].kind == "ship"]
    return max(ships, key=lambda field: attack_of(fields[field], bonus), default=None)


def turn_up(state: State, seat: SeatNumber, field: Field) -> list[Event]:
    side = state.sides[seat]
    if side.fields[field].face_up:
        return []
    piece = side.change(field, face_up=True)
    side.show(piece.cards[0])
    return [piece_event("turn-up", seat, field, piece)]


def hit(state: State, seat: SeatNumber, field: Field, amount: int) -> list[Event]:
    """A hit that reaches the shield's value breaks it, and does no more. With no shield, it takes life."""
    side = state.sides[seat]
    piece = side.fields[field]
    if not piece.shield:
        return pierce(state, seat, field, amount)
    if amount < piece.shield:
        return [piece_event("shield-holds", seat, field, piece)]
    return [piece_event("shield-breaks", seat, field, side.change(field, shield=0))]


def pierce(state: State, seat: SeatNumber, field: Field, amount: int) -> list[Event]:
    side = state.sides[seat]
    left = damage_left(state.planet_card(seat), state.tally, state.beginner) if field == "P" else None
    if left == 0:
        return [piece_event("unharmed", seat, field, side.fields[field])]
    if left is not None:
        amount = min(amount, left)
        state.record(planet_damage=state.tally.planet_damage + amount)
    life = side.fields[field].life - amount
    if life > 0:
        return [piece_event("damage", seat, field, side.change(field, life=life), amount=amount, life=life)]
    if field == "P":
        state.ending = "planet"
        return [piece_event("destroyed", seat, field, side.change(field, life=0))]
    return destroy(state, seat, field)


def destroy(state: State, seat: SeatNumber, field: Field, kind: str = "destroyed") -> list[Event]:
    side = state.sides[seat]
    piece = side.remove(field)
    side.scrap(*piece.all_cards)
    events = [piece_event(kind, seat, field, piece)]
    if piece.kind == "mothership":
        side.landing_closed = True
        for landing_field in LANDING:
            if landing_field in side.fields:
                events += destroy(state, seat, landing_field)
        events.append(Event("landing-closed", seat))
    return events
