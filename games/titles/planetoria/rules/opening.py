"""The opening that one tap lays out."""

from games.core.engine import Event
from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.placing import place
from games.titles.planetoria.rules.state import LANDING, State

PLACING_ORDER = ("B6", "B5", "B7", "B2", "B3", "B1", "B4")  # The planet's guard comes first.
MAX_COUNTERS = 3  # The other landing fields stay free for repairs.


def can_suggest(state: State) -> bool:
    return state.in_setup and not state.tally.used_effect and state.own.fields.keys() <= {"M", "P"}


def suggest_opening(state: State) -> list[Event]:
    """Fill the battle zone, the sturdiest ships before the planet, and hide a few counters.

    The events are those of placing each card by hand, so the log does not hint at what the hidden ones are.
    """
    deck = [state.cards[slug] for slug in state.own.deck]
    battle = [field for field in PLACING_ORDER if field in state.battle]
    ships = sorted((card for card in deck if card.kind == "ship"), key=_level_and_attack, reverse=True)[
        : len(battle)
    ]
    ships.sort(key=lambda card: (card.shield or 0) + card.life, reverse=True)
    strategies = sorted((card for card in deck if card.kind == "strategy"), key=lambda card: -card.level)
    counters = [card for card in strategies if card.counter][:MAX_COUNTERS]
    decoys = [card for card in reversed(strategies) if not card.counter]
    layout = [*zip(battle, ships + decoys, strict=False), *zip(LANDING, counters, strict=False)]
    return [
        event
        for field, card in sorted(layout, key=lambda placement: placement[0])
        for event in place(state, card.slug, field, face_up=card.kind == "ship" and not card.cloak)
    ]


def _level_and_attack(card: Card) -> tuple[int, int]:
    return card.level, card.attack or 0
