"""Filling battle fields in one move, which leaves the choice of cards to the rules.

- `reinforce`: every free battle field.
- `relieve`: the field of a ship that lands for a repair, as part of the same move.
"""

from collections.abc import Iterable
from typing import NamedTuple

from games.core.engine import Event, Move
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.effects import ships
from games.titles.planetoria.rules.opening import PLACING_ORDER, decoys, is_decoy, lay_out, usual_way_up
from games.titles.planetoria.rules.placing import can_place, move_unit
from games.titles.planetoria.rules.refits import needs_repair, refit
from games.titles.planetoria.rules.state import FIRST_TURN, LANDING, PLANET_GUARD, Field, Piece, State


class Reserve(NamedTuple):
    """A ship that could enter the battle zone."""

    ship: Piece
    origin: Field = ""  # Its landing field, or empty for one in the deck.

    @property
    def is_ready(self) -> bool:
        """Whether it could still attack this turn."""
        return not (self.ship.landed or self.ship.repaired)


def can_reinforce(state: State, free: list[Field]) -> bool:
    """Bots list the legal moves at every step of a search, so this stops at the first card that would do."""
    if state.turn <= FIRST_TURN or not free:
        return False
    if _has_ship_in_deck(state) or _landed(state):
        return True
    is_unguarded = any(field in PLANET_GUARD for field in free)
    return is_unguarded and any(is_decoy(state.cards[slug]) for slug in state.own.deck)


def relief_moves(state: State, refits: list[Move]) -> list[Move]:
    """One for each of these legal refits, if a ship could take the field and attack from it."""
    if not refits or state.turn <= FIRST_TURN:
        return []
    has_relief = _has_ship_in_deck(state) or any(reserve.is_ready for reserve in _landed(state))
    return [move.replace("refit", "relieve") for move in refits] if has_relief else []


def reserves(state: State) -> list[Reserve]:
    """The best first: those that can attack this turn, then by level and attack.

    Of equals a landed ship comes first, since it costs upkeep already and holds a landing field.
    """
    cards = state.cards

    def rank(reserve: Reserve) -> tuple[bool, int, int]:
        return (
            reserve.is_ready,
            sum(cards[slug].level for slug in reserve.ship.cards),
            reserve.ship.attack or 0,
        )

    deck = (cards[slug] for slug in state.own.deck)
    new = [Reserve(Piece.new(card)) for card in deck if card.kind == "ship" and can_place(state, card)]
    return sorted(_landed(state) + new, key=rank, reverse=True)


def reinforce(state: State) -> list[Event]:
    """The sturdiest of the best ships stand before the planet. Once ships run out, strategies guard it."""
    posts = [field for field in PLACING_ORDER if field in state.battle and field not in state.own.fields]
    best = sorted(reserves(state)[: len(posts)], key=lambda reserve: -reserve.ship.shield - reserve.ship.life)
    unguarded = [field for field in posts[len(best) :] if field in PLANET_GUARD]
    guards = zip(unguarded, decoys([state.cards[slug] for slug in state.own.deck]), strict=False)
    return _bring_in(state, dict(zip(posts, best, strict=False)), guards)


def relieve(state: State, field: Field) -> list[Event]:
    relief = reserves(state)[0]
    return refit(state, field) + _bring_in(state, {field: relief})


def _bring_in(
    state: State, posts: dict[Field, Reserve], guards: Iterable[tuple[Field, Card]] = ()
) -> list[Event]:
    """Ships and guards are laid out together, or their order would tell which face-down card is which."""
    launches = [(origin, field) for field, (_, origin) in posts.items() if origin]
    new = [(field, state.cards[ship.cards[0]]) for field, (ship, origin) in posts.items() if not origin]
    events = [event for origin, field in launches for event in move_unit(state, "launch", origin, field)]
    return events + lay_out(state, usual_way_up([*new, *guards]))


def _has_ship_in_deck(state: State) -> bool:
    deck = (state.cards[slug] for slug in state.own.deck)
    return any(card.kind == "ship" and can_place(state, card) for card in deck)


def _landed(state: State) -> list[Reserve]:
    """The face-up ships in the landing zone that have no repair to wait for this turn."""
    docked = (Reserve(state.own.fields[field], field) for field in ships(state.own, LANDING))
    return [reserve for reserve in docked if reserve.ship.repaired or not needs_repair(reserve.ship)]
