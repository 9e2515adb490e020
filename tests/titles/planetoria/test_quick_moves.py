"""The moves that save taps: attacks that name only their target, refits, reinforcing, and a saved opening."""

from itertools import product
from random import Random
from statistics import median

import pytest

from games.core.engine import KitError
from games.core.engine.chance import SeededChance
from games.core.engine.match import Entry, Match
from games.core.engine.outcome import visible
from games.titles.planetoria import TITLE
from games.titles.planetoria.board import BOARD
from games.titles.planetoria.rules import GAME, quick_attacks
from games.titles.planetoria.rules.sets import NEWEST
from games.titles.planetoria.rules.state import BATTLE, LANDING
from tests.titles.planetoria import tap_count
from tests.titles.planetoria.positions import Position, card, hidden, mothership, planet, unit, wall

AUREL = GAME.kits["Aurel Bulwark"]
OPENING = "# opening: place picket B1, hide plating B2, place bastion B6, hide deflector L4\n"


def fleet(*attacks):
    return {field: unit(attack) for field, attack in zip(BATTLE, attacks, strict=False)}


def attacks(game):
    return [event.facts["attackers"] for event in game.events if event.kind == "attack"]


def offers(game, target):
    """The buttons that a tap on the target brings up."""
    view = GAME.view(game.state, 0)
    paths = [path for move in game.moves for path in BOARD.taps(view, move).paths]
    return [BOARD.choices(view)[path[1]] for path in paths if path[0] == f"enemy-{target}"]


@pytest.mark.parametrize(
    ("own", "target", "move", "made"),
    [
        pytest.param(fleet(7, 2, 3), unit(1, 4, 5), "break", [["B2", "B3"]], id="the least attack"),
        pytest.param(fleet(2, 2, 4), unit(1, 4, 5), "break", [["B3"]], id="then the fewest units"),
        pytest.param(
            {"B1": hidden("stalker"), "B2": unit(5)},
            unit(1, 4, 5),
            "break",
            [["B2"]],
            id="cloaks stay hidden",
        ),
        pytest.param(fleet(7, 2, 3, 9), unit(1, 4, 6), "destroy", [["B2", "B3"], ["B1"]], id="shield first"),
        pytest.param(fleet(5, 3), hidden("bastion"), "attack-all", [["B1", "B2"]], id="all at a hidden card"),
        pytest.param(
            fleet(5, 3, 4), unit(1, 3, 20), "attack-all", [["B2"], ["B1", "B3"]], id="all at a shield"
        ),
        pytest.param(fleet(5, 3), card("torpedo"), "destroy", [["B2"]], id="a strategy takes any attack"),
    ],
)
def test_the_rules_pick_the_attackers(own, target, move, made):
    game = Position(own, {"B4": target})
    assert game.is_final(f"{move} B4")
    assert attacks(game.play(f"{move} B4")) == made


def test_destroy_is_offered_exactly_where_it_can_be_done_and_spends_the_least():
    rng = Random(1)
    for _ in range(150):
        values = [rng.randint(0, 7) for _ in range(rng.randint(1, 5))]
        shield, life, turn = rng.randint(0, 6), rng.randint(1, 9), rng.choice([2, 6])
        costs = []
        for roles in product((0, 1, 2), repeat=len(values)):
            first, second = (sum(v for v, r in zip(values, roles, strict=True) if r == n) for n in (1, 2))
            halving = 2 if turn == 2 else 1
            if first // halving >= shield and second // halving >= life:
                costs.append(first + second)
        game = Position(fleet(*values), {"B4": unit(1, shield, life)}, turn=turn)
        assert ("destroy B4" in game.moves) == bool(costs)
        if costs:
            assert "B4" not in game.play("destroy B4").enemy.fields
            assert sum(piece.attack for piece in game.own.fields.values() if piece.spent) == min(costs)


def test_a_tap_on_a_target_says_what_each_offer_does():
    own = fleet(4, 2, 3) | {"B6": card("needle", spent=True), "B7": card("needle", spent=True)}
    assert offers(Position(own, {"B4": unit(1, 2, 4)}), "B4") == [
        "Pierce 1 (2\xa0energy)",
        "Break shield with B2",
        "Destroy with B2, B1",
        "Destroy with all",
    ]


def test_an_attack_on_a_planet_aims_at_its_limit_and_promises_no_more():
    limit = NEWEST["halcyon"].limits.damage
    game = Position(fleet(limit, 30), {"P": planet(0)}, card_set="2")
    assert offers(game, "P") == [f"−{limit} life with B1", f"−{limit} life with all"]
    assert offers(game.play("damage P"), "P") == []
    assert BOARD.taps(GAME.view(game.state, 0), "attack B2 P").preview == "No harm"


def test_the_second_attack_follows_a_counter_that_left_the_way_clear():
    game = Position(fleet(2, 5), {"B4": unit(1, 2, 5), "L1": hidden("snare")}).play("destroy B4")
    assert attacks(game) == [["B1"], ["B2"]]
    assert game.enemy.fields.keys() == {"M", "P"}


def test_no_second_attack_follows_a_counter_that_took_the_fleets_bonus():
    own = {"B1": card("paragon", attack=1, life=1), "B2": unit(1), "B3": unit(1), "B4": unit(8)}
    game = Position(own, {"B4": unit(1, 2, 9), "L1": hidden("ambush")}).play("destroy B4")
    assert "B1" not in game.own.fields
    assert not game.own.fields["B4"].spent


def test_no_second_attack_follows_a_counter_that_saved_the_shield():
    game = Position(fleet(2, 5), {"B4": unit(1, 2, 5), "L1": hidden("deflector")}).play("destroy B4")
    assert attacks(game) == [["B1"]]
    assert not game.own.fields["B2"].spent


def test_where_the_defender_is_asked_only_single_attacks_are_offered():
    game = Position(fleet(2, 5), {"B4": unit(1, 2, 5), "L1": hidden("torpedo")}, ask=True)
    assert offers(game, "B4") == ["Break shield with B1"]


def test_the_offers_do_not_depend_on_a_hidden_card():
    games = [Position(fleet(2, 5), {"B4": hidden(slug), "L1": hidden(slug)}) for slug in ("wisp", "snare")]
    assert games[0].moves == games[1].moves
    assert offers(games[0], "B4") == offers(games[1], "B4") == ["7 at ? with all"]
    assert [move for move in games[0].moves if move.split()[0] in quick_attacks.VERBS and "B4" in move] == [
        "attack-all B4"
    ]


def test_reinforcing_guards_the_planet_first_with_ships_and_then_with_strategies():
    game = Position({"B5": unit(1)}, deck=["torpedo", "torpedo", "snare", "wisp"])
    assert not game.is_final("reinforce")
    placed = {field: piece for field, piece in game.play("reinforce").own.fields.items() if not piece.face_up}
    assert {field: piece.cards[0] for field, piece in placed.items()} == {"B6": "wisp", "B7": "torpedo"}
    assert not any(event.facts["cards"] for event in visible(game.events, 1))
    assert "no card to reinforce" in game.refusal("reinforce")


@pytest.mark.parametrize("position", [{"turn": 2}, {"energy": 0}])
def test_reinforcing_keeps_to_the_rules_for_placing(position):
    assert "reinforce" not in Position(**position).moves


def test_ships_repaired_this_turn_reinforce_after_the_others_and_before_strategies():
    landed = {
        "L1": unit(1, 0, 5, max_life=9),
        "L2": unit(2),
        "L3": hidden("wisp"),
        "L4": unit(4, 0, 1, max_life=9),
    }
    game = Position(landed | wall("B6"), deck=["torpedo"]).play("repair L4 0 4", "reinforce")
    fields = game.own.fields
    assert fields.keys() == {"B6", "B5", "B7", "L1", "L3", "M", "P"}
    assert [(fields[field].attack, fields[field].spent) for field in ("B5", "B7")] == [(2, False), (4, True)]
    assert game.own.deck == ("torpedo",)
    assert "reinforce" not in game.moves


@pytest.mark.parametrize(
    ("landed", "deck", "is_launched"),
    [
        pytest.param(card("bastion"), "picket", True, id="a better landed ship"),
        pytest.param(card("picket"), "picket", True, id="an equal one"),
        pytest.param(card("picket"), "bastion", False, id="a worse one"),
        pytest.param(card("bastion", repaired=True), "picket", False, id="one that could not attack"),
        pytest.param(card("bastion", life=1), "picket", False, id="one that waits for a repair"),
    ],
)
def test_reinforcing_takes_the_best_ship_from_the_deck_or_the_landing_zone(landed, deck, is_launched):
    game = Position(wall(*BATTLE[1:]) | {"L1": landed}, deck=[deck]).play("reinforce")
    assert ("L1" not in game.own.fields, bool(game.own.deck)) == (is_launched, is_launched)
    assert not game.own.fields["B1"].spent


def test_the_order_of_reinforcements_does_not_tell_a_cloaked_ship_from_a_strategy():
    game = Position({"B7": unit(1)}, deck=["torpedo", "wisp"]).play("reinforce")
    assert [event.facts["field"] for event in visible(game.events, 1)] == ["B5", "B6"]


def test_a_repaired_ship_reinforces_with_no_energy_and_no_deck():
    assert Position({"L1": unit(2)}, deck=[], energy=0).play("reinforce").own.fields["B6"].attack == 2


@pytest.mark.parametrize(
    ("ship", "label", "by_hand"),
    [
        (unit(1, 0, 1, max_shield=3, max_life=9), "Land: +4 life", "repair L2 0 4"),
        (unit(1, 0, 4, max_shield=5, max_life=5), "Land: +3 shield, +1 life", "repair L2 3 1"),
        (unit(1, 0, 4, max_shield=2), "Land: +2 shield", "repair L2 2 0"),
        (unit(1, 0, 1, max_life=9, corroded=1, jammed=True), "Land: clear corrosion", "cure L2 corrosion"),
        (unit(1, jammed=True, weakened=1), "Land: clear jam", "cure L2 jam"),
    ],
)
def test_two_taps_land_a_ship_and_make_the_repair_that_the_button_names(ship, label, by_hand):
    game, other = (Position({"B3": ship, "L1": hidden("snare")}) for _ in range(2))
    view = GAME.view(game.state, 0)
    ((field, button),) = BOARD.taps(view, "refit B3").paths
    assert (field, BOARD.choices(view)[button]) == ("B3", label)
    assert not game.is_final("refit B3")
    assert game.play("refit B3").events == other.play("land B3 L2", by_hand).events
    assert game.state == other.state


@pytest.mark.parametrize(
    ("own", "moves"),
    [
        pytest.param({"B1": unit(1)}, [], id="undamaged"),
        pytest.param({"B1": unit(1, max_life=9, spent=True)}, [], id="spent"),
        pytest.param({"B1": unit(1, max_life=9, face_up=False, slug="wisp")}, [], id="face down"),
        pytest.param({"B1": mothership(max_life=20)}, [], id="the mothership"),
        pytest.param({"B1": unit(1, max_life=9)} | wall(*LANDING), [], id="no free field"),
        pytest.param(
            {"B1": unit(1, max_life=9), "M": mothership(max_life=20)}, ["repair M 0 4"], id="repairs used up"
        ),
    ],
)
def test_a_refit_keeps_to_the_rules_for_landing_and_repairing(own, moves):
    assert "That takes a damaged" in Position(own).play(*moves).refusal("refit B1")


def buttons(game, key):
    """The moves that a tap on this key and one on a button make, by the button's words."""
    view = GAME.view(game.state, 0)
    labels = BOARD.choices(view)
    paths = ((path, move) for move in game.moves for path in BOARD.taps(view, move).paths)
    return {labels[p[1]]: move for p, move in paths if len(p) == 2 and p[0] == key and p[1] in labels}


@pytest.mark.parametrize(
    ("landed", "name", "by_hand"),
    [
        (card("picket"), "Stalker", "hide stalker B3"),
        (card("bastion"), "Bastion", "launch L1 B3"),
    ],
)
def test_two_taps_land_repair_and_replace_a_ship(landed, name, by_hand):
    own = {"B3": unit(1, 0, 1, max_life=9), "L1": landed, "M": card("warforge")}
    game, other = (Position(own, deck=["stalker", "picket"]) for _ in range(2))
    assert buttons(game, "B3") == {"Land: +4 life": "refit B3", f"Land and bring in {name}": "relieve B3"}
    assert not game.is_final("relieve B3")
    assert game.play("relieve B3").events == other.play("refit B3", by_hand).events
    assert game.state == other.state


@pytest.mark.parametrize("position", [{"turn": 2}, {"energy": 0}, {"deck": ["torpedo"]}])
def test_a_ship_is_replaced_only_by_one_that_can_enter_and_attack(position):
    game = Position({"B1": unit(1, max_life=9), "L1": unit(1, repaired=True)}, **position)
    assert "refit B1" in game.moves
    assert "no ship that could take its place" in game.refusal("relieve B1")


@pytest.mark.parametrize(
    ("ship", "offered"),
    [
        pytest.param(unit(1), [], id="undamaged"),
        pytest.param(unit(1, max_shield=3), ["Shieldwright: Shield 3 (1\xa0energy)"], id="shield"),
        pytest.param(unit(1, jammed=True), ["Lantern of Dawn: Repair"], id="debuff"),
        pytest.param(
            unit(1, max_life=9), ["Nurse: Heal 3 (1\xa0energy)", "Lantern of Dawn: Repair"], id="life"
        ),
    ],
)
def test_a_tap_on_a_ship_offers_each_effect_that_would_mend_it_once(ship, offered):
    helpers = {"B2": card("nurse"), "B3": card("nurse"), "B4": card("shieldwright")}
    game = Position({"B1": ship} | helpers | wall(*LANDING))
    assert [*buttons(game, "B1")] == offered
    assert not any(map(game.is_final, buttons(game, "B1").values()))


def test_three_taps_fuse_two_ships_and_a_wrong_third_is_explained():
    game = Position({"B1": unit(1), "B2": unit(2), "B3": unit(3, attacked=True), "M": card("great-hive")})
    view = GAME.view(game.state, 0)
    first, button, second = min(BOARD.taps(view, "use M B2 B1").paths, key=len)
    assert (first, second) == ("B2", "B1")
    assert BOARD.choices(view)[button].startswith("Great Hive: Fuse")
    assert not game.is_final("use M B2 B1")
    assert "has attacked this turn" in BOARD.explain(view, [first, button, "B3"])


def test_a_few_ships_to_salvage_have_a_button_each_and_more_have_a_menu():
    game = Position(deck=["regrowth"]).scrapped("husk", "husk", "blister", "leviathan")
    assert buttons(game, "deck-regrowth") == {
        "Salvage Husk (1\xa0energy)": "use regrowth husk",
        "Salvage Blister (1\xa0energy)": "use regrowth blister",
    }
    game = Position(deck=["regrowth"]).scrapped("husk", "dart", "wisp", "blister")
    assert BOARD.taps(GAME.view(game.state, 0), "use regrowth husk").paths == [
        ("deck-regrowth", "use-regrowth", "salvage-husk")
    ]


def effects_in_the_bar(game):
    view = GAME.view(game.state, 0)
    paths = {move: BOARD.taps(view, move).paths for move in game.moves}
    return {move: BOARD.choices(view)[p[0]] for move in paths for p in paths[move] if len(p) == 1}


def test_free_effects_wait_in_the_bar_one_at_a_time_after_reinforcing():
    own = {"B1": card("brood-queen"), "B2": card("plunderer"), "B3": card("leech"), "L1": hidden("plunderer")}
    game = Position(own | {"B4": hidden("leech"), "L2": card("siphon")})
    assert effects_in_the_bar(game) == {}
    assert effects_in_the_bar(game.play("reinforce")) == {"use B2": "Gain 1"}
    assert not game.is_final("use B2")
    assert effects_in_the_bar(game.play("use B2")) == {"use B3": "Drain 1"}
    assert effects_in_the_bar(game.play("use B3")) == {}


@pytest.mark.parametrize(("life", "offered"), [(5, {}), (4, {"use P": "Heal 1"})])
def test_a_planets_free_healing_waits_in_the_bar_once_it_is_damaged(life, offered):
    game = Position({"P": card("verdance", "2", life=life, max_life=5)}, deck=[], card_set="2")
    assert effects_in_the_bar(game) == offered


def test_no_effect_waits_in_the_bar_during_setup_where_it_would_end_taking_back():
    game = Position({"B2": card("plunderer")}, turn=0)
    assert "use B2" in game.moves
    assert effects_in_the_bar(game) == {}


def test_bots_try_none_of_the_moves_that_save_taps():
    game = Position({"B1": unit(9, max_life=9), "L1": unit(1)}, {"B4": unit(1)}, deck=[])
    assert {"refit B1", "reinforce", "destroy B4"} <= {*game.moves}
    verbs = {move.split()[0] for move in TITLE.heuristics.worth_trying(game.state, 0)}
    assert verbs.isdisjoint({"refit", "relieve", "reinforce", *quick_attacks.VERBS})


def start(kit, **options):
    settled = GAME.settle(2, options)
    return Match.start(GAME, [GAME.check_kit(kit, settled), AUREL], settled, SeededChance("test"))


@pytest.mark.parametrize(("beginner", "bastion"), [("no", "B6"), ("yes", "B3")])
def test_a_saved_opening_is_laid_out_in_one_move(beginner, bastion):
    match = start(AUREL + OPENING, beginner=beginner)
    assert BOARD.label(GAME.view(match.state, 0), "suggest", ["Ada", "Ben"]) == "My opening"
    match.apply(Entry(seat=0, move="suggest"))
    fields = match.state.own.fields
    assert {
        field: (piece.cards[0], piece.face_up) for field, piece in fields.items() if field not in "MP"
    } == {
        "B1": ("picket", True),
        "B2": ("plating", False),
        bastion: ("bastion", True),
        "L4": ("deflector", False),
    }


def test_others_cannot_tell_a_saved_opening_from_one_laid_by_hand():
    saved, by_hand = start(AUREL + OPENING), start(AUREL)
    assert all(GAME.view(saved.state, seat) == GAME.view(by_hand.state, seat) for seat in (1, None))
    events = saved.apply(Entry(seat=0, move="suggest"))
    moves = OPENING.removeprefix("# opening: ").strip().split(", ")
    assert events == [event for move in moves for event in by_hand.apply(Entry(seat=0, move=move))]
    assert GAME.view(saved.state, 1) == GAME.view(by_hand.state, 1)


@pytest.mark.parametrize(
    "moves", ["place dart B1", "hide picket B1", "place halcyon B1", "place bastion B2, place bastion B1"]
)
def test_a_kit_whose_opening_cannot_be_played_is_refused(moves):
    with pytest.raises(KitError, match="The opening cannot use B1"):
        start(f"{AUREL}# opening: {moves}")


def test_a_comment_about_the_opening_is_only_a_comment():
    assert GAME.check_kit(AUREL + "# opening: rush them", GAME.settle(2, {})) == AUREL


@pytest.mark.long
def test_the_offers_save_at_least_a_quarter_of_a_turns_taps():
    counted = tap_count.count(32)
    assert median(counted.with_offers) <= 0.75 * median(counted.by_hand)
