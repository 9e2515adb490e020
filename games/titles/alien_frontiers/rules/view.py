"""What a seat sees, which is everything but the order of the draw pile."""

from collections import Counter
from random import Random
from typing import Any

from msgspec.structs import replace

from games.core.engine import SeatNumber
from games.titles.alien_frontiers.rules.components import full_deck
from games.titles.alien_frontiers.rules.state import Position, State


class View(Position, kw_only=True):
    seat: SeatNumber | None
    deck_size: int


def _public_fields(position: Position) -> dict[str, Any]:
    return {
        "players": [replace(player) for player in position.players],
        "ships": position.ships.copy(),
        "colonies": position.colonies.copy(),
        "fields": position.fields.copy(),
        "display": position.display,
        "discards": position.discards,
        "helmets": position.helmets,
        "colonies_each": position.colonies_each,
        "round": position.round,
        "active": position.active,
        "turn": replace(position.turn),
        "step": position.step,
        "over": position.over,
    }


def view(state: State, seat: SeatNumber | None) -> View:
    return View(seat=seat, deck_size=len(state.deck), **_public_fields(state))


def unseen_cards(position: Position) -> list[str]:
    """The draw pile's cards, which anyone can work out, in the order of the box."""
    cards = Counter(full_deck(helmets=position.helmets))
    cards.subtract(position.display + position.discards)
    cards.subtract(card for player in position.players for card in player.cards)
    return [*cards.elements()]


def sample(view: View, rng: Random) -> State:
    deck = unseen_cards(view)
    rng.shuffle(deck)
    return State(deck=deck, **_public_fields(view))
