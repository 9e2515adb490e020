"""What is left this turn of the limits printed on a planet. None means that it prints none."""

from games.titles.planetoria.rules.components import Card
from games.titles.planetoria.rules.state import TurnActions

MAX_FUSIONS = 1


def damage_limit(planet: Card, beginner: bool) -> int | None:
    if planet.limits is None:
        return None
    return planet.limits.beginner_damage if beginner else planet.limits.damage


def damage_left(planet: Card, tally: TurnActions, beginner: bool) -> int | None:
    """For the planet of the player whose turn it is not."""
    limit = damage_limit(planet, beginner)
    return None if limit is None else limit - tally.planet_damage


def strategies_left(planet: Card, tally: TurnActions) -> int | None:
    """For the active player's planet."""
    return None if planet.limits is None else planet.limits.strategies - len(tally.strategies)


def fusions_left(planet: Card, tally: TurnActions) -> int | None:
    """For the active player's planet."""
    return None if planet.limits is None else MAX_FUSIONS - tally.fusions
