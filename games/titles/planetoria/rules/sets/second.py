"""Card set 2: every card of set 1 with new values, and a third level-3 ship for each species.

A planet loses less than half its life in a turn, so none can be destroyed before round 3.
"""

from games.core.wording import gettext_noop
from games.titles.planetoria.rules.components import Limits

from games.titles.planetoria.rules.sets.notation import (  # isort: skip
    ACID, CANCEL, CURE, FIRE, FUSE, ICE, JAM, PURGE, REVEAL, VOID,
    always, boost, corrode, drain, gain, heal, hit, mothership, on_attack, on_strategy,
    pierce, planet, plus, salvage, shield, ship, strategy, use, weaken, wreck,
)  # fmt: skip

CARDS = (
    # Aurel: wardens who shield and repair.
    planet(
        "AP",
        gettext_noop("Halcyon"),
        3,
        13,
        use("ally", shield(1)),
        Limits(damage=6, beginner_damage=20),
        beginner_life=90,
    ),
    mothership("AM", gettext_noop("Lantern of Dawn"), 7, 5, 6, use("ally", CURE, heal(1), cost=3)),
    ship("A1", gettext_noop("Picket"), 1, (3, 2, 5)),
    ship("A2", gettext_noop("Bulwark Buoy"), 1, (None, 5, 9)),
    ship("A3", gettext_noop("Tender"), 1, (3, 2, 4), use("pair", FUSE, cost=2)),
    ship("A4", gettext_noop("Lancer"), 2, (6, 3, 7)),
    ship("A5", gettext_noop("Shieldwright"), 2, (5, 3, 7), use("ally", shield(2))),
    ship("A6", gettext_noop("Frost Frigate"), 2, (5, 3, 7), use("foe", weaken(2), cost=2), element=ICE),
    ship("A7", gettext_noop("Bastion"), 3, (9, 6, 9)),
    ship("A8", gettext_noop("Paragon"), 3, (5, 5, 7), always("fleet", plus(1))),
    ship("A9", gettext_noop("Seraph"), 3, (7, 5, 7), use("ally", heal(4), shield(4))),
    strategy("A11", gettext_noop("Plating"), 1, always("host", plus(1, 2, 1))),
    strategy("A12", gettext_noop("Dry Dock"), 1, use("docked", CURE, heal(9), shield(9), gain(5))),
    strategy("A13", gettext_noop("Ion Lance"), 1, use("foe", hit(4)), energy=2),
    strategy("A14", gettext_noop("Deflector"), 2, on_attack("", CANCEL), use("ally", shield(4)), energy=4),
    strategy("A15", gettext_noop("Rime Cannon"), 2, always("host", plus(3, 2, 1)), element=ICE),
    strategy(
        "A16", gettext_noop("Deep Freeze"), 2, use("foe", hit(6), JAM), element=ICE, needs=ICE, energy=1
    ),
    strategy("A17", gettext_noop("Second Dawn"), 3, use("planet", heal(5), shield(3), gain(20)), open=True),
    # Skarn: raiders who hit hard and break easily.
    planet(
        "SP",
        gettext_noop("Cinder"),
        2,
        15,
        use("ally", boost(1)),
        Limits(damage=7, beginner_damage=20),
        beginner_life=88,
    ),
    mothership("SM", gettext_noop("Warforge"), 9, 5, 12, use("pair", FUSE, cost=1)),
    ship("S1", gettext_noop("Dart"), 1, (4, None, 5)),
    ship("S2", gettext_noop("Cutter"), 1, (3, 2, 4)),
    ship("S3", gettext_noop("Fireship"), 1, (4, None, 4), wreck("lead", hit(3))),
    ship("S4", gettext_noop("Marauder"), 2, (7, 2, 6)),
    ship("S5", gettext_noop("Gunboat"), 2, (4, 2, 5), use("foe", hit(2), cost=3)),
    ship("S6", gettext_noop("Plunderer"), 2, (6, 3, 5), use("", gain(2))),
    ship("S7", gettext_noop("Worldbreaker"), 3, (10, 4, 9)),
    ship("S8", gettext_noop("Warlord"), 3, (8, 4, 7), wreck("lead", pierce(4))),
    ship("S9", gettext_noop("Ravager"), 3, (7, 3, 6), use("foe", hit(3), cost=4)),
    strategy("S11", gettext_noop("Overdrive"), 1, use("ally", boost(4)), energy=1),
    strategy("S12", gettext_noop("Torpedo"), 1, use("foe", hit(4)), energy=3),
    strategy("S13", gettext_noop("Flame Prow"), 1, always("host", plus(2)), element=FIRE),
    strategy("S14", gettext_noop("Minefield"), 2, on_attack("lead", pierce(4)), use("foe", hit(4)), energy=3),
    strategy("S15", gettext_noop("Boarding Party"), 2, use("secret", PURGE, drain(4), gain(4))),
    strategy("S16", gettext_noop("War Beacon"), 2, always("fleet", plus(1)), open=True, element=FIRE),
    strategy("S17", gettext_noop("Firestorm"), 3, use("foes", hit(3)), element=FIRE, needs=FIRE, energy=12),
    # Myrrow: living ships that fuse, regrow and corrode.
    planet(
        "MP",
        gettext_noop("Verdance"),
        2,
        13,
        use("planet", heal(1)),
        Limits(damage=6, beginner_damage=20),
        beginner_life=74,
    ),
    mothership("MM", gettext_noop("Great Hive"), 8, 5, 12, use("pair", FUSE, plus(0, 0, 2), cost=1)),
    ship("M1", gettext_noop("Sporeling"), 1, (4, 2, 3)),
    ship("M2", gettext_noop("Husk"), 1, (3, None, 7)),
    ship("M3", gettext_noop("Blister"), 1, (3, 1, 3), wreck("lead", corrode(2)), element=ACID),
    ship("M4", gettext_noop("Mauler"), 2, (7, 4, 6)),
    ship("M5", gettext_noop("Spitter"), 2, (5, 3, 5), use("foe", corrode(2), cost=3), element=ACID),
    ship("M6", gettext_noop("Nurse"), 2, (6, 3, 5), use("ally", heal(3))),
    ship("M7", gettext_noop("Leviathan"), 3, (9, None, 15)),
    ship("M8", gettext_noop("Brood Queen"), 3, (7, 4, 9), use("", salvage(1), cost=2)),
    ship("M9", gettext_noop("Behemoth"), 3, (8, 4, 9), wreck("lead", corrode(4))),
    strategy("M11", gettext_noop("Graft"), 1, use("pair", FUSE, plus(0, 2, 2))),
    strategy("M12", gettext_noop("Cocoon"), 1, use("docked", CURE, heal(14), plus(1, 0, 3))),
    strategy("M13", gettext_noop("Acid Glands"), 1, always("host", plus(2, 0, 1)), element=ACID),
    strategy(
        "M14", gettext_noop("Spore Cloud"), 2, on_attack("lead", weaken(4)), use("foe", weaken(3)), energy=2
    ),
    strategy("M15", gettext_noop("Regrowth"), 2, use("", salvage(1)), energy=4),
    strategy("M16", gettext_noop("Sun Leaves"), 2, use("planet", heal(2), gain(14)), open=True),
    strategy("M17", gettext_noop("Blight"), 3, use("foes", corrode(3)), element=ACID, needs=ACID, energy=1),
    # Veyl: smugglers who hide, trap and steal energy.
    planet(
        "VP",
        gettext_noop("Umbra"),
        2,
        14,
        use("secret", REVEAL),
        Limits(damage=6, beginner_damage=20),
        beginner_life=82,
    ),
    mothership("VM", gettext_noop("Silent Court"), 7, 6, 9, use("", drain(2), gain(1))),
    ship("V1", gettext_noop("Wisp"), 1, (3, 2, 4), cloak=True),
    ship("V2", gettext_noop("Skiff"), 1, (4, None, 6)),
    ship("V3", gettext_noop("Leech"), 1, (3, 2, 5), use("pair", FUSE, cost=2)),
    ship("V4", gettext_noop("Stalker"), 2, (6, 3, 7), cloak=True),
    ship("V5", gettext_noop("Scrambler"), 2, (5, 2, 5), use("foe", JAM, cost=4)),
    ship("V6", gettext_noop("Needle"), 2, (5, 2, 5), use("foe", pierce(2), cost=3)),
    ship("V7", gettext_noop("Phantom"), 3, (9, 4, 9), cloak=True),
    ship("V8", gettext_noop("Eclipse"), 3, (6, 4, 7), use("foe", pierce(3), cost=3)),
    ship("V9", gettext_noop("Revenant"), 3, (8, 5, 8), use("", drain(1), gain(2))),
    strategy("V11", gettext_noop("Snare"), 1, on_attack("lead", JAM), use("secret", REVEAL), energy=2),
    strategy("V12", gettext_noop("Siphon"), 1, use("", drain(5), gain(7)), open=True),
    strategy("V13", gettext_noop("Void Shroud"), 1, always("host", plus(1, 2, 0)), element=VOID),
    strategy("V14", gettext_noop("Null Signal"), 2, on_strategy("", CANCEL), use("secret", PURGE), energy=3),
    strategy("V15", gettext_noop("Ambush"), 2, on_attack("lead", pierce(4)), use("foe", pierce(3)), energy=3),
    strategy("V16", gettext_noop("Rift Bolt"), 2, use("foe", pierce(4)), element=VOID, needs=VOID, energy=4),
    strategy(
        "V17", gettext_noop("Singularity"), 3, use("foe", pierce(12)), element=VOID, needs=VOID, energy=5
    ),
)
