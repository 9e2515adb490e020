"""The cards: three stacks for a table of several, one deck for a solo game."""

from collections.abc import Sequence
from itertools import permutations

from games.core.engine import Chance
from games.titles.moon.rules.components import CARDS, EFFECT_CARDS, STACK_SIZE
from games.titles.moon.rules.state import Pair, Public, State


def unseen(state: State) -> list[list[int]]:
    """The face-down cards as far as anyone can tell them apart: by pile, once every card has been seen."""
    if state.public.reshuffled:
        return [sorted(pile) for pile in state.piles]
    return [sorted(card for pile in state.piles for card in pile)]


def shuffled_piles(public: Public, pools: Sequence[Sequence[int]], chance: Chance) -> list[list[int]]:
    """Face-down piles made of the cards that `unseen` lists."""
    if public.reshuffled:
        return [chance.shuffle(f"pile-{number}", pool) for number, pool in enumerate(pools)]
    cards = chance.shuffle("cards", (card for card in pools[0] if card not in EFFECT_CARDS))
    if not public.solo:
        return [cards[stack::3] for stack in range(3)]
    effects = [card for card in pools[0] if card in EFFECT_CARDS]
    return [chance.shuffle("bottom", cards[:STACK_SIZE] + effects) + cards[STACK_SIZE:]]


def flip(state: State, chance: Chance) -> None:
    """Turn over the top card of each stack. A stack's last card stays out of its reshuffle."""
    public = state.public
    for stack, (pile, used) in enumerate(zip(state.piles, public.used, strict=True)):
        if not pile:
            pile += chance.shuffle(f"stack-{stack}-round-{public.round}", used)
            used.clear()
            public.reshuffled = True
        used.append(public.showing[stack])
        public.showing[stack] = chance.draw(pile)


def draw_solo(state: State, chance: Chance) -> int:
    """The next card of the solo deck.

    A seeded shuffle gives each card its place by its own hash. So two players with one seed meet the
    discards that they have in common in the same order, whatever else they gave to ASTRA.
    """
    [deck], [discards] = state.piles, state.public.used
    if not deck:
        deck += chance.shuffle("second-pass", discards)
        discards.clear()
        state.public.reshuffled = True
    return chance.draw(deck)


def pairs(public: Public) -> list[Pair]:
    """The combinations on offer: one a stack or, solo, each card's number with each other card's action."""
    cards = [CARDS[card] for card in public.showing]
    if public.solo:
        return [
            Pair(cards[number].number, cards[action].action, spare)
            for number, action, spare in permutations(range(len(cards)), 3)
        ]
    return [Pair(card.number, CARDS[used[-1]].action) for card, used in zip(cards, public.used, strict=True)]
