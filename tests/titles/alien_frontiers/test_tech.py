import pytest

from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules import components as box
from games.titles.alien_frontiers.rules.state import NOBODY
from tests.titles.alien_frontiers.positions import A, B, C, Table


@pytest.mark.parametrize(
    ("card", "target", "dice", "beyond"),
    [(box.BOOSTER, 3, [1, 4, 6], 6), (box.STASIS, 3, [1, 2, 6], 1)],
)
def test_a_card_turns_one_ship_once_a_turn(card, target, dice, beyond):
    table = Table([1, 3, 6], fuel=2, cards=[card])
    assert table.refuses(f"use {card} {beyond}", "below 1 or above 6")
    table.play(f"use {card} {target}")
    assert (table.dice, table.resources) == (dice, (1, 0))
    assert table.refuses(f"use {card} {dice[1]}", "already")
    assert f"use {card} 3" in table.next_turn(3, 3, 3).moves


def test_gravity_and_polarity_keep_values_within_the_die():
    table = Table([1, 3, 6], fuel=3, cards=[box.GRAVITY, box.POLARITY])
    assert table.refuses("use gravity-manipulator 1 3", "below 1")
    assert table.refuses("use gravity-manipulator 3 6", "above 6")
    table.play("use gravity-manipulator 6 3", "use polarity-device 1")
    assert (table.dice, table.resources) == ([4, 5, 6], (0, 0))


@pytest.mark.parametrize(
    ("card", "field"), [(box.STASIS, box.ISOLATION), (box.GRAVITY, box.REPULSOR), (box.CRYSTAL, box.POSITRON)]
)
def test_a_discard_moves_its_field_to_another_territory(card, field):
    table = Table(cards=[card, box.BOOSTER]).field(field, box.LEM)
    assert table.refuses(f"discard {card} lem-badlands", "where it is not now")
    table.play(f"discard {card} pohl-foothills")
    assert (table.state.fields, table.state.discards) == ({field: box.POHL}, (card,))
    assert table.refuses(f"discard booster-pod {field}", "only one discard power")


def test_a_card_works_although_its_twin_was_just_discarded():
    table = Table([6, 5, 4], fuel=1, cards=[box.STASIS]).piles([box.STASIS])
    table.play("discard stasis-beam lem-badlands", "dock 6 alien-artifact", "dock 5 alien-artifact")
    assert table.play("claim stasis-beam", "use stasis-beam 4").dice == [3]


def test_pohl_lowers_the_price_of_the_crystal():
    table = Table(fuel=1, cards=[box.CRYSTAL]).settle(A, box.POHL)
    table.settle(B, box.HEINLEIN, box.HEINLEIN, box.BURROUGHS)
    assert table.refuses("use data-crystal burroughs-desert", "cannot be borrowed")
    assert table.refuses("use data-crystal lem-badlands", "no colony")
    assert table.refuses("use data-crystal pohl-foothills", "already")
    assert table.field(box.ISOLATION, box.HEINLEIN).refuses("use data-crystal heinlein-plains", "Isolation")
    assert table.field(box.ISOLATION, box.LEM).play("use data-crystal heinlein-plains").resources == (0, 0)


def test_borrowing_pohl_lowers_only_later_prices_in_that_turn():
    table = Table([1, 2, 4], fuel=1, cards=[box.CRYSTAL, box.BOOSTER]).settle(B, box.POHL)
    assert table.play("use data-crystal pohl-foothills").resources == (0, 0)
    assert table.play("use booster-pod 1").dice == [2, 2, 4]
    assert table.next_turn(1, 2, 4).refuses("use booster-pod 1", "1 fuel short")


def test_a_teleported_ship_keeps_its_gain_and_frees_its_dock():
    table = Table([6, 2, 1], fuel=2, cards=[box.TELEPORTER]).piles([box.CITY])
    table.play("dock 6 lunar-mine", "use orbital-teleporter lunar-mine:1 alien-artifact")
    assert table.play("dock 2 alien-artifact", "claim alien-city").resources == (0, 1)
    assert "dock 1 lunar-mine" in table.moves


def test_a_power_is_paid_before_its_gain():
    table = Table(fuel=1, cards=[box.TELEPORTER]).put(A, box.MINE, 6)
    move = "use orbital-teleporter lunar-mine:1 solar-converter"
    assert table.refuses(move, "1 fuel short")
    assert table.give(A, fuel=1).play(move).resources == (3, 0)


def test_the_teleporter_reaches_the_terraforming_station_for_both_prices():
    table = Table(fuel=2, ore=1, cards=[box.TELEPORTER], fleet=4).put(A, box.MINE, 6)
    move = "use orbital-teleporter lunar-mine:1 terraforming-station"
    assert table.refuses(move, "Station costs 1 fuel and 1 ore")
    table.give(A, fuel=1).play(move, "land lem-badlands")
    assert table.resources == (0, 0)


def test_the_teleporter_moves_anyones_colony():
    table = Table(cards=[box.TELEPORTER]).relic(B, box.MINE, 3)
    table.play("discard orbital-teleporter burroughs-desert 1")
    assert table.refuses("land burroughs-desert", "another territory")
    state = table.play("land lem-badlands").state
    assert (state.colonies[box.LEM], state.relic.owner) == ((0, 1, 0, 0), NOBODY)


def test_the_helmet_borrows_a_ship_for_one_docking():
    table = Table([4, 4, 1], fuel=3, ore=3, cards=[box.HELMET]).put(B, box.SOLAR, 4)
    table.play("use mind-control-helmet solar-converter:1 4 4 colony-constructor", "land lem-badlands")
    assert (table.resources, table.me.supply) == ((0, 0), 5)
    assert len(table.play("dock 1 lunar-mine", "end").dice) == 3


def test_the_helmet_avoids_the_terraforming_station_and_a_second_hub_track():
    table = Table(fuel=6, ore=1, cards=[box.HELMET, box.TELEPORTER], fleet=4).put(B, box.HUB, 6)
    assert table.refuses("use mind-control-helmet colonist-hub:4 terraforming-station", "to or from")
    assert table.refuses("use mind-control-helmet colonist-hub:4 colonist-hub", "different facility")
    table.put(C, box.TERRAFORMER, 6).put(C, box.MINE, 2)
    assert table.refuses("use mind-control-helmet terraforming-station:1 lunar-mine", "to or from")
    assert table.play("use mind-control-helmet lunar-mine:1 colonist-hub").me.circle == 1
    assert table.refuses("use orbital-teleporter colonist-hub:1 lunar-mine", "one of your ships")


def test_pohl_takes_one_fuel_off_a_whole_volley():
    table = Table(fuel=2, cards=[box.CANNON]).settle(A, box.POHL)
    table.put(B, box.MINE, 1, 2).put(C, box.MINE, 3).put(B, box.SOLAR, 1, 1)
    table.play(*(f"use plasma-cannon lunar-mine:{dock}" for dock in (1, 2, 3)))
    assert (table.resources, table.state.ships_at(box.MINE), table.state.fleet(B)) == ((0, 0), [], 4)
    assert table.refuses("discard plasma-cannon solar-converter:1", "cannot discard it too")


def test_a_volley_hits_one_facility_and_ends_with_the_next_move():
    table = Table([1, 2, 4], fuel=3, cards=[box.CANNON]).put(B, box.MINE, 1, 2).put(B, box.SOLAR, 1)
    table.play("use plasma-cannon lunar-mine:1")
    assert table.refuses("use plasma-cannon solar-converter:1", "same facility")
    assert table.play("dock 1 colonist-hub").refuses("use plasma-cannon lunar-mine:2", "already")


def test_a_ship_shot_off_the_terraforming_station_is_lost():
    table = Table(fuel=1, cards=[box.CANNON]).put(B, box.SOLAR, 1, 1, 1).put(B, box.TERRAFORMER, 6)
    assert table.play("use plasma-cannon terraforming-station:1").state.fleet(B) == 3


def test_the_cannon_destroys_only_from_a_fleet_of_four():
    def aimed():
        return Table(cards=[box.CANNON]).put(B, box.SOLAR, 1, 2, 3)

    move = "discard plasma-cannon solar-converter:1"
    assert aimed().relic(B, box.MINE, 1).refuses(move, "three ships")
    assert aimed().relic(B, box.MINE, 1).refuses("discard plasma-cannon lunar-mine:1", "three ships")
    assert aimed().put(B, box.TERRAFORMER, 6).refuses(move, "three ships")
    assert "discard plasma-cannon terraforming-station:1" in aimed().put(B, box.TERRAFORMER, 6).moves
    assert aimed().put(B, box.MINE, 1).play(move).state.fleet(B) == 3


def test_an_even_split_empties_the_cache():
    table = Table(cards=[box.CACHE, box.STASIS], fleet=4).next_turn(1, 2, 3, 4)
    assert (table.resources, table.state.discards) == ((1, 1), (box.CACHE,))
    assert "discard stasis-beam lem-badlands" in table.moves


def test_the_cache_pays_only_on_the_first_roll():
    assert Table(cards=[box.CACHE]).next_turn(2, 3, 4).resources == (1, 0)
    table = Table(fuel=1, cards=[box.CACHE, box.WARPER]).next_turn(1, 3, 4)
    assert table.resources == (1, 1)
    table.chance.coming = [6, 6]
    table.play("use temporal-warper 1", "add 3", "reroll")
    assert (table.dice, table.resources) == ([4, 6, 6], (0, 1))


def test_the_warper_rolls_as_soon_as_every_ship_is_picked():
    table = Table([1, 2], fuel=1, cards=[box.WARPER])
    assert not GAME.is_final(table.view, "use temporal-warper 1")
    assert GAME.is_final(table.play("use temporal-warper 1").view, "add 2")
    table.chance.coming = [5, 5]
    assert table.play("add 2").dice == [5, 5]


def test_a_swap_can_undo_two_majorities():
    table = Table(cards=[box.POLARITY]).settle(B, box.LEM, box.LEM).settle(C, box.POHL, box.POHL)
    assert table.scores == [0, 3, 3, 0]
    assert table.play("discard polarity-device lem-badlands 1").scores == [0, 2, 2, 0]


def test_a_swap_needs_another_owner_on_another_territory():
    table = Table(cards=[box.POLARITY]).relic(B, box.MINE, 1).settle(B, box.LEM)
    table.settle(B, box.BURROUGHS).settle(C, box.BURROUGHS, box.POHL).settle(A, box.ASIMOV)
    table.play("discard polarity-device burroughs-desert 2")
    assert table.moves == ["swap asimov-crater 0", "swap lem-badlands 1"]
    assert table.play("swap asimov-crater 0").state.relic.owner == B


def test_the_warper_takes_a_card_from_the_discards():
    def holding_the_warper():
        table = Table([1, 2, 4], fuel=1, cards=[box.WARPER]).field(box.POSITRON, box.LEM)
        return table.piles(discards=[box.CITY, box.BOOSTER, box.WARPER])

    assert holding_the_warper().refuses("discard temporal-warper temporal-warper", "do not hold")
    assert holding_the_warper().play("discard temporal-warper alien-city").scores[A] == 1
    table = holding_the_warper().play("discard temporal-warper booster-pod")
    assert "use booster-pod 1" in table.moves
    assert table.refuses("discard booster-pod positron-field", "only one discard power")
