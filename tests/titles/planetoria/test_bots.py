"""What the planning bots see in made-up positions of set 2."""

from random import Random

import pytest

from games.core.bots.measuring import duel
from games.core.bots.planner import hard, normal, quick, rush
from games.core.bots.selfplay import play_game
from games.titles.planetoria.bot import HEURISTICS
from games.titles.planetoria.bot.evaluation import WEIGHTS
from games.titles.planetoria.rules import GAME
from tests.titles.planetoria.positions import Position, card, mothership, unit


def position(own, enemy, deck=()):
    return Position(own, enemy, deck=deck, card_set="2")


def play_turn(game, bot, seed=1):
    rng, (seat,) = Random(seed), game.match.to_move
    while game.match.to_move == (seat,):
        game.play(bot(HEURISTICS, GAME.view(game.state, seat), seat, rng))
    return game


def last_life():
    return card("halcyon", "2", life=2)


def test_hard_finds_a_kill_that_takes_every_unit_and_passes_up_richer_targets():
    own = {f"B{number}": unit(attack) for number, attack in enumerate((2, 3, 3, 4, 5, 6), 1)}
    guards = {"B5": unit(1, 4, 5), "B6": unit(1, 0, 6), "B7": unit(1, 4, 3), "P": last_life()}
    bait = {field: unit(9, 0, 3, "gunboat") for field in ("B1", "B2", "B3", "B4")}
    game = position(own | {"M": mothership(4)}, guards | bait, deck=["ion-lance"])
    assert play_turn(game, hard).state.ending == "planet"


def threatened():
    """The enemy has just enough to clear one guard, break the shield and finish the planet."""
    own = {"P": last_life(), "B1": unit(6, 3, 9), "B2": unit(6, 3, 9), "B5": unit(None, 0, 2)}
    enemy = {field: unit(3, 0, 12) for field in ("B5", "B6")} | {
        "B7": unit(None, 9, 30),
        "M": mothership(4, 30),
    }
    return position(own | {"M": mothership(1, 0, 1)}, enemy)


def test_hard_guards_against_a_kill():
    assert play_turn(threatened().play("end"), hard).state.ending == "planet"
    assert not play_turn(play_turn(threatened(), hard), hard).state.ending


@pytest.mark.parametrize("bot", [normal, hard], ids=lambda bot: bot.name)
def test_a_planner_lands_a_worn_ship_repairs_it_and_fills_its_field(bot):
    own = {f"B{number}": card("picket", "2") for number in range(1, 7)}
    own["B7"] = card("bastion", "2", shield=0, life=2)
    game = play_turn(position(own, {"B6": unit(1, 30, 30)}, deck=["lancer"]), bot)
    (repair,) = (event.facts for event in game.events if event.kind == "repair")
    assert (repair["cards"], repair["shield"] + repair["life"]) == (["bastion"], 4)
    assert "B7" in game.own.fields


def test_a_mothership_is_worth_sending_out_where_its_field_is_no_safer():
    def gain(beginner):
        own = {"M": card("warforge", "2"), "B1": card("picket", "2")}
        game = Position(own, {"B6": unit(1, 30, 30)}, beginner=beginner, card_set="2")
        before = HEURISTICS.evaluate(game.state, 0, WEIGHTS)
        return HEURISTICS.evaluate(game.play("launch M B2").state, 0, WEIGHTS) - before

    assert gain(beginner=True) > max(gain(beginner=False), 0)


def test_normal_varies_its_games_and_a_seed_repeats_one():
    def moves(seed):
        bots, kits = [quick(normal)] * 2, ["Aurel Bulwark"] * 2
        return play_game(HEURISTICS, bots, seed, kits=kits, until=lambda state: state.turn > 1).entries

    assert moves("a") == moves("a") != moves("b")


@pytest.mark.long
@pytest.mark.parametrize("rival", [normal, rush], ids=lambda bot: bot.name)
def test_hard_wins_more_than_it_loses(rival):
    assert sum(duel(HEURISTICS, hard, rival, 30, "test", {}).wins) > 15
