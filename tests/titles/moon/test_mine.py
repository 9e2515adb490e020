"""Adventure 4."""

from collections import Counter

import pytest

from games.titles.moon.rules.adventures import mine
from games.titles.moon.rules.adventures.mine import BUILDINGS, CIRCLED_POCKETS, GAPS, STORES
from tests.titles.moon.positions import P, Q, S, Table, card, marks


def pit(seats=2, **options):
    return Table(4, seats, "A1 B2 C2", **options)


def stores(sheet):
    return {name: count for name, store in STORES.items() if (count := store.track.count(sheet))}


def finish_buildings(sheet, names):
    for building in BUILDINGS:
        if building.name in names.split():
            building.energy.mark(sheet, 2)
            building.robots.mark(sheet, 3)


def test_the_mine_holds_its_printed_totals():
    finds = Counter([*mine.GEMS.values(), *mine.POCKETS.values()])
    assert finds == {"pearl": 12, "ruby": 14, "plant": 12, "water": 8}


def test_each_row_is_a_zone_and_columns_limit_nothing():
    table = pit()
    table.put(P, s5=7)
    assert table.offer("7 robot").spaces_for("7 robot") == [str(space) for space in range(13, 37)]


def test_a_middle_space_between_two_waters_circles_one_of_them():
    table = pit().offer("8 water")
    table.play(P, "write 8 water 20")
    assert table.moves() == ["water 8-20", "water 20-32", "skip"]
    assert (CIRCLED_POCKETS.on(table.play(P, "water 20-32")), table.moves()) == (
        (GAPS.index("20-32"),),
        ["confirm"],
    )


@pytest.mark.parametrize(("pair", "space"), [("8 water", 5), ("8 plant", 2)])
def test_an_action_with_nothing_beside_its_space_circles_nothing(pair, space):
    table = pit().offer(pair)
    assert (CIRCLED_POCKETS.on(table.play(P, f"write {pair} {space}")), table.moves()) == ((), ["confirm"])


def test_a_full_column_is_extracted_with_the_plant_of_the_same_turn():
    table = pit()
    table.put(P, s1=1, s25=2)
    sheet = table.offer("3 plant").play(P, "write 3 plant 13", "plant 1-13")
    assert stores(sheet) == {"pearl": 2, "ruby": 1, "plant": 1}


def test_an_x_extracts_a_column():
    table = pit()
    table.put(P, s6=7, s18=7)
    assert stores(table.offer("3 planning").play(P, "write 3 planning 1", "x 30")) == {
        "ruby": 2,
        "planning": 1,
    }


def test_the_robot_workshop_can_finish_others_in_the_same_turn():
    table = pit()
    table.sheet().tracks = {"energy-S5": 1, "energy-S1": 1, "energy-S2": 1}
    sheet = table.offer("5 energy").play(
        P, "write 5 energy 3", "energy S5", "robot S1", "robot S2", "robot S2"
    )
    assert (stores(sheet), table.moves()) == ({"plant": 2, "water": 2}, ["confirm"])


def test_only_those_who_reach_a_filling_bonus_in_the_earliest_round_get_it():
    table = pit(3)
    for seat in (P, Q, S):
        table.sheet(seat).tracks = {"water": 5, "energy-S2": 1, "robots-S2": 1}
        table.put(seat, s14=3, s26=3)
    table.offer("3 water", "8 robot").play(P, "write 3 water 2")
    table.play(Q, "write 8 robot 7", "robot S2")
    table.finish()
    table.offer("3 water").play(S, "write 3 water 2")
    table.finish()
    assert [stores(sheet)["water"] for sheet in table.public.sheets] == [6, 7, 6]
    assert [table.sections(seat)["Filling bonuses"] for seat in (P, Q, S)] == [10, 10, 0]


@pytest.mark.parametrize(("finished", "score"), [("", -9), ("astronaut", 3), ("astronaut planning", 12)])
def test_a_finished_centre_changes_the_value_of_its_whole_store(finished, score):
    table = pit()
    table.sheet().tracks = {"astronaut": 4, "planning": 3}
    finish_buildings(table.sheet(), finished)
    assert table.standing().scores[P] == score


def test_astra_adds_five_and_twice_its_level():
    assert pit().adventure.astra_score(4, [card("2 plant")] * 20) == 93


def test_a_finished_sheet():
    table = pit()
    sheet = table.sheet()
    sheet.spaces = marks("1 2 4 5 6 7 8 9 11 - 13 - / 2 3 X 5 7 8 9 10 12 13 - - / 1 3 4 6 7 X 9 10 11 - - -")
    finish_buildings(sheet, "S2 S4 S5 water ruby planning")
    sheet.tracks |= {"water": 2, "ruby": 2, "astronaut": 2, "planning": 2}
    for gap in ("1-13", "13-25", "3-15", "2-14", "4-16", "17-29", "8-20", "11-23"):
        CIRCLED_POCKETS.add(sheet, GAPS.index(gap))
    sheet.rewards = {"water": "crossed"}
    sheet.missions, sheet.errors = {"A1": 8, "B2": 4, "C2": 10}, 1
    table.settle()
    assert table.sections() == {
        "Missions": 22,
        "Plants": 6,
        "Water": 30,
        "Pearls": 14,
        "Rubies": 42,
        "Filling bonuses": 12,
        "Astronauts": 0,
        "Planning": 0,
        "System errors": -5,
    }
    assert (table.standing().scores[P], table.adventure.ends_game(sheet)) == (121, True)
    progress = {key: mission.progress(sheet) for key, mission in table.adventure.missions.items()}
    assert progress == {"A1": 9, "A2": 9, "B1": 3, "B2": 6, "C1": 3, "C2": 5}
