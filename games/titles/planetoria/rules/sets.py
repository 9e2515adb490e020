"""The card pool, in numbered sets.

Tables name their set, so a released set is never edited: a change of values is a new set.
"""

from functools import partial
from typing import Any

from games.titles.planetoria.rules.components import Ability, Card, Cards, Effect, Target, Trigger


def ability(trigger: Trigger, target: Target, *effects: Effect, cost: int = 0) -> Ability:
    return Ability(trigger, target, effects, cost)


def planet(number: str, name: str, shield: int, life: int, effect: Ability) -> Card:
    return Card(number, name, "planet", 0, None, shield, life, (effect,), beginner_life=60)


def mothership(number: str, name: str, attack: int, shield: int, life: int, effect: Ability) -> Card:
    return Card(number, name, "mothership", 0, attack, shield, life, (effect,))


def ship(
    number: str,
    name: str,
    level: int,
    values: tuple[int | None, int | None, int],
    *abilities: Ability,
    cloak: bool = False,
) -> Card:
    return Card(number, name, "ship", level, *values, abilities, cloak=cloak)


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

# A ship's values are attack, shield and life.
FIRST_SET = (
    # Aurel: wardens who shield and repair.
    planet("AP", "Halcyon", 4, 18, use("ally", shield(2), cost=1)),
    mothership("AM", "Lantern of Dawn", 7, 10, 14, use("ally", CURE, heal(3))),
    ship("A1", "Picket", 1, (3, 3, 3)),
    ship("A2", "Bulwark Buoy", 1, (None, 5, 6)),
    ship("A3", "Tender", 1, (3, 2, 4), use("ally", heal(1))),
    ship("A4", "Lancer", 2, (5, 4, 5)),
    ship("A5", "Shieldwright", 2, (3, 4, 5), use("ally", shield(3), cost=1)),
    ship("A6", "Frost Frigate", 2, (3, 3, 6), use("foe", weaken(2), cost=2)),
    ship("A7", "Bastion", 3, (6, 6, 8)),
    ship("A8", "Paragon", 3, (5, 5, 7), always("fleet", plus(1))),
    strategy("A11", "Plating", 1, always("host", plus(1, 2, 0))),
    strategy("A12", "Dry Dock", 1, use("docked", CURE, heal(9), shield(9))),
    strategy("A13", "Ion Lance", 1, use("foe", hit(4)), energy=2),
    strategy("A14", "Deflector", 2, on_attack("", CANCEL), use("ally", shield(4)), energy=2),
    strategy("A15", "Rime Cannon", 2, always("host", plus(3)), element="Ice"),
    strategy("A16", "Deep Freeze", 2, use("foe", hit(5), JAM), element="Ice", needs="Ice", energy=3),
    strategy("A17", "Second Dawn", 3, use("planet", heal(6), shield(7)), open=True, energy=5),
    # Skarn: raiders who hit hard and break easily.
    planet("SP", "Cinder", 3, 20, use("ally", boost(2), cost=1)),
    mothership("SM", "Warforge", 9, 6, 14, use("foe", hit(3), cost=3)),
    ship("S1", "Dart", 1, (4, None, 6)),
    ship("S2", "Cutter", 1, (4, 3, 4)),
    ship("S3", "Fireship", 1, (4, None, 5), wreck("lead", hit(3))),
    ship("S4", "Marauder", 2, (6, 3, 6)),
    ship("S5", "Gunboat", 2, (4, 3, 5), use("foe", hit(2), cost=2)),
    ship("S6", "Plunderer", 2, (4, 3, 6), use("", gain(1))),
    ship("S7", "Worldbreaker", 3, (8, 4, 8)),
    ship("S8", "Warlord", 3, (6, 4, 7), wreck("lead", pierce(4))),
    strategy("S11", "Overdrive", 1, use("ally", boost(3)), energy=1),
    strategy("S12", "Torpedo", 1, use("foe", hit(4)), energy=2),
    strategy("S13", "Flame Prow", 1, always("host", plus(2)), element="Fire"),
    strategy("S14", "Minefield", 2, on_attack("lead", pierce(4)), use("foe", hit(2)), energy=3),
    strategy("S15", "Boarding Party", 2, use("secret", PURGE), energy=1),
    strategy("S16", "War Beacon", 2, always("fleet", plus(1)), open=True, element="Fire"),
    strategy("S17", "Firestorm", 3, use("foes", hit(2)), element="Fire", needs="Fire", energy=8),
    # Myrrow: living ships that fuse, regrow and corrode.
    planet("MP", "Verdance", 2, 18, use("planet", heal(1), cost=1)),
    mothership("MM", "Great Hive", 7, 6, 20, use("pair", FUSE, cost=2)),
    ship("M1", "Sporeling", 1, (3, 2, 4)),
    ship("M2", "Husk", 1, (2, None, 8)),
    ship("M3", "Blister", 1, (3, 1, 3), wreck("lead", corrode(2))),
    ship("M4", "Mauler", 2, (5, 2, 6)),
    ship("M5", "Spitter", 2, (4, 2, 5), use("foe", corrode(2), cost=2)),
    ship("M6", "Nurse", 2, (4, 2, 5), use("ally", heal(3), cost=1)),
    ship("M7", "Leviathan", 3, (7, None, 12)),
    ship("M8", "Brood Queen", 3, (5, 3, 8), use("", salvage(1), cost=3)),
    strategy("M11", "Graft", 1, use("pair", FUSE), energy=1),
    strategy("M12", "Cocoon", 1, use("docked", CURE, heal(14), gain(2))),
    strategy("M13", "Acid Glands", 1, always("host", plus(1, 0, 2)), element="Acid"),
    strategy("M14", "Spore Cloud", 2, on_attack("lead", weaken(3)), use("foe", weaken(2)), energy=1),
    strategy("M15", "Regrowth", 2, use("", salvage(1)), energy=1),
    strategy("M16", "Sun Leaves", 2, use("", gain(8)), open=True),
    strategy("M17", "Blight", 3, use("foes", corrode(2)), element="Acid", needs="Acid", energy=6),
    # Veyl: smugglers who hide, trap and steal energy.
    planet("VP", "Umbra", 2, 18, use("secret", REVEAL)),
    mothership("VM", "Silent Court", 8, 8, 12, use("", drain(1), gain(1))),
    ship("V1", "Wisp", 1, (3, 2, 4), cloak=True),
    ship("V2", "Skiff", 1, (4, 2, 3)),
    ship("V3", "Leech", 1, (3, 2, 3), use("", drain(1))),
    ship("V4", "Stalker", 2, (5, 3, 5), cloak=True),
    ship("V5", "Scrambler", 2, (4, 3, 5), use("foe", JAM, cost=3)),
    ship("V6", "Needle", 2, (4, 3, 4), use("foe", pierce(1), cost=2)),
    ship("V7", "Phantom", 3, (6, 4, 6), cloak=True),
    ship("V8", "Eclipse", 3, (4, 5, 6), use("foe", pierce(2), cost=3)),
    strategy("V11", "Snare", 1, on_attack("lead", JAM), use("secret", REVEAL), energy=2),
    strategy("V12", "Siphon", 1, use("", drain(1), gain(5)), open=True),
    strategy("V13", "Void Shroud", 1, always("host", plus(1, 2, 0)), element="Void"),
    strategy("V14", "Null Signal", 2, on_strategy("", CANCEL), use("secret", PURGE), energy=2),
    strategy("V15", "Ambush", 2, on_attack("lead", pierce(4)), use("foe", pierce(1)), energy=2),
    strategy("V16", "Rift Bolt", 2, use("foe", pierce(3)), element="Void", needs="Void", energy=3),
    strategy("V17", "Singularity", 3, use("foe", pierce(9)), element="Void", needs="Void", energy=6),
)

SETS: dict[str, Cards] = {"1": {card.slug: card for card in FIRST_SET}}  # The newest comes first.
NEWEST: Cards = next(iter(SETS.values()))
NAMES = {slug: card.name for cards in SETS.values() for slug, card in cards.items()}
