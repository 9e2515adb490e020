"""How good a position is: what each player has, as a weighted sum, less a share of the rivals'."""

from games.core.engine import Move, SeatNumber
from games.core.heuristics import Weights
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.scoring import standing
from games.titles.alien_frontiers.rules.ships import formations, unplaced_names
from games.titles.alien_frontiers.rules.state import NOBODY, Landing, Player, Position, Raid
from games.titles.alien_frontiers.rules.territories import controller

WIN = 1000.0

WEIGHTS = {
    "point": 5.0,
    "colony": 7.0,  # On top of its point: a colony cannot be lost, and brings the end nearer.
    "circle": 1.4,
    "fuel": 0.35,
    "ore": 1.1,
    "best-rival": 0.5,
    "other-rivals": 0.1,
    # What helps in turns to come is worth less as they run out.
    "ship": 14.0,
    "relic": 8.0,
    box.ASIMOV: 3.5,
    box.BRADBURY: 2.5,
    box.BURROUGHS: 3.0,
    box.HEINLEIN: 3.0,
    box.HERBERT: 3.5,
    box.LEM: 2.5,
    box.POHL: 2.0,
    box.VAN_VOGT: 2.5,
    "card": 1.0,  # Any card, to the very end: it breaks ties, and most have a discard power.
    box.BOOSTER: 3.0,
    box.STASIS: 2.5,
    box.POLARITY: 3.5,
    box.GRAVITY: 2.5,
    box.WARPER: 2.0,
    box.CRYSTAL: 2.5,
    box.TELEPORTER: 4.5,
    box.HELMET: 3.5,
    box.CANNON: 2.0,
    box.DECOY: 1.5,
    box.CACHE: 3.5,
    box.CITY: 0.0,
    box.MONUMENT: 0.0,
    # What the active player has yet to spend in this turn.
    "unplaced": 0.6,
    "pair": 0.3,
    "triple": 1.5,
    "run": 0.8,
    "artifact-point": 0.25,
    "trade": 0.7,
    "loot": 0.8,
}


def evaluate(position: Position, seat: SeatNumber, weights: Weights) -> float:
    if position.over:
        result = standing(position)
        lead = result.scores[seat] - max(result.scores[:seat] + result.scores[seat + 1 :])
        return lead + (WIN / result.places.count(1) if result.places[seat] == 1 else -WIN)
    rivals = worths(position, weights)
    mine = rivals.pop(seat)
    if seat == position.active:
        mine += _unspent(position, weights)
    best = max(rivals)
    return mine - weights["best-rival"] * best - weights["other-rivals"] * (sum(rivals) - best)


def worths(position: Position, weights: Weights) -> list[float]:
    """What each player has that outlasts the turn."""
    # From 1 at the start towards 0, as the player nearest the end runs out of colonies.
    future = min([player.colonies_left for player in position.players]) / position.colonies_each
    totals = [_holdings(player, position.colonies_each, future, weights) for player in position.players]

    ship, relic = future * weights["ship"], future * weights["relic"]
    for die in position.ships:
        if die.place != box.STOCK and die.place != box.TERRAFORMER:
            totals[die.owner] += relic if die.relic else ship
    for seat in range(len(totals)):
        totals[seat] -= box.STARTING_FLEET * ship  # Everyone has these, even once the game is over.

    isolated, positron = position.fields.get(box.ISOLATION), position.fields.get(box.POSITRON)
    for territory, colonies in position.colonies.items():
        if (seat := controller(colonies)) != NOBODY:
            totals[seat] += weights["point"] * (2 if territory == positron else 1)
            if territory != isolated:
                totals[seat] += future * weights[territory]
    return totals


def _holdings(player: Player, colonies_each: int, future: float, weights: Weights) -> float:
    ore = min(player.ore, box.RESOURCE_LIMIT)
    fuel = min(player.fuel, box.RESOURCE_LIMIT - ore)  # The rest goes at the turn's end.
    total = weights["ore"] * ore + weights["fuel"] * fuel + weights["circle"] * player.circle
    total += (weights["colony"] + weights["point"]) * (colonies_each - player.colonies_left)
    for card in player.cards:
        total += weights["card"] + future * weights[card] + weights["point"] * box.TECH[card].points
    return total


def _unspent(position: Position, weights: Weights) -> float:
    turn, names = position.turn, unplaced_names(position)
    groups = formations(names)
    total = weights["unplaced"] * len(names)
    total += max(
        [weights[formation] for formation in ("pair", "triple", "run") if groups[formation]], default=0
    )
    if names or turn.artifact_points >= box.CLAIM_POINTS:
        total += weights["artifact-point"] * min(turn.artifact_points, box.CLAIM_POINTS)
    if turn.market_value:
        gain = max(weights["ore"] - turn.market_value * weights["fuel"], 0)
        total += weights["trade"] * gain * (position.player.fuel // turn.market_value)
    match position.step:
        case Raid(taken):
            total += weights["loot"] * (box.RAID_LIMIT - taken)
        case Landing(origin=None):
            total += weights["point"]  # Most landings win a territory, or cost a rival one.
    return total


def worth_trying(position: Position, moves: list[Move]) -> list[Move]:
    """The moves less those that gain nothing: the legal ones are passed in."""
    return [move for move in moves if not _is_pointless(position, move)] or moves


def _is_pointless(position: Position, move: Move) -> bool:
    if move == "cycle":  # New cards are only of use to someone who can claim one.
        return position.turn.artifact_points < box.CLAIM_POINTS
    if move.startswith(f"use {box.GRAVITY}"):  # Lowering a 4 and raising a 3 leaves the same dice.
        lowered, raised = move.split()[2:]
        return int(lowered[-1]) == int(raised[-1]) + 1
    return False
