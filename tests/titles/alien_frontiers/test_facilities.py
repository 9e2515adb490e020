import pytest

from games.core.engine.chance import SeededChance
from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules import components as box
from tests.titles.alien_frontiers.positions import A, B, C, D, Table


@pytest.mark.parametrize(
    ("seats", "options", "colonies", "cards"),
    [
        (2, {}, 8, 24),
        (3, {}, 7, 24),
        (4, {}, 6, 24),
        pytest.param(4, {"colonies": "long"}, 8, 24, id="the long game"),
        pytest.param(3, {"helmets": "no"}, 7, 22, id="without helmets"),
    ],
)
def test_setting_up(seats, options, colonies, cards):
    state = GAME.setup([""] * seats, GAME.settle(seats, options), SeededChance("start"))
    assert [player.supply for player in state.players] == [colonies] * seats
    assert [(p.fuel, p.ore) for p in state.players[1:]] == [(1, 0), (0, 1), (1, 1)][: seats - 1]
    assert [len(player.cards) for player in state.players] == [1] * seats
    assert (len(state.display), len(state.deck)) == (3, cards - 3 - seats)
    assert [ship.owner for ship in state.ships_at(box.UNPLACED)] == [A] * 3


def test_the_mine_has_more_docks_for_more_players():
    assert Table([6, 1, 1], seats=2).put(B, box.MINE, 1, 2, 2).refuses("dock 6 lunar-mine", "is full")
    assert Table([6, 1, 1], seats=3).put(B, box.MINE, 1, 2, 2).play("dock 6 lunar-mine").resources == (0, 1)


def test_lem_adds_fuel_and_the_ninth_resource_is_returned():
    table = Table([1, 4, 5]).settle(A, box.LEM)
    assert table.play(*(f"dock {value} solar-converter" for value in (1, 4, 5))).resources == (9, 0)
    assert table.play("end").resources == (8, 0)


def test_a_player_over_the_limit_chooses_what_to_keep():
    table = Table(fuel=7, ore=3)
    assert table.moves == [f"end keeping {fuel} fuel {8 - fuel} ore" for fuel in (5, 6, 7)]
    assert table.refuses("end", "only 8")
    assert table.play("end keeping 6 fuel 2 ore").resources == (6, 2)


def test_the_mine_needs_a_ship_as_high_as_the_highest():
    table = Table([2, 4, 6]).put(B, box.MINE, 3)
    assert table.refuses("dock 2 lunar-mine", "which is a 3")
    assert table.play("dock 4 lunar-mine", "dock 6 lunar-mine").resources == (0, 2)
    assert Table([2, 4, 6]).play("dock 6 lunar-mine").refuses("dock 4 lunar-mine", "which is a 6")


def test_van_vogt_frees_only_the_first_ship_at_the_mine():
    table = Table([1, 2, 5]).settle(A, box.VAN_VOGT).put(B, box.MINE, 5).play("dock 1 lunar-mine")
    assert table.refuses("dock 2 lunar-mine", "which is a 5")
    assert table.play("dock 5 lunar-mine").resources == (0, 2)


def test_the_market_stays_open_for_the_whole_turn():
    table = Table([3, 3, 6], fuel=4)
    assert table.refuses("trade", "Dock a pair")
    assert table.play("dock 3 3 orbital-market", "trade", "dock 6 solar-converter", "trade").resources == (
        1,
        2,
    )
    assert table.refuses("trade", "2 fuel short")


def test_two_pairs_trade_at_the_lower_value():
    table = Table([2, 2, 5, 5], fuel=2).play("dock 2 2 orbital-market", "dock 5 5 orbital-market", "trade")
    assert table.resources == (0, 1)


def test_heinlein_trades_one_for_one_but_needs_a_pair():
    table = Table([6, 6, 1], fuel=2).settle(A, box.HEINLEIN)
    assert "trade" not in table.moves
    assert table.play("dock 6 6 orbital-market", "trade", "trade").resources == (0, 2)


def test_a_ship_built_this_turn_allows_terraforming():
    table = Table([2, 2, 6], fuel=2, ore=2)
    assert table.refuses("dock 6 terraforming-station", "must keep three")
    table.play("dock 2 2 shipyard", "dock 6 terraforming-station", "land lem-badlands")
    assert (table.resources, table.me.supply) == ((0, 0), 5)
    assert len(table.next_turn().dice) == 3


def test_a_terraforming_ship_still_counts_towards_the_price_of_the_next():
    table = Table([6, 1, 1, 3], fuel=4, ore=4)
    table.play("dock 6 terraforming-station", "land lem-badlands", "dock 1 1 shipyard")
    assert table.resources == (1, 1)
    assert len(table.next_turn().dice) == 4


@pytest.mark.parametrize(
    ("fleet", "herbert", "price"), [(3, 0, 1), (4, 0, 2), (5, 0, 3), (3, 1, 0), (5, 1, 2)]
)
def test_the_price_of_a_ship(fleet, herbert, price):
    table = Table([2, 2, 1], fuel=3, ore=3, fleet=fleet).settle(A, *[box.HERBERT] * herbert)
    assert table.play("dock 2 2 shipyard").resources == (3 - price, 3 - price)
    assert table.state.fleet(A) == fleet + 1


def test_there_is_no_seventh_coloured_ship():
    assert Table([2, 2], fuel=4, ore=4, fleet=6).refuses("dock 2 2 shipyard", "All six")


def test_a_pair_takes_any_two_free_docks():
    table = Table([2, 2, 1], fuel=2, cards=[box.CANNON]).put(B, box.MARKET, 3, 3).put(C, box.MARKET, 4, 4)
    table.play("use plasma-cannon orbital-market:1")
    assert table.refuses("dock 2 2 orbital-market", "too few free docks")
    table.play("use plasma-cannon orbital-market:4", "dock 2 2 orbital-market")
    assert {ship.dock for ship in table.state.ships_at(box.MARKET) if ship.owner == A} == {0, 3}


def test_a_claim_spends_all_points_but_no_cycles():
    table = Table([6, 5, 4, 3]).piles([box.CITY, box.DECOY, box.CACHE])
    table.play("dock 6 alien-artifact", "dock 5 alien-artifact", "claim alien-city")
    table.play("dock 4 alien-artifact", "dock 3 alien-artifact")
    assert table.refuses("claim holographic-decoy", "You have 7")
    assert (table.state.turn.cycles, table.me.cards, len(table.state.display)) == (4, (box.CITY,), 3)


def test_nobody_claims_a_kind_they_hold():
    table = Table([6, 5, 1], cards=[box.DECOY]).piles([box.DECOY])
    table.play("dock 6 alien-artifact", "dock 5 alien-artifact")
    assert table.refuses("claim holographic-decoy", "already")


def leave_in_the_piles(table, display, deck):
    """Deal all other cards to the rivals."""
    table.piles(display, deck)
    for card in table.state.deck:
        table.give(C if card in table.state.players[B].cards else B, card)
    return table.piles(display)


def test_a_cycle_shuffles_the_cards_just_cycled_into_a_new_pile():
    old = [box.CITY, box.DECOY, box.CACHE]
    table = leave_in_the_piles(Table([1, 2, 4]), old, [box.MONUMENT])
    state = table.play("dock 1 alien-artifact", "cycle").state
    assert state.display[0] == box.MONUMENT
    assert sorted([*state.display[1:], *state.deck]) == sorted(old)
    assert (len(state.deck), state.discards) == (1, ())


def test_the_display_stays_short_when_both_piles_are_empty():
    table = leave_in_the_piles(Table([6, 2, 4]), [box.CITY, box.DECOY, box.CACHE], [])
    table.play("dock 6 alien-artifact", "dock 2 alien-artifact", "claim alien-city")
    assert table.state.display == (box.DECOY, box.CACHE)


def test_only_a_higher_run_takes_the_outpost():
    table = Table([2, 3, 4, 5]).put(B, box.OUTPOST, 2, 3, 4).give(B, ore=1)
    assert table.refuses("dock 2 3 4 raiders-outpost", "more than the 9")
    table.play("dock 3 4 5 raiders-outpost")
    assert [ship.place for ship in table.state.coloured_ships(B)[:3]] == [box.BAY] * 3
    assert table.moves == ["steal ore 1", "stop"]


def test_a_decoy_shields_everything_but_itself():
    table = Table([1, 2, 3]).give(B, box.DECOY, box.CITY, ore=5).give(C, fuel=1, ore=1)
    table.play("dock 1 2 3 raiders-outpost")
    assert table.moves == ["steal holographic-decoy 1", "steal fuel 2", "steal ore 2", "stop"]
    assert table.refuses("steal ore 1", "Decoy")
    assert table.play("steal fuel 2", "steal ore 2").resources == (1, 1)
    assert table.moves == ["end"]


def test_a_raid_takes_four_resources_or_one_card():
    table = Table([1, 2, 3]).give(B, box.CITY, ore=5).give(D, fuel=2)
    table.play("dock 1 2 3 raiders-outpost", "steal ore 1")
    assert table.refuses("steal alien-city 1", "not both")
    assert table.play("steal fuel 3", "steal ore 1", "steal ore 1").resources == (1, 3)
    assert table.moves == ["end"]


def test_a_stolen_twin_is_discarded_without_effect():
    table = Table([1, 2, 3], cards=[box.BOOSTER]).give(B, box.BOOSTER).field(box.POSITRON, box.LEM)
    table.play("dock 1 2 3 raiders-outpost", "steal booster-pod 1")
    assert (table.me.cards, table.state.discards) == ((box.BOOSTER,), (box.BOOSTER,))
    assert table.state.fields == {box.POSITRON: box.LEM}
    assert table.play("discard booster-pod positron-field").state.fields == {}


def with_a_spare_step():
    table = Table([1, 2, 3], fuel=1, ore=1).settle(A, box.ASIMOV).hub(5)
    return table.play("dock 1 colonist-hub", "dock 2 colonist-hub")


def test_a_spare_step_starts_the_next_colony():
    table = with_a_spare_step()
    assert table.me.circle == 7
    assert table.refuses("dock 3 colonist-hub", "Launch it")
    assert table.play("launch", "land lem-badlands").me.circle == 1
    assert table.play("dock 3 colonist-hub").me.circle == 2


def test_a_spare_step_lapses_with_the_turn():
    assert with_a_spare_step().next_turn().play("launch", "land lem-badlands").me.circle == 0


def test_asimov_won_late_doubles_the_next_ship_at_the_hub():
    table = Table([1, 2, 3], fuel=1, ore=1).hub(5).play("dock 1 colonist-hub", "dock 2 colonist-hub")
    assert table.play("launch", "land asimov-crater", "dock 3 colonist-hub").me.circle == 2


def test_the_constructor_takes_the_last_colony_from_the_hub():
    table = Table([4, 4, 4], ore=3).settle(A, *[box.LEM] * 5).hub(3)
    table.play("dock 4 4 4 colony-constructor", "land pohl-foothills")
    assert (table.me.circle, GAME.to_move(table.state)) == (0, ())


def test_bradbury_does_not_discount_the_colony_that_wins_it():
    assert Table([5, 5, 5], ore=2).refuses("dock 5 5 5 colony-constructor", "1 ore short")


def test_a_bonus_starts_in_mid_turn():
    table = Table([6, 3, 3, 3], fuel=1, ore=3).play("dock 6 terraforming-station", "land bradbury-plateau")
    table.play("dock 3 3 3 colony-constructor", "land lem-badlands")
    assert (table.resources, table.me.supply) == ((0, 0), 4)


def crowded(dice, artifact, **holdings):
    table = Table(dice, fleet=4, **holdings).put(B, box.SOLAR, 1, 1, 1, 1).put(C, box.SOLAR, 1, 1, 1, 1)
    return table.put(D, box.ARTIFACT, *[1] * artifact).put(B, box.MINE, 4).hub(7)


def test_a_ship_goes_to_the_bay_only_if_it_cannot_dock():
    table = crowded([2], artifact=4, fuel=1, ore=1)
    assert table.moves == ["launch", "end"]
    assert table.play("end").state.ships[0].place == box.BAY
    assert crowded([2], artifact=3, fuel=1, ore=1).refuses("end", "Your 2 fits at the Alien Artifact")


def test_a_paid_docking_is_compulsory_unless_it_lands_the_last_colony():
    assert crowded([2, 2, 2], 4, ore=3).put(C, box.MARKET, 1, 1).put(D, box.MARKET, 1, 1).moves == [
        "dock 2 2 2 colony-constructor"
    ]
    table = crowded([2, 2, 2], 4, ore=3).put(C, box.MARKET, 1, 1).put(D, box.MARKET, 1, 1)
    assert table.settle(A, *[box.LEM] * 5).moves == ["dock 2 2 2 colony-constructor", "end"]


def test_a_ship_with_one_place_to_go_docks_by_itself():
    table = crowded([5, 6], artifact=4).play("dock 5 lunar-mine")
    assert (table.resources, table.moves) == ((0, 2), ["end"])
