"""The rules, as positions that a player could check. Values are attack, shield and life."""

import pytest

from games.core.engine.chance import SeededChance
from games.titles.planetoria.rules import GAME
from games.titles.planetoria.rules.placing import MAX_TAKE_BACKS
from games.titles.planetoria.rules.state import BATTLE
from tests.titles.planetoria.positions import Position, card, hidden, mothership, planet, unit, values, wall

FUSED = unit(4, 6, 8, cards=("picket", "picket"))


def test_two_weak_attacks_leave_a_shield_whole():
    game = Position({"B1": unit(2), "B2": unit(2)}, {"B4": unit(1, 4, 3)}).play(
        "attack B1 B4", "attack B2 B4"
    )
    assert values(game.enemy.fields["B4"]) == (1, 4, 3)
    assert game.own.fields["B1"].spent
    assert game.own.fields["B2"].spent


def test_a_joint_attack_adds_up():
    game = Position({"B1": unit(2), "B2": unit(2)}, {"B4": unit(1, 4, 3)}).play("join B1 B2", "strike B4")
    assert values(game.enemy.fields["B4"]) == (1, 0, 3)


def test_any_number_of_units_can_join():
    game = Position(wall(*BATTLE), {"B4": unit(1, 0, 9)})
    game.play("join B2 B5", "join B1", "join B7", "join B3", "join B4", "join B6", "strike B4")
    assert game.enemy.fields["B4"].life == 2


def test_a_shield_takes_the_whole_blow_and_then_life_falls():
    game = Position({"B1": unit(9), "B2": unit(2), "B3": unit(1)}, {"B4": unit(1, 2, 3)})
    assert values(game.play("attack B1 B4").enemy.fields["B4"]) == (1, 0, 3)
    assert values(game.play("attack B2 B4").enemy.fields["B4"]) == (1, 0, 1)
    assert "B4" not in game.play("attack B3 B4").enemy.fields
    assert game.enemy.scrapyard == ("picket",)


def test_the_starters_first_attacks_are_halved_and_rounded_down():
    game = Position({"B1": unit(3), "B2": unit(1)}, {"B4": unit(1, 0, 5)}, turn=2)
    assert game.play("attack B1 B4").enemy.fields["B4"].life == 4
    assert game.play("attack B2 B4").enemy.fields["B4"].life == 4


def test_a_first_joint_attack_is_summed_before_halving_and_the_deck_is_closed():
    game = Position({"B1": unit(3), "B2": unit(1)}, {"B4": unit(1, 0, 5)}, turn=2, deck=["picket", "torpedo"])
    assert game.play("join B1 B2", "strike B4").enemy.fields["B4"].life == 3
    assert "closed in turn 1" in game.refusal("place picket B3")
    assert "closed in turn 1" in game.refusal("use torpedo B4")


def test_effects_are_not_halved_in_the_first_turn():
    game = Position({"L1": hidden("ion-lance")}, {"B4": unit(1, 4, 5)}, turn=2).play("use L1 B4")
    assert game.enemy.fields["B4"].shield == 0


def test_the_other_player_pays_no_upkeep_in_round_one_and_a_new_ship_attacks_at_once():
    game = Position({"B4": unit(1, 0, 5)}, wall("B1", "B2", "B3", "B4", "B5"), turn=2)
    game.play("end", "place picket B6", "attack B6 B4")
    assert (game.enemy.energy, game.own.fields["B4"].life) == (50, 2)


def test_a_unit_that_has_shifted_is_spent():
    game = Position({"B1": unit(2)}, wall("B4")).play("shift B1 B4")
    for move in ("attack B4 B4", "land B4 L1", "shift B4 B5"):
        assert "spent" in game.refusal(move)


def test_spent_marks_last_until_their_owners_next_turn():
    game = Position({"B1": unit(2)}).play("shift B1 B4", "end")
    assert game.own.fields["B4"].spent
    assert not game.play("end").own.fields["B4"].spent


def test_a_ship_that_lands_is_repaired_and_launches_is_spent():
    game = Position({"B1": unit(2, 0, 1, max_shield=3, max_life=4)})
    game.play("land B1 L1", "repair L1 3 1", "launch L1 B2")
    assert values(game.own.fields["B2"]) == (2, 3, 2)
    assert game.own.fields["B2"].spent


def test_a_face_down_ship_launches_face_up_and_attacks_but_cannot_land_again():
    game = Position({"L1": hidden("picket")}, {"B4": unit(1, 0, 5)}).play("launch L1 B1")
    assert game.own.fields["B1"].face_up
    assert game.play("attack B1 B4").enemy.fields["B4"].life == 2
    assert "spent" in game.refusal("land B1 L1")


def test_a_turn_repairs_the_mothership_or_ships_but_not_both():
    fields = {"M": mothership(shield=0, max_shield=8), "L1": unit(2, life=1, max_life=4)}
    game = Position(fields).play("repair M 4 0")
    assert game.own.fields["M"].shield == 4
    assert "never both" in game.refusal("repair L1 0 1")
    assert "never both" in Position(fields).play("repair L1 0 1").refusal("repair M 4 0")


def test_a_mothership_repair_is_not_split():
    game = Position({"M": mothership(shield=0, max_shield=8, life=5, max_life=14)})
    assert "shield or life" in game.refusal("repair M 2 2")


def test_a_repair_removes_a_debuff_or_restores_points():
    game = Position({"L1": unit(2, life=1, max_life=4, jammed=True)}).play("cure L1 jam")
    assert not game.own.fields["L1"].jammed
    assert "repaired this turn" in game.refusal("repair L1 0 1")


def test_a_face_down_strategy_guards_the_planet_until_it_is_attacked():
    game = Position(wall("B1", "B2"), {**wall("B1", "B2", "B3", "B4"), "B7": hidden("torpedo")})
    assert "guarded" in game.refusal("attack B1 P")
    game.play("attack B1 B7")
    assert (game.enemy.scrapyard, game.enemy.shown) == (("torpedo",), {"torpedo": 1})
    assert "attack B2 P" in game.moves


def test_the_motherships_shield_covers_the_landing_zone():
    game = Position({"B1": unit(1), "B2": unit(8)}, {"L2": unit(5, 5, 9)})
    assert "shield covers" in game.refusal("attack B1 L2")
    assert game.play("attack B2 M").enemy.fields["M"].shield == 0
    assert "L2" not in game.play("attack B1 L2").enemy.fields


def test_a_destroyed_mothership_takes_the_landing_zone_with_it_unnamed():
    enemy = {"B4": mothership(shield=0, life=3), "L1": hidden("torpedo"), "L2": hidden("dart")}
    game = Position({"B1": unit(3)}, enemy | wall("B1", "B2", "B3")).play("attack B1 B4")
    assert game.enemy.scrapyard == ("dart", "lantern-of-dawn", "torpedo")
    assert [e.facts["cards"] for e in game.events if e.kind == "destroyed"] == [["lantern-of-dawn"], [], []]
    game.play("end")
    assert "lost with your mothership" in game.refusal("place picket L1")
    assert "lost with your mothership" in game.refusal("land B1 L1")


def test_upkeep_is_one_a_ship_two_if_fused_and_none_for_the_mothership():
    own = {
        **wall("B1", "B2"),
        "B3": FUSED,
        "L1": hidden("picket"),
        "B4": mothership(),
        "L2": hidden("torpedo"),
    }
    assert Position(own, turn=5).play("end").own.energy == 45


def test_ships_that_cannot_be_paid_for_are_scrapped():
    game = Position(wall("B1", "B2", "B3", "B4"), energy=2, turn=5).play("end")
    assert game.moves == ["scrap B1", "scrap B2", "scrap B3", "scrap B4"]
    game.play("scrap B1", "scrap B3")
    assert game.own.energy == 0
    game.play("attack B2 P", "end", "end")
    assert game.own.scrapyard == ("picket",) * 4


def test_without_energy_only_free_actions_are_left():
    game = Position({"B4": mothership(), **wall("B1", "B2")}, deck=["picket", "graft"], energy=0)
    assert "no energy" in game.refusal("place picket B3")
    assert "costs 1 energy" in game.refusal("use graft B1 B2")
    assert game.play("attack B4 P").enemy.fields["P"].shield == 0


def test_fusion_adds_all_values_on_the_first_field():
    game = Position({"B1": unit(2, None, 3), "B2": unit(3, 2, 1, max_life=4)}, deck=["graft"])
    fused = game.play("use graft B1 B2").own.fields["B1"]
    assert (values(fused), fused.max_life) == ((5, 2, 4), 7)
    assert "B2" not in game.own.fields


def test_a_ship_that_has_attacked_cannot_fuse():
    game = Position(wall("B1", "B2"), deck=["graft"]).play("attack B1 P")
    assert "has attacked this turn" in game.refusal("use graft B1 B2")
    assert game.own.energy == 50


def test_a_fused_ship_keeps_debuffs_marks_and_both_effects():
    first = card("plunderer", weakened=1, corroded=2, boost=1)
    game = Position({"B1": first, "B2": card("leech", weakened=2, jammed=True, spent=True)}, deck=["graft"])
    fused = game.play("use B2", "use graft B1 B2").own.fields["B1"]
    assert (fused.weakened, fused.corroded, fused.jammed, fused.boost, fused.spent) == (2, 2, True, 1, True)
    assert "has used its effect" in game.refusal("use B1+")
    assert "use B1" in game.moves


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param(FUSED, unit(1), id="one is fused"),
        pytest.param(hidden("wisp"), unit(1), id="one is face down"),
        pytest.param(
            unit(1, modification="plating"), unit(1, modification="plating"), id="two modifications"
        ),
        pytest.param(mothership(), unit(1), id="a mothership is no ship"),
    ],
)
def test_pairs_that_cannot_fuse(first, second):
    assert Position({"B1": first, "B2": second}, deck=["graft"]).refusal("use graft B1 B2")


def test_a_dashed_value_is_never_raised_and_a_ship_takes_one_modification():
    game = Position({"B1": unit(2, None, 3)}, deck=["plating", "void-shroud"]).play("use plating B1")
    assert values(game.own.fields["B1"]) == (3, None, 3)
    assert "no modification yet" in game.refusal("use void-shroud B1")


def test_a_modification_is_scrapped_with_its_ship():
    game = Position({"B1": unit(9)}, {"B1": unit(1, modification="plating")}).play("attack B1 B1")
    assert game.enemy.scrapyard == ("picket", "plating")


def test_destroying_the_planet_wins_at_once():
    game = Position({"B1": unit(4), "P": planet(life=1, max_life=40)}, {"P": planet(0, 4)}).play(
        "attack B1 P"
    )
    result = game.match.result()
    assert (result.scores, result.places) == ([-39, -38], [1, 2])


def test_after_round_twenty_the_planet_that_misses_less_wins():
    game = Position({"P": planet(life=35)}, {"P": planet(life=33)}, turn=40).play("end")
    assert game.match.result() is None
    result = game.play("end").match.result()
    assert (result.scores, result.places) == ([-3, -5], [1, 2])


def test_four_turns_with_nothing_but_arming_end_the_game():
    game = Position({"L1": hidden("snare")}).play("end", "end", "arm L1", "threshold 3", "end")
    assert game.match.result() is None
    assert game.play("end").match.result().places == [1, 1]


def test_any_action_restarts_the_count_of_idle_turns():
    game = Position().play("end", "end", "place picket B1", "end", "end", "end", "end")
    assert game.match.result() is None


def test_beginners_have_four_fields_and_no_guards():
    game = Position(wall("B1"), wall("B1", "B2", "B3", "B4"), beginner=True)
    assert {"attack B1 P", "attack B1 M"} <= set(game.moves)
    assert "B1 to B4" in game.refusal("place picket B5")


def test_beginners_planets_have_the_life_printed_for_them():
    options = GAME.settle(2, {"cards": "1", "beginner": "yes"})
    state = GAME.setup([GAME.check_kit("", options)] * 2, options, SeededChance(""))
    assert [(side.fields["P"].life, side.fields["P"].max_life) for side in state.sides] == [(60, 60)] * 2


def test_corrosion_bites_and_boosts_expire_as_the_turn_ends():
    game = Position({"B1": unit(1, 3, 5, corroded=2, boost=3), "L1": unit(1, 3, 2, corroded=2)}).play("end")
    assert (values(game.own.fields["B1"]), game.own.fields["B1"].boost) == ((1, 3, 3), 0)
    assert "L1" not in game.own.fields


def test_a_ships_effect_works_once_and_only_in_the_battle_zone():
    game = Position({"B1": card("plunderer"), "L1": card("plunderer")}).play("use B1")
    assert "has used its effect" in game.refusal("use B1")
    assert "battle zone" in game.refusal("use L1")


def test_energy_stays_within_its_bounds():
    game = Position({"L1": card("siphon")}, energy=99)
    game.enemy.energy = 1
    game.play("use L1")
    assert (game.own.energy, game.enemy.energy) == (100, 0)


def test_setup_allows_nothing_that_touches_the_opponent():
    game = Position(
        wall("B1"), {"B1": unit(1), "L1": hidden("null-signal")}, deck=["torpedo", "plating"], turn=0
    )
    assert "during setup" in game.refusal("use torpedo B1")
    assert "during setup" in game.refusal("attack B1 B1")
    assert "during setup" in game.refusal("shift B1 B2")
    assert game.play("use plating B1").own.fields["B1"].modification == "plating", "no counter fires"


def test_the_second_mothership_is_shown_only_after_the_starter_has_set_up():
    options = GAME.settle(2, {})
    state = GAME.setup(
        [GAME.check_kit(name, options) for name in ("", "Skarn Raid")], options, SeededChance("")
    )
    assert [*GAME.view(state, 0).enemy.fields] == ["P"]
    GAME.play(state, 0, "end", SeededChance(""))
    assert [*GAME.view(state, 0).enemy.fields] == ["M", "P"]


def test_the_suggested_opening_can_be_changed():
    game = Position(deck=["picket"] * 7 + ["bastion", "deflector", "torpedo"], turn=0).play("suggest")
    assert game.own.fields["B6"].cards == ("bastion",)
    assert set(game.own.fields) == {*BATTLE, "L1", "M", "P"}
    game.play("take-back B6", "hide torpedo B6")
    assert game.own.deck == ("bastion", "picket")


def test_taking_back_is_bounded():
    game = Position(turn=0).play(*["place picket B1", "take-back B1"] * MAX_TAKE_BACKS, "place picket B1")
    assert "Up to 12" in game.refusal("take-back B1")
    used = Position(deck=["picket", "plating"], turn=0).play("place picket B1", "use plating B1")
    assert "before you use an effect" in used.refusal("take-back B1")
    assert Position(wall("B1")).refusal("take-back B1")


@pytest.mark.parametrize(
    ("enemy", "move", "final"),
    [
        pytest.param({}, "attack B1 P", True, id="an attack"),
        pytest.param({}, "place picket B2", False, id="placing"),
        pytest.param({}, "turn-up L1", True, id="showing a hidden card"),
        pytest.param({}, "use plating B1", False, id="a strategy that nothing could answer"),
        pytest.param(
            {"L1": hidden("picket")}, "use plating B1", True, id="a hidden card might have answered"
        ),
        pytest.param({"L1": card("null-signal")}, "use plating B1", True, id="a threshold is a secret"),
    ],
)
def test_what_cannot_be_undone(enemy, move, final):
    game = Position({"B1": unit(2), "L1": hidden("picket")}, enemy, deck=["picket", "plating"])
    assert game.is_final(move) == final
