"""The short forms that a set's rows are written in. A ship's values are attack, shield and life."""

from functools import partial
from typing import Any

from games.core.wording import gettext_noop
from games.titles.planetoria.rules.components import Ability, Card, Effect, Limits, Target, Trigger


def ability(trigger: Trigger, target: Target, *effects: Effect, cost: int = 0) -> Ability:
    return Ability(trigger, target, effects, cost)


def planet(
    number: str,
    name: str,
    shield: int,
    life: int,
    effect: Ability,
    limits: Limits | None = None,
    beginner_life: int = 60,
) -> Card:
    return Card(number, name, "planet", 0, None, shield, life, (effect,), beginner_life, limits)


def mothership(number: str, name: str, attack: int, shield: int, life: int, effect: Ability) -> Card:
    return Card(number, name, "mothership", 0, attack, shield, life, (effect,))


def ship(
    number: str,
    name: str,
    level: int,
    values: tuple[int | None, int | None, int],
    *abilities: Ability,
    cloak: bool = False,
    element: str = "",
) -> Card:
    return Card(number, name, "ship", level, *values, abilities, cloak=cloak, element=element)


def strategy(number: str, name: str, level: int, *abilities: Ability, **keywords: Any) -> Card:
    return Card(number, name, "strategy", level, abilities=abilities, **keywords)


use, always = partial(ability, "use"), partial(ability, "always")
on_attack, on_strategy = partial(ability, "on-attack"), partial(ability, "on-strategy")
wreck = partial(ability, "wreck")

hit, pierce = partial(Effect, "hit"), partial(Effect, "pierce")
weaken, corrode = partial(Effect, "weaken"), partial(Effect, "corrode")
heal, shield = partial(Effect, "heal"), partial(Effect, "shield")
boost, plus = partial(Effect, "boost"), partial(Effect, "plus")
gain, drain, salvage = partial(Effect, "gain"), partial(Effect, "drain"), partial(Effect, "salvage")
JAM, CURE, FUSE = Effect("jam"), Effect("cure"), Effect("fuse")
CANCEL, REVEAL, PURGE = Effect("cancel"), Effect("reveal"), Effect("purge")
ICE, FIRE, ACID, VOID = gettext_noop("Ice"), gettext_noop("Fire"), gettext_noop("Acid"), gettext_noop("Void")
