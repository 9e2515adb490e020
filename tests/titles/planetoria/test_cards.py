"""Every effect of set 1, played in one small position. The numbers here are the cards' printed ones."""

import hashlib

import pytest
from msgspec.structs import asdict

from games.titles.planetoria.rules.card_text import card_text, keywords
from games.titles.planetoria.rules.combat import attack_strength
from games.titles.planetoria.rules.sets import SETS
from tests.titles.planetoria.positions import Position, card, hidden, mothership, planet, unit

FIRST_SET = SETS["1"]
SICK = {"jammed": True, "weakened": 1, "corroded": 1}
CURED = {"jammed": False, "weakened": 0, "corroded": 0}
GONE = None
FUSED = {"cards": ("picket", "picket"), "attack": 4, "max_shield": 20, "life": 2, "max_life": 40}


def arena(slug):
    """Two battered ships of ours and a sick one in dock, against two ships and two hidden cards."""
    worn = {"life": 1, "max_life": 20, "max_shield": 10}
    own = {
        "B1": unit(2, **worn, **SICK),
        "B2": unit(2, **worn),
        "L1": unit(2, **worn, **SICK),
        "P": planet(0, 10, max_shield=9),
    }
    enemy = {"B1": unit(3, 0, 20), "B2": unit(3, 2, 20), "L1": hidden("torpedo"), "L2": hidden("dart")}
    played = FIRST_SET[slug]
    own[{"planet": "P", "mothership": "M", "ship": "B4", "strategy": "L5"}[played.kind]] = card(slug)
    if played.kind == "planet":
        own["P"] = card(slug, life=10)
    if played.needs:
        own["L4"] = card(
            next(s for s, c in FIRST_SET.items() if c.element == played.needs and c.modification)
        )
    return Position(own, enemy).scrapped("dart", "mauler", "bastion")


def snapshot(game):
    """Each field and energy total. The enemy's have an x before their names."""
    facts = {"energy": game.own.energy, "xenergy": game.enemy.energy, "deck": game.own.deck}
    for prefix, side in (("", game.own), ("x", game.enemy)):
        facts |= {prefix + field: asdict(piece) for field, piece in side.fields.items()}
    return facts


def changes(game, *moves):
    """All that the moves change, but for the marks that acting always leaves."""
    before = snapshot(game)
    after = snapshot(game.play(*moves))
    changed = {}
    for key, old in before.items():
        new = after.get(key)
        if isinstance(new, dict):
            marks = ("used", "spent", "attacked")
            if fresh := {name: new[name] for name in new if new[name] != old[name] and name not in marks}:
                changed[key] = fresh
        elif new != old:
            changed[key] = new - old if isinstance(old, int) else new
    return changed


def carrying(slug, **values):
    return {"B2": {**values, "modification": slug}}


USES = {
    "halcyon": ("B2", {"energy": -1, "B2": {"shield": 2}}),
    "lantern-of-dawn": ("B1", {"B1": {"life": 4, **CURED}}),
    "tender": ("L1", {"L1": {"life": 2}}),
    "shieldwright": ("B2", {"energy": -1, "B2": {"shield": 3}}),
    "frost-frigate": ("B1", {"energy": -2, "xB1": {"weakened": 2}}),
    "plating": ("B2", carrying("plating", attack=3, shield=2, max_shield=12)),
    "dry-dock": ("L1", {"L1": {"life": 10, "shield": 9, **CURED}}),
    "ion-lance": ("B1", {"energy": -2, "xB1": {"life": 16}}),
    "deflector": ("B2", {"energy": -2, "B2": {"shield": 4}}),
    "rime-cannon": ("B2", carrying("rime-cannon", attack=5)),
    "deep-freeze": ("B1", {"energy": -3, "xB1": {"life": 15, "jammed": True}}),
    "second-dawn": ("", {"energy": -5, "P": {"life": 16, "shield": 7}}),
    "cinder": ("B2", {"energy": -1, "B2": {"boost": 2}}),
    "warforge": ("B1", {"energy": -3, "xB1": {"life": 17}}),
    "gunboat": ("B2", {"energy": -2, "xB2": {"shield": 0}}),
    "plunderer": ("", {"energy": 1}),
    "overdrive": ("B2", {"energy": -1, "B2": {"boost": 3}}),
    "torpedo": ("B1", {"energy": -2, "xB1": {"life": 16}}),
    "flame-prow": ("B2", carrying("flame-prow", attack=4)),
    "minefield": ("B1", {"energy": -3, "xB1": {"life": 18}}),
    "boarding-party": ("L1", {"energy": -1, "xL1": GONE}),
    "firestorm": ("", {"energy": -8, "xB1": {"life": 18}, "xB2": {"shield": 0}}),
    "verdance": ("", {"energy": -1, "P": {"life": 11}}),
    "great-hive": ("B1 B2", {"energy": -2, "B1": FUSED, "B2": GONE}),
    "spitter": ("B2", {"energy": -2, "xB2": {"corroded": 2}}),
    "nurse": ("B2", {"energy": -1, "B2": {"life": 4}}),
    "brood-queen": ("dart", {"energy": -3, "deck": ("dart", "picket")}),
    "graft": ("B1 B2", {"energy": -1, "B1": FUSED, "B2": GONE}),
    "cocoon": ("L1", {"energy": 2, "L1": {"life": 15, **CURED}}),
    "acid-glands": ("B2", carrying("acid-glands", attack=3, life=3, max_life=22)),
    "spore-cloud": ("B1", {"energy": -1, "xB1": {"weakened": 2}}),
    "regrowth": ("dart", {"energy": -1, "deck": ("dart", "picket")}),
    "sun-leaves": ("", {"energy": 8}),
    "blight": ("", {"energy": -6, "xB1": {"corroded": 2}, "xB2": {"corroded": 2}}),
    "umbra": ("L1", {"xL1": {"face_up": True}}),
    "silent-court": ("", {"energy": 1, "xenergy": -1}),
    "leech": ("", {"xenergy": -1}),
    "scrambler": ("B1", {"energy": -3, "xB1": {"jammed": True}}),
    "needle": ("B2", {"energy": -2, "xB2": {"life": 19}}),
    "eclipse": ("B2", {"energy": -3, "xB2": {"life": 18}}),
    "snare": ("L2", {"energy": -2, "xL2": {"face_up": True}}),
    "siphon": ("", {"energy": 5, "xenergy": -1}),
    "void-shroud": ("B2", carrying("void-shroud", attack=3, shield=2, max_shield=12)),
    "null-signal": ("L2", {"energy": -2, "xL2": {"face_up": True}}),
    "ambush": ("B2", {"energy": -2, "xB2": {"life": 19}}),
    "rift-bolt": ("B2", {"energy": -3, "xB2": {"life": 17}}),
    "singularity": ("B2", {"energy": -6, "xB2": {"life": 11}}),
}
# Against a joint attack of 2 + 5 at a planet with no shield and 38 life.
ATTACK_COUNTERS = {
    "deflector": {"xenergy": -2},
    "minefield": {"xenergy": -3, "B2": {"life": 16}, "xP": {"life": 31}},
    "spore-cloud": {"xenergy": -1, "B2": {"weakened": 3}, "xP": {"life": 34}},
    "snare": {"xenergy": -2, "B2": {"jammed": True}, "xP": {"life": 31}},
    "ambush": {"xenergy": -2, "B2": {"life": 16}, "xP": {"life": 31}},
}
WRECKS = {"fireship": {"shield": 0}, "warlord": {"life": 16}, "blister": {"corroded": 2}}
FLEET_BONUSES = ["paragon", "war-beacon"]
CLOAKED = ["wisp", "stalker", "phantom"]


def test_no_ability_is_left_out_of_these_tables():
    def having(part):
        return {slug for slug, each in FIRST_SET.items() if getattr(each, part)}

    assert having("use") == set(USES)
    assert having("counter") == {*ATTACK_COUNTERS, "null-signal"}
    assert (having("wreck"), having("fleet_bonus")) == (set(WRECKS), set(FLEET_BONUSES))
    assert having("cloak") == set(CLOAKED)
    tested = len(USES) + len(ATTACK_COUNTERS) + 1 + len(WRECKS) + len(FLEET_BONUSES)
    assert sum(len(each.abilities) for each in FIRST_SET.values()) == tested


@pytest.mark.parametrize("slug", USES)
def test_using(slug):
    targets, expected = USES[slug]
    game = arena(slug)
    source = next(
        field for field in ("L5", "B4", "M", "P") if game.own.fields.get(field, unit(1)).cards == (slug,)
    )
    scrapped = {"L5": GONE} if source == "L5" else {}
    assert changes(game, f"use {source} {targets}".strip()) == expected | scrapped


@pytest.mark.parametrize("slug", ATTACK_COUNTERS)
def test_countering_an_attack(slug):
    game = Position({"B1": unit(2, 3, 20), "B2": unit(5, 3, 20)}, {"P": planet(0), "L1": hidden(slug)})
    assert changes(game, "join B1 B2", "strike P") == ATTACK_COUNTERS[slug] | {"xL1": GONE}


def test_null_signal_cancels_a_strategy_whose_level_reaches_its_threshold():
    game = Position(
        {"B1": unit(2), "B2": unit(2)}, {"L1": hidden("null-signal")}, deck=["plating", "rime-cannon"]
    )
    game.enemy.thresholds["L1"] = 2
    assert game.play("use plating B1").own.fields["B1"].modification == "plating"
    assert changes(game, "use rime-cannon B2") == {"xenergy": -2, "xL1": GONE, "deck": ()}
    assert game.own.scrapyard == ("rime-cannon",)


@pytest.mark.parametrize("slug", WRECKS)
def test_a_wreck_strikes_the_lead(slug):
    game = Position({"B1": unit(2, 3, 20), "B2": unit(9, 3, 20)}, {"B4": card(slug, shield=0)})
    assert changes(game, "join B1 B2", "strike B4") == {"B2": WRECKS[slug], "xB4": GONE}


def test_no_wreck_follows_an_effect_or_an_attack_on_the_landing_zone():
    enemy = {"B4": card("blister", shield=0, life=1), "L1": card("blister"), "M": mothership(shield=0)}
    game = Position({"B1": unit(2)}, enemy, deck=["torpedo"]).play("use torpedo B4", "attack B1 L1")
    assert (game.enemy.scrapyard, game.own.fields["B1"].corroded) == (("blister", "blister"), 0)


def test_each_wreck_of_a_fused_ship_finds_its_own_lead():
    fused = unit(1, 0, 1, cards=("warlord", "blister"))
    game = Position({"B1": unit(2), "B2": unit(3, life=4)}, {"B4": fused})
    assert changes(game, "join B1 B2", "strike B4") == {"B2": GONE, "B1": {"corroded": 2}, "xB4": GONE}


@pytest.mark.parametrize("slug", FLEET_BONUSES)
def test_a_fleet_bonus_raises_each_ship_once_and_not_the_mothership(slug):
    game = Position({"B1": unit(2), "B2": unit(2), "B3": mothership(7), "B4": card(slug), "B5": card(slug)})
    assert attack_strength(game.state, ["B1", "B2", "B3"]) == 3 + 3 + 7


@pytest.mark.parametrize(
    ("others", "attack"),
    [
        pytest.param({"B4": card("paragon"), "L1": card("war-beacon")}, 4, id="different names add up"),
        pytest.param({"L1": card("paragon")}, 2, id="a landed ship lends nothing"),
        pytest.param({"L1": hidden("war-beacon")}, 2, id="nor does a face-down card"),
    ],
)
def test_when_a_fleet_bonus_works(others, attack):
    assert attack_strength(Position({"B1": unit(2), **others}).state, ["B1"]) == attack


@pytest.mark.parametrize("slug", CLOAKED)
def test_a_cloaked_ship_hides_in_the_battle_zone_until_it_attacks(slug):
    game = Position(deck=[slug, slug, "picket"]).play(f"hide {slug} B1", f"hide {slug} B2", "shift B2 B3")
    assert not game.own.fields["B3"].face_up
    assert game.play("attack B1 P").own.fields["B1"].face_up
    assert "Cloak" in game.refusal("hide picket B4")


def test_an_element_comes_from_another_face_up_card():
    def can_freeze(own):
        return "use L1 B1" in Position({"L1": card("deep-freeze"), **own}, {"B1": unit(1)}).moves

    assert not can_freeze({})
    assert not can_freeze({"L2": hidden("rime-cannon")})
    assert can_freeze({"L2": card("deep-freeze")})
    assert can_freeze({"B1": unit(1, modification="rime-cannon")})


def test_an_open_card_works_only_face_up_on_a_field():
    game = Position({"L1": hidden("sun-leaves")}, deck=["sun-leaves"])
    assert "face up on a field" in game.refusal("use sun-leaves")
    assert "face up on a field" in game.refusal("use L1")


def test_salvage_keeps_to_its_level_and_the_worse_debuff_stays():
    assert "up to level 1" in arena("brood-queen").refusal("use B4 mauler")
    game = Position({"B1": card("frost-frigate")}, {"B1": unit(5, weakened=3)}).play("use B1 B1")
    assert game.enemy.fields["B1"].weakened == 3


@pytest.mark.parametrize(
    ("slug", "printed", "text"),
    [
        ("picket", [], ""),
        ("shieldwright", [], "Once per turn, for 1 energy: Restore 3 shield to one of your ships."),
        ("deep-freeze", ["Ice", "Needs Ice", "Energy 3"], "Hit an enemy ship for 5 and jam it."),
        ("plating", ["Modification"], "The ship that carries this has +1 attack and +2 shield."),
        (
            "deflector",
            ["Counter", "Energy 2"],
            "When the enemy attacks: Cancel it. Or, in your turn: Restore 4 shield to one of your ships.",
        ),
    ],
)
def test_printed_text_comes_from_the_data(slug, printed, text):
    assert (keywords(FIRST_SET[slug]), card_text(FIRST_SET[slug])) == (printed, text)


def test_released_sets_are_never_edited():
    """Running games and records depend on these values. To rebalance, add a set."""

    def fingerprint(cards):
        rows = [
            [
                (c.name, c.kind, c.level, c.attack, c.shield, c.life, c.beginner_life),
                (c.cloak, c.open, c.energy, c.element, c.needs),
                [(a.trigger, a.target, a.cost, *map(tuple, a.effects)) for a in c.abilities],
                *(c.limits or ()),
            ]
            for c in cards.values()
        ]
        return hashlib.sha256(repr(rows).encode()).hexdigest()[:16]

    assert {number: fingerprint(cards) for number, cards in SETS.items()} == {
        "2": "76aef5eac9ab27d0",
        "1": "4cf789580139d52c",
    }
