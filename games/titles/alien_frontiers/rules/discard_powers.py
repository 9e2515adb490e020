"""What tech cards do when given up: `discard CARD TARGET…`."""

from games.core.engine import Event, Move
from games.titles.alien_frontiers.rules import deck
from games.titles.alien_frontiers.rules.components import (
    BOOSTER,
    CANNON,
    CRYSTAL,
    FIELDS,
    GRAVITY,
    ISOLATION,
    POLARITY,
    POSITRON,
    REPULSOR,
    STARTING_FLEET,
    STASIS,
    TELEPORTER,
    TERRAFORMER,
    TERRITORIES,
    WARPER,
)
from games.titles.alien_frontiers.rules.fuel_powers import docked_rivals
from games.titles.alien_frontiers.rules.ships import docked_named, return_to_stock
from games.titles.alien_frontiers.rules.state import Landing, Position, Ship, State, Swap
from games.titles.alien_frontiers.rules.territories import movable_colonies, reclaim_relic

PLACES_FIELD = {STASIS: ISOLATION, GRAVITY: REPULSOR, CRYSTAL: POSITRON}
DISCARDABLE = (*PLACES_FIELD, BOOSTER, POLARITY, WARPER, TELEPORTER, CANNON)


def may_destroy(position: Position, target: Ship) -> bool:
    """The owner needs a fleet of four, not counting another ship that is already lost to terraforming."""
    terraforming = any(
        ship.place == TERRAFORMER and ship != target for ship in position.coloured_ships(target.owner)
    )
    return position.fleet(target.owner) - terraforming > STARTING_FLEET


def discard_moves(position: Position, card: str) -> list[Move]:
    if position.turn.has_discarded or card in position.turn.used:
        return []
    return [f"discard {card} {target}" for target in _targets(position, card)]


def _targets(position: Position, card: str) -> list[str]:
    if card in PLACES_FIELD:
        return [
            territory for territory in TERRITORIES if territory != position.fields.get(PLACES_FIELD[card])
        ]
    if card == BOOSTER:
        return [field for field in FIELDS if field in position.fields]
    if card == WARPER:
        # The Warper itself is in the hand, so this rules out the other Warper too.
        return [other for other in dict.fromkeys(position.discards) if other not in position.player.cards]
    if card == CANNON:
        return [ship.name for ship in docked_rivals(position) if may_destroy(position, ship)]
    if card == TELEPORTER:
        return [f"{territory} {owner}" for territory, owner in movable_colonies(position)]
    if card == POLARITY:
        colonies = movable_colonies(position)
        return [
            f"{territory} {owner}"
            for territory, owner in colonies
            if any(there != territory and other != owner for there, other in colonies)
        ]
    return []


def discard(state: State, card: str, targets: list[str]) -> list[Event]:
    deck.discard(state, card)
    state.turn.has_discarded = True
    return [Event("discard", state.active, {"card": card}), *_apply_power(state, card, *targets)]


def _apply_power(state: State, card: str, target: str, owner: str = "") -> list[Event]:
    if card in PLACES_FIELD:
        state.fields[PLACES_FIELD[card]] = target
        facts = {"field": PLACES_FIELD[card], "territory": target}
        return [Event("place-field", state.active, facts), *reclaim_relic(state)]
    if card == BOOSTER:
        return [Event("remove-field", state.active, {"field": target, "territory": state.fields.pop(target)})]
    if card == WARPER:
        state.discards = deck.without(state.discards, target)
        deck.add_card(state.player, target)
        return [Event("salvage", state.active, {"card": target})]
    if card == CANNON:
        ship = docked_named(state, target)
        return_to_stock(state, ship)
        return [
            Event("destroy", state.active, {"owner": ship.owner, "value": ship.value, "facility": ship.place})
        ]
    state.step = Swap(target, int(owner)) if card == POLARITY else Landing(int(owner), origin=target)
    return []
