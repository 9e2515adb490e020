"""Card set 1. It has no limits, so a built deck can win on its first turn."""

from games.core.wording import gettext_noop

from games.titles.planetoria.rules.sets.notation import (  # isort: skip
    ACID, CANCEL, CURE, FIRE, FUSE, ICE, JAM, PURGE, REVEAL, VOID,
    always, boost, corrode, drain, gain, heal, hit, mothership, on_attack, on_strategy,
    pierce, planet, plus, salvage, shield, ship, strategy, use, weaken, wreck,
)  # fmt: skip

CARDS = (
    # Aurel: wardens who shield and repair.
    planet("AP", gettext_noop("Halcyon"), 4, 18, use("ally", shield(2), cost=1)),
    mothership("AM", gettext_noop("Lantern of Dawn"), 7, 10, 14, use("ally", CURE, heal(3))),
    ship("A1", gettext_noop("Picket"), 1, (3, 3, 3)),
    ship("A2", gettext_noop("Bulwark Buoy"), 1, (None, 5, 6)),
    ship("A3", gettext_noop("Tender"), 1, (3, 2, 4), use("ally", heal(1))),
    ship("A4", gettext_noop("Lancer"), 2, (5, 4, 5)),
    ship("A5", gettext_noop("Shieldwright"), 2, (3, 4, 5), use("ally", shield(3), cost=1)),
    ship("A6", gettext_noop("Frost Frigate"), 2, (3, 3, 6), use("foe", weaken(2), cost=2)),
    ship("A7", gettext_noop("Bastion"), 3, (6, 6, 8)),
    ship("A8", gettext_noop("Paragon"), 3, (5, 5, 7), always("fleet", plus(1))),
    strategy("A11", gettext_noop("Plating"), 1, always("host", plus(1, 2, 0))),
    strategy("A12", gettext_noop("Dry Dock"), 1, use("docked", CURE, heal(9), shield(9))),
    strategy("A13", gettext_noop("Ion Lance"), 1, use("foe", hit(4)), energy=2),
    strategy("A14", gettext_noop("Deflector"), 2, on_attack("", CANCEL), use("ally", shield(4)), energy=2),
    strategy("A15", gettext_noop("Rime Cannon"), 2, always("host", plus(3)), element=ICE),
    strategy(
        "A16", gettext_noop("Deep Freeze"), 2, use("foe", hit(5), JAM), element=ICE, needs=ICE, energy=3
    ),
    strategy("A17", gettext_noop("Second Dawn"), 3, use("planet", heal(6), shield(7)), open=True, energy=5),
    # Skarn: raiders who hit hard and break easily.
    planet("SP", gettext_noop("Cinder"), 3, 20, use("ally", boost(2), cost=1)),
    mothership("SM", gettext_noop("Warforge"), 9, 6, 14, use("foe", hit(3), cost=3)),
    ship("S1", gettext_noop("Dart"), 1, (4, None, 6)),
    ship("S2", gettext_noop("Cutter"), 1, (4, 3, 4)),
    ship("S3", gettext_noop("Fireship"), 1, (4, None, 5), wreck("lead", hit(3))),
    ship("S4", gettext_noop("Marauder"), 2, (6, 3, 6)),
    ship("S5", gettext_noop("Gunboat"), 2, (4, 3, 5), use("foe", hit(2), cost=2)),
    ship("S6", gettext_noop("Plunderer"), 2, (4, 3, 6), use("", gain(1))),
    ship("S7", gettext_noop("Worldbreaker"), 3, (8, 4, 8)),
    ship("S8", gettext_noop("Warlord"), 3, (6, 4, 7), wreck("lead", pierce(4))),
    strategy("S11", gettext_noop("Overdrive"), 1, use("ally", boost(3)), energy=1),
    strategy("S12", gettext_noop("Torpedo"), 1, use("foe", hit(4)), energy=2),
    strategy("S13", gettext_noop("Flame Prow"), 1, always("host", plus(2)), element=FIRE),
    strategy("S14", gettext_noop("Minefield"), 2, on_attack("lead", pierce(4)), use("foe", hit(2)), energy=3),
    strategy("S15", gettext_noop("Boarding Party"), 2, use("secret", PURGE), energy=1),
    strategy("S16", gettext_noop("War Beacon"), 2, always("fleet", plus(1)), open=True, element=FIRE),
    strategy("S17", gettext_noop("Firestorm"), 3, use("foes", hit(2)), element=FIRE, needs=FIRE, energy=8),
    # Myrrow: living ships that fuse, regrow and corrode.
    planet("MP", gettext_noop("Verdance"), 2, 18, use("planet", heal(1), cost=1)),
    mothership("MM", gettext_noop("Great Hive"), 7, 6, 20, use("pair", FUSE, cost=2)),
    ship("M1", gettext_noop("Sporeling"), 1, (3, 2, 4)),
    ship("M2", gettext_noop("Husk"), 1, (2, None, 8)),
    ship("M3", gettext_noop("Blister"), 1, (3, 1, 3), wreck("lead", corrode(2))),
    ship("M4", gettext_noop("Mauler"), 2, (5, 2, 6)),
    ship("M5", gettext_noop("Spitter"), 2, (4, 2, 5), use("foe", corrode(2), cost=2)),
    ship("M6", gettext_noop("Nurse"), 2, (4, 2, 5), use("ally", heal(3), cost=1)),
    ship("M7", gettext_noop("Leviathan"), 3, (7, None, 12)),
    ship("M8", gettext_noop("Brood Queen"), 3, (5, 3, 8), use("", salvage(1), cost=3)),
    strategy("M11", gettext_noop("Graft"), 1, use("pair", FUSE), energy=1),
    strategy("M12", gettext_noop("Cocoon"), 1, use("docked", CURE, heal(14), gain(2))),
    strategy("M13", gettext_noop("Acid Glands"), 1, always("host", plus(1, 0, 2)), element=ACID),
    strategy(
        "M14", gettext_noop("Spore Cloud"), 2, on_attack("lead", weaken(3)), use("foe", weaken(2)), energy=1
    ),
    strategy("M15", gettext_noop("Regrowth"), 2, use("", salvage(1)), energy=1),
    strategy("M16", gettext_noop("Sun Leaves"), 2, use("", gain(8)), open=True),
    strategy("M17", gettext_noop("Blight"), 3, use("foes", corrode(2)), element=ACID, needs=ACID, energy=6),
    # Veyl: smugglers who hide, trap and steal energy.
    planet("VP", gettext_noop("Umbra"), 2, 18, use("secret", REVEAL)),
    mothership("VM", gettext_noop("Silent Court"), 8, 8, 12, use("", drain(1), gain(1))),
    ship("V1", gettext_noop("Wisp"), 1, (3, 2, 4), cloak=True),
    ship("V2", gettext_noop("Skiff"), 1, (4, 2, 3)),
    ship("V3", gettext_noop("Leech"), 1, (3, 2, 3), use("", drain(1))),
    ship("V4", gettext_noop("Stalker"), 2, (5, 3, 5), cloak=True),
    ship("V5", gettext_noop("Scrambler"), 2, (4, 3, 5), use("foe", JAM, cost=3)),
    ship("V6", gettext_noop("Needle"), 2, (4, 3, 4), use("foe", pierce(1), cost=2)),
    ship("V7", gettext_noop("Phantom"), 3, (6, 4, 6), cloak=True),
    ship("V8", gettext_noop("Eclipse"), 3, (4, 5, 6), use("foe", pierce(2), cost=3)),
    strategy("V11", gettext_noop("Snare"), 1, on_attack("lead", JAM), use("secret", REVEAL), energy=2),
    strategy("V12", gettext_noop("Siphon"), 1, use("", drain(1), gain(5)), open=True),
    strategy("V13", gettext_noop("Void Shroud"), 1, always("host", plus(1, 2, 0)), element=VOID),
    strategy("V14", gettext_noop("Null Signal"), 2, on_strategy("", CANCEL), use("secret", PURGE), energy=2),
    strategy("V15", gettext_noop("Ambush"), 2, on_attack("lead", pierce(4)), use("foe", pierce(1)), energy=2),
    strategy("V16", gettext_noop("Rift Bolt"), 2, use("foe", pierce(3)), element=VOID, needs=VOID, energy=3),
    strategy(
        "V17", gettext_noop("Singularity"), 3, use("foe", pierce(9)), element=VOID, needs=VOID, energy=6
    ),
)
