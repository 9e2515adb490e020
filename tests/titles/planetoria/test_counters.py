"""Counters, armed or asked for. Values are attack, shield and life."""

import pytest

from games.core.engine.outcome import visible
from games.titles.planetoria.rules import GAME
from tests.titles.planetoria.positions import Position, card, hidden, mothership, planet, unit, wall


def test_a_counter_below_its_threshold_leaves_no_trace():
    game = Position({"B1": unit(4), "B2": unit(5)}, {"B4": unit(1, 0, 9), "L1": hidden("deflector")})
    game.enemy.thresholds["L1"] = 5
    game.play("attack B1 B4")
    assert [event.kind for event in game.events] == ["attack", "damage"]
    game.play("attack B2 B4")
    assert (game.enemy.fields["B4"].life, game.own.fields["B2"].spent) == (5, True)
    assert game.enemy.scrapyard == ("deflector",)


def test_only_the_first_counter_fires_even_as_the_target():
    game = Position(wall("B1"), {"B4": hidden("deflector"), "L1": hidden("deflector")}).play("attack B1 B4")
    assert "B4" not in game.enemy.fields
    assert not game.enemy.fields["L1"].face_up
    assert game.enemy.energy == 48


@pytest.mark.parametrize("change", ["disarmed", "no energy", "no ship to aim at"])
def test_a_counter_that_cannot_fire_stays_hidden(change):
    attacker = mothership() if change == "no ship to aim at" else unit(7)
    game = Position({"B1": attacker}, {"L1": hidden("ambush")})
    if change == "disarmed":
        game.enemy.thresholds.clear()
    if change == "no energy":
        game.enemy.energy = 1
    assert not game.play("attack B1 P").enemy.fields["L1"].face_up
    assert game.enemy.fields["P"].shield == 0


def test_strength_is_counted_again_after_a_counter():
    game = Position({"B1": unit(3, life=1), "B2": unit(3, life=1)}, {"P": planet(0), "L1": hidden("ambush")})
    game.play("join B1 B2", "strike P")
    assert "B1" not in game.own.fields, "of equals, the lead is the first"
    assert game.enemy.fields["P"].life == 35


def test_a_counter_is_set_in_secret_once_a_turn():
    game = Position(deck=["snare"]).play("hide snare L1")
    assert game.own.thresholds == {"L1": 1}
    seen, game.events = GAME.view(game.state, 1), []
    assert game.play("arm L1", "threshold 20").own.thresholds == {"L1": 20}
    assert (GAME.view(game.state, 1), visible(game.events, 1)) == (seen, [])
    assert "once per turn" in game.refusal("disarm L1")
    assert game.play("end", "end", "disarm L1").own.thresholds == {}


def test_a_counter_cannot_be_countered():
    game = Position({}, {"B1": unit(1), "L1": hidden("null-signal")}, deck=["ambush"]).play("use ambush B1")
    assert game.enemy.fields["B1"].life < 5
    assert "L1" in game.enemy.fields


def test_a_cancelled_strategy_is_paid_for_and_counts_as_used():
    game = Position({}, {"B1": unit(1), "L1": hidden("null-signal")}, deck=["torpedo"] * 2)
    game.play("use torpedo B1")
    assert (game.own.energy, game.own.scrapyard, game.enemy.fields["B1"].life) == (48, ("torpedo",), 5)
    assert "one card of a name" in game.refusal("use torpedo B1")


def test_ask_me_asks_whoever_has_any_face_down_card():
    game = Position(wall("B1", "B2"), {"P": planet(0), "L1": hidden("picket")}, ask=True).play("attack B1 P")
    assert (game.match.to_move, game.moves) == ((1,), ["pass"])
    assert game.play("pass").enemy.fields["P"].life == 37
    assert game.match.to_move == (0,)


def test_ask_me_lets_the_defender_choose_the_counter():
    enemy = {"P": planet(0), "L1": hidden("snare"), "L2": card("deflector"), "L3": hidden("null-signal")}
    game = Position(wall("B1"), enemy, ask=True).play("attack B1 P")
    assert game.moves == ["fire L1", "fire L2", "pass"]
    assert game.play("fire L2").enemy.fields["P"].life == 38


def test_ask_me_has_no_arming_and_asks_nobody_without_a_card():
    game = Position({**wall("B1"), "L1": hidden("snare")}, ask=True).play("attack B1 P")
    assert game.match.to_move == (0,)
    assert "not armed at this table" in game.refusal("arm L1")


def test_ask_me_does_not_show_the_ship_to_be_salvaged():
    def seen(ship):
        game = Position({}, {"L1": hidden("null-signal")}, deck=["regrowth"], ask=True).scrapped(ship)
        return GAME.view(game.play(f"use regrowth {ship}").state, 1)

    assert seen("dart") == seen("husk")
