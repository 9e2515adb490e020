"""Raiding: up to four resources, one at a time, or else one card."""

from games.core.engine import Event, Move, SeatNumber
from games.titles.alien_frontiers.rules.components import DECOY, RAID_LIMIT
from games.titles.alien_frontiers.rules.deck import add_card, remove_card
from games.titles.alien_frontiers.rules.state import Position, Raid, State


def steal_moves(position: Position, raid: Raid) -> list[Move]:
    moves = []
    for seat, victim in enumerate(position.players):
        if seat == position.active:
            continue
        if DECOY in victim.cards:
            resources, cards = [], [DECOY]
        else:
            resources = [name for name, held in (("fuel", victim.fuel), ("ore", victim.ore)) if held]
            cards = [*victim.cards]
        moves += [f"steal {loot} {seat}" for loot in (resources if raid.taken else resources + cards)]
    return moves


def begin_raid(state: State, taken: int = 0) -> None:
    """Ask what to steal next, unless the limit is reached or nothing is left."""
    raid = Raid(taken)
    state.step = raid if taken < RAID_LIMIT and steal_moves(state, raid) else None


def steal(state: State, raid: Raid, loot: str, seat: SeatNumber) -> list[Event]:
    victim = state.players[seat]
    if loot == "fuel":
        victim.fuel -= 1
        state.player.fuel += 1
    elif loot == "ore":
        victim.ore -= 1
        state.player.ore += 1
    else:
        state.step = None
        is_duplicate = loot in state.player.cards
        remove_card(victim, loot)
        if is_duplicate:
            state.discards += (loot,)
        else:
            add_card(state.player, loot)
        return [Event("steal-card", state.active, {"card": loot, "victim": seat, "twin": is_duplicate})]
    begin_raid(state, raid.taken + 1)
    return [Event("steal", state.active, {"resource": loot, "victim": seat})]
