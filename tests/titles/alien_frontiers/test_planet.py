import pytest

from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.state import NOBODY
from games.titles.alien_frontiers.rules.territories import has_bonus
from tests.titles.alien_frontiers.positions import A, B, C, Table


def test_a_tie_on_the_desert_costs_the_territory_and_the_relic():
    table = Table([4, 4, 4], ore=3).relic(B, box.MINE, 5).field(box.POSITRON, box.BURROUGHS)
    assert table.scores[:2] == [0, 3]
    table.play("dock 4 4 4 colony-constructor", "land burroughs-desert")
    assert table.scores[:2] == [1, 1]
    assert (table.state.relic.owner, table.state.ships_at(box.MINE)) == (NOBODY, [])


def test_the_relic_may_terraform_for_a_fleet_of_three():
    table = Table([6, 1, 2], fuel=2, ore=2).relic(A, box.UNPLACED, 6)
    assert table.refuses("dock 6 terraforming-station", "must keep three")
    table.play("dock r6 terraforming-station", "land lem-badlands").next_turn()
    assert len(table.dice) == 3
    assert table.play("buy-relic").resources == (0, 0)
    assert len(table.next_turn().dice) == 4


def test_the_relic_can_be_a_seventh_ship():
    table = Table(fuel=1, ore=1, fleet=6)
    assert table.refuses("buy-relic", "Burroughs Desert")
    assert len(table.settle(A, box.BURROUGHS).play("buy-relic").next_turn().dice) == 7


def test_the_repulsor_stops_colonies_but_not_the_bonus():
    table = Table([4, 4, 4], fuel=1, ore=3, cards=[box.TELEPORTER, box.POLARITY, box.CRYSTAL])
    table.settle(B, box.LEM).settle(C, box.POHL).field(box.REPULSOR, box.LEM)
    assert table.refuses("discard orbital-teleporter lem-badlands 1", "Repulsor")
    assert not any(move.startswith("discard polarity-device") for move in table.moves)
    assert has_bonus(table.state, B, box.LEM)
    table.play("use data-crystal lem-badlands", "dock 4 4 4 colony-constructor")
    assert table.refuses("land lem-badlands", "Repulsor")
    table.play("land asimov-crater", "discard orbital-teleporter pohl-foothills 2")
    assert table.refuses("land lem-badlands", "Repulsor")


def test_isolating_the_desert_takes_the_relic_at_once():
    table = Table([1, 2, 4], fuel=1, ore=1, cards=[box.STASIS]).relic(A, box.UNPLACED, 6)
    table.play("discard stasis-beam burroughs-desert")
    assert (table.dice, table.scores[A]) == ([1, 2, 4], 2)
    assert table.refuses("buy-relic", "bonus of Burroughs Desert")


@pytest.mark.parametrize(
    ("cards", "fuel", "ore", "places"),
    [
        pytest.param([box.CACHE], 0, 2, [1, 2], id="more cards win a tie"),
        pytest.param([box.CACHE, box.DECOY], 0, 2, [2, 1], id="then more ore"),
        pytest.param([box.CACHE, box.DECOY], 8, 1, [1, 2], id="then more fuel"),
        pytest.param([box.CACHE, box.DECOY], 9, 1, [1, 1], id="then the win is shared"),
    ],
)
def test_the_last_colony_ends_the_game_at_once(cards, fuel, ore, places):
    table = Table([1, 2, 4], fuel=10, ore=2, cards=[box.CACHE, box.DECOY]).give(B, *cards, fuel=fuel, ore=ore)
    table.settle(A, *[box.LEM] * 4, box.POHL).hub(7)
    table.settle(B, box.ASIMOV, box.ASIMOV, box.HERBERT, box.HEINLEIN, box.BRADBURY)
    table.play("launch", "land van-vogt-mountains")
    standing = GAME.standing(table.state)
    assert (standing.over, standing.scores[:2], table.resources) == (True, [9, 9], (9, 1))
    assert standing.places[:2] == places


def test_the_game_ends_after_round_200():
    table = Table(seats=2)
    table.state.round = 199
    assert not table.next_turn().state.over
    assert table.next_turn().state.over
