"""Where tech cards lie: the draw pile, the display, the discards and the hands."""

from games.core.engine import Chance, Event
from games.titles.alien_frontiers.rules.components import CLAIM_POINTS, DISPLAY_SIZE
from games.titles.alien_frontiers.rules.state import Player, Position, State


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """The cards less one copy of this one."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def add_card(player: Player, card: str) -> None:
    player.cards += (card,)


def remove_card(player: Player, card: str) -> None:
    player.cards = without(player.cards, card)


def discard(state: State, card: str) -> None:
    remove_card(state.player, card)
    state.discards += (card,)


def refill_display(state: State, chance: Chance) -> list[str]:
    """Draw until three cards show, or both piles are empty. Gives the new cards."""
    drawn: list[str] = []
    while len(state.display) + len(drawn) < DISPLAY_SIZE and (state.deck or state.discards):
        if not state.deck:
            state.shuffles += 1
            state.deck, state.discards = chance.shuffle(f"discards-{state.shuffles}", state.discards), ()
        drawn.append(chance.draw(state.deck))
    state.display += tuple(drawn)
    return drawn


def cycle(state: State, chance: Chance) -> list[Event]:
    state.turn.cycles -= 1
    state.discards, state.display = state.discards + state.display, ()
    return [Event("cycle", state.active, {"drawn": refill_display(state, chance)})]


def claimable(position: Position) -> list[str]:
    if position.turn.artifact_points < CLAIM_POINTS:
        return []
    return [card for card in dict.fromkeys(position.display) if card not in position.player.cards]


def claim(state: State, card: str, chance: Chance) -> list[Event]:
    state.turn.artifact_points = 0
    state.display = without(state.display, card)
    add_card(state.player, card)
    return [Event("claim", state.active, {"card": card, "drawn": refill_display(state, chance)})]
