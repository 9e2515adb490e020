"""An opening that one tap lays out: the suggested one, or one that is saved with the deck."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from games.core.engine import Event, Kit
from games.titles.planetoria.rules.components import Card, Cards
from games.titles.planetoria.rules.placing import place
from games.titles.planetoria.rules.state import BATTLE, LANDING, Field, Opening, Placement, State

PLACING_ORDER = ("B6", "B5", "B7", "B2", "B3", "B1", "B4")  # The planet's guard comes first.
MAX_COUNTERS = 3  # The other landing fields stay free for repairs.

# A comment, so that a kit with an opening is still a deck list wherever it is pasted.
_PLACEMENT = r"(place|hide) ([a-z-]+) (B[1-7]|L[1-5])"
_LINE = re.compile(rf"^# opening: ({_PLACEMENT}(?:, {_PLACEMENT})*)[ \r]*$", re.MULTILINE)


def read_opening(kit: Kit) -> Opening:
    """
    >>> read_opening("8 Picket\\n# opening: hide picket L1")
    (Placement(field='L1', card='picket', face_up=False),)
    """
    found = _LINE.search(kit)
    moves = re.findall(_PLACEMENT, found[1]) if found else []
    return tuple(Placement(field, slug, verb == "place") for verb, slug, field in moves)


def write_opening(opening: Opening) -> str:
    """The line that follows a kit's cards, if it has an opening."""
    moves = [f"{'place' if face_up else 'hide'} {slug} {field}" for field, slug, face_up in sorted(opening)]
    return f"# opening: {', '.join(moves)}\n" if moves else ""


def can_lie(card: Card, field: Field, *, face_up: bool) -> bool:
    return bool(card.level) and (face_up or field in LANDING or card.kind == "strategy" or card.cloak)


def playable_part(opening: Opening, deck: Mapping[str, int], cards: Cards) -> Opening:
    """The placements for which the deck has a card that may lie so, one to a field."""
    left, kept = Counter(deck), dict[Field, Placement]()
    for placement in opening:
        field, slug, face_up = placement
        if left[slug] > 0 and field not in kept and can_lie(cards[slug], field, face_up=face_up):
            left[slug] -= 1
            kept[field] = placement
    return tuple(kept.values())


def can_suggest(state: State) -> bool:
    return state.in_setup and not state.tally.used_effect and state.own.fields.keys() <= {"M", "P"}


def suggest_opening(state: State) -> list[Event]:
    """Lay out the opening that is saved with the deck, or else the suggested one."""
    if state.own.opening:
        return lay_out(state, _fitted(state.own.opening, state.battle))
    return lay_out(state, suggested([state.cards[slug] for slug in state.own.deck], state.battle))


def suggested(deck: list[Card], battle: tuple[Field, ...] = BATTLE) -> Opening:
    """Fill the battle zone, the sturdiest ships before the planet, and hide a few counters."""
    posts = [field for field in PLACING_ORDER if field in battle]
    counters = [card for card in _strategies(deck) if card.counter][:MAX_COUNTERS]
    guards = _best_ships(deck, len(posts)) + decoys(deck)
    return usual_way_up([*zip(posts, guards, strict=False), *zip(LANDING, counters, strict=False)])


def _strategies(deck: list[Card]) -> list[Card]:
    return sorted((card for card in deck if card.kind == "strategy"), key=lambda card: -card.level)


def decoys(deck: list[Card]) -> list[Card]:
    """The strategies that are missed least, first."""
    return [card for card in reversed(_strategies(deck)) if is_decoy(card)]


def is_decoy(card: Card) -> bool:
    return card.kind == "strategy" and not card.counter


def _fitted(opening: Opening, battle: tuple[Field, ...]) -> Opening:
    """In the beginner variant, cards meant for B5 to B7 take any of B1 to B4 that are left free."""
    fitting = [placement for placement in opening if placement.field in (*battle, *LANDING)]
    free = [field for field in battle if all(field != placement.field for placement in fitting)]
    others = [placement for placement in opening if placement not in fitting]
    return (
        *fitting,
        *(Placement(field, card, up) for field, (_, card, up) in zip(free, others, strict=False)),
    )


def _best_ships(deck: list[Card], count: int) -> list[Card]:
    """Those of the highest level and attack, with the sturdiest of them first."""
    reserves = [card for card in deck if card.kind == "ship"]
    best = sorted(reserves, key=lambda card: (card.level, card.attack or 0), reverse=True)[:count]
    return sorted(best, key=lambda card: (card.shield or 0) + card.life, reverse=True)


def usual_way_up(layout: Iterable[tuple[Field, Card]]) -> Opening:
    return tuple(
        Placement(field, card.slug, card.kind == "ship" and not card.cloak) for field, card in layout
    )


def lay_out(state: State, opening: Opening) -> list[Event]:
    """The events are those of placing by hand, in the fields' order, so they hint at no hidden card."""
    return [event for field, slug, up in sorted(opening) for event in place(state, slug, field, face_up=up)]
