"""Adventure 7."""

import pytest

from games.titles.moon.rules import GAME
from games.titles.moon.rules.adventures import escape
from games.titles.moon.rules.adventures.escape import (
    AIRLOCK_NAMES,
    AIRLOCKS,
    ASTRONAUTS,
    MODULES,
    PLANNING,
    SHIPS,
    TANKS,
)
from games.titles.moon.rules.state import X
from tests.titles.moon.positions import P, Q, S, Table, card, marks

TO_THE_TOP = "1a-2a 2a-3a 3a-4a 4a-5a 5a-6a 6a-6b 6b-6g"


def base(seats=2, airlocks="", missions="A1 B1 C1", **options):
    table = Table(7, seats, missions, **options)
    for sheet in table.public.sheets:
        for name in airlocks.split():
            AIRLOCKS.add(sheet, AIRLOCK_NAMES.index(name))
    return table


def fill(sheet, ship, line):
    for space, mark in zip(SHIPS[ship - 1].spaces, marks(line), strict=True):
        sheet.spaces[space] = mark


def circle_tanks(sheet, *spaces):
    for space in spaces:
        TANKS.add(sheet, space - 1)


def fits(table, number):
    return [*map(int, table.offer(f"{number} water").spaces_for(f"{number} water"))]


def targets(table):
    return {move.split()[-1] for move in table.moves()}


def play_round(table, pair, space, *more):
    table.offer(pair).play(P, f"write {pair} {space}", *more)
    table.finish()


def why_not(table, move):
    return GAME.why_not(GAME.view(table.state, P), move)


def test_the_sheet_has_its_printed_counts():
    assert (len(escape.SPACES), len(AIRLOCK_NAMES), len(MODULES)) == (43, 24, 13)
    assert [module.tank + 1 for module in MODULES] == [3, 7, 11, 14, 18, 22, 26, 27, 31, 34, 37, 39, 41]
    assert [space + 1 for module in MODULES for space in module.robots] == [1, 8, 12, 19, 24, 28, 38, 40]
    assert [ship.greenhouse.spaces[0] + 1 for ship in SHIPS] == [5, 16, 20, 29, 36, 43]
    sheet = base().sheet()
    assert [ship.reactors.count(sheet) for ship in SHIPS] == [0, 0, 0, 1, 1, 2]
    assert [ship.plants.count(sheet) for ship in SHIPS] == [0, 0, 1, 1, 1, 2]


def test_a_new_sheet_has_eight_accessible_spaces_and_five_airlocks_in_reach():
    table = base()
    assert (table.standing().scores, fits(table, 8)) == ([0, 0], [1, 2, 3, 4, 6, 7, 8, 9])
    table.offer("5 robot").play(P, "write 5 robot 2")
    assert targets(table) == {"1a-1g", "1g-1b", "1a-2a", "1a-2b", "1b-2c", "skip"}


@pytest.mark.parametrize("airlock", ["1a-1g", "1g-1b"])
def test_either_airlock_makes_a_greenhouse_accessible(airlock):
    assert 5 in fits(base(airlocks=airlock), 8)


def test_access_also_leads_downwards():
    assert {13, 16, 17} & {*fits(base(airlocks="1a-2a 2a-3a 3a-3b 2b-3b"), 8)} == {13}


def test_a_ship_is_one_zone_across_closed_airlocks():
    table = base()
    table.put(P, s4=7)
    assert [fits(table, number) for number in (6, 8, 7)] == [[1, 2, 3], [6, 7, 8, 9], []]
    AIRLOCKS.add(table.sheet(), AIRLOCK_NAMES.index("1a-2b"))
    assert fits(table, 7) == [13, 14, 15]


def test_a_robot_space_must_open_an_airlock_and_the_action_may_go_on_from_there():
    table = base().offer("2 robot")
    table.play(P, "write 2 robot 1")
    assert not {"skip", "2b-3b"} & targets(table)
    table.play(P, "airlock 1a-2b")
    assert {"skip", "2b-3b", "3b-4b"} & targets(table) == {"skip", "2b-3b"}
    accessible = escape.accessible_spaces(table.play(P, "airlock 2b-3b"))
    assert [space + 1 for space in accessible] == [2, 3, 4, 6, 7, 8, 9, 13, 14, 15, 24, 25, 26]


def test_an_x_costs_whatever_it_sets_off():
    table = base(airlocks="1a-1g")
    play_round(table, "6 planning", 4, "x 8", "airlock 1b-2c")
    assert table.sections()["Planning"] == -1
    play_round(table, "4 planning", 2, "x 5")
    assert (table.sections()["Planning"], table.sheet().rewards) == (-3, {"1g": "first"})


def test_the_x_may_use_the_airlock_that_its_number_opened():
    table = base().offer("3 planning")
    table.play(P, "write 3 planning 1", "airlock 1a-2a")
    assert {"10", "11", "12", "13"} & targets(table) == {"10", "11", "12"}
    table.play(P, "x 12", "airlock 2a-3a")
    table.finish()
    assert (PLANNING.count(table.sheet()), table.standing().scores[P]) == (1, -1)


def test_a_declined_x_is_free_and_so_is_a_tenth():
    table = base()
    play_round(table, "3 planning", 2, "skip")
    assert table.sections()["Planning"] == 0
    PLANNING.mark(table.sheet(), 9)
    play_round(table, "8 planning", 6, "x 9")
    assert (table.sheet().spaces[8], table.sections()["Planning"]) == (X, -28)


def test_plants_grow_before_their_greenhouse_is_accessible():
    table = base()
    for number, space in ((2, 2), (4, 3), (5, 4)):
        play_round(table, f"{number} plant", space)
    assert (SHIPS[0].plants.count(table.sheet()), table.sections()["Greenhouses"]) == (3, 0)
    play_round(table, "8 robot", 6, "airlock 1g-1b")
    play_round(table, "7 water", 5)
    assert table.sections()["Greenhouses"] == 14


def test_a_ship_has_three_reactors():
    table = base(airlocks=TO_THE_TOP)
    for number, space in ((4, 39), (9, 41)):
        play_round(table, f"{number} energy", space)
        assert [ship.reactors.count(table.sheet()) for ship in SHIPS] == [0, 0, 0, 1, 1, 3]


def test_only_water_on_its_own_space_circles_a_tank():
    table = base()
    for pair, space in (("3 water", 2), ("5 energy", 3), ("9 water", 7)):
        play_round(table, pair, space)
    assert TANKS.on(table.sheet()) == (6,)


@pytest.mark.parametrize(("reactors", "points"), [(0, 0), (1, 6), (2, 12), (3, 21)])
def test_full_modules_score_by_their_reactors_and_a_tank_doubles_its_own(reactors, points):
    table = base()
    fill(table.sheet(), 2, "1 4 5 | 6 X 9 | - | 11 13 -")
    circle_tanks(table.sheet(), 11, 18)
    SHIPS[1].reactors.mark(table.sheet(), reactors)
    assert table.sections()["Modules"] == points


def test_all_who_fill_a_greenhouse_in_the_earliest_round_double_it():
    table = base(3, "1a-1g").offer("8 water")
    for seats in ((P, Q), (S,)):
        for seat in seats:
            table.play(seat, "write 8 water 5")
        table.finish()
        table.offer("8 water")
    for seat in (P, S):
        SHIPS[0].plants.mark(table.sheet(seat), 3)
    assert table.standing().scores == [14, 0, 7]


def test_the_first_two_errors_open_an_airlock_and_the_third_ends_the_game():
    table = base()
    table.put(P, s4=7, s6=8)
    table.offer("7 energy", "8 plant", "7 water").play(P, "error")
    assert "skip" not in table.moves()
    table.play(P, "airlock 1a-2a")
    assert table.moves() == ["confirm"]
    table.finish()
    assert table.standing().scores[P] == -5
    table.put(P, s10=7, s11=8)
    table.offer("7 energy").play(P, "error", "airlock 1a-1g")
    table.finish()
    table.offer("7 energy").play(P, "error")
    assert table.moves() == ["confirm"]
    table.finish()
    assert table.standing().over


def test_a_wild_can_avoid_an_error_but_need_not():
    table = base(1)
    table.put(P, s4=7, s6=8)
    ASTRONAUTS.mark(table.sheet(), 2)
    assert table.offer("7 energy", "8 plant", "7 water").moves() == ["error", "wild astronaut"]
    sheet = table.play(P, "wild astronaut", "write 8 astronaut 7 leaving 1", "shift 10")
    assert (sheet.spaces[6], ASTRONAUTS.count(sheet), TANKS.on(sheet)) == (10, 3, ())


def test_an_astronaut_that_fits_only_when_changed_prevents_an_error():
    table = base()
    table.put(P, s4=7, s6=8)
    assert "error" not in table.offer("8 astronaut").moves()


def test_five_energies_can_power_three_ships():
    table = base(airlocks=TO_THE_TOP + " 3a-3b 3b-4b")
    for number, space in ((4, 27), (9, 30), (4, 33), (5, 34), (4, 39)):
        assert table.public.phase == "write"
        play_round(table, f"{number} energy", space)
    assert table.moves() == ["confirm", "claim C1"]


def test_one_plant_in_the_top_greenhouse_meets_its_mission():
    table = base(airlocks=TO_THE_TOP, missions="A2 B1 C1")
    play_round(table, "12 plant", 43)
    table.play(P, "claim A2", "confirm")
    assert table.standing().scores[P] == 21


def test_effect_card_c_crosses_out_a_double_and_each_double_won_is_a_solo_bonus():
    table = base(1, TO_THE_TOP + " 1a-1g")
    table.draw_next("C")
    table.offer("3 water", "5 robot", "9 energy").play(P, "write 5 water 2 leaving 3", "confirm")
    assert table.moves() == [f"cross {ship}g" for ship in range(1, 7)]
    table.play(P, "cross 6g", "confirm")
    table.offer("3 water", "5 robot", "9 energy").play(P, "write 5 water 43 leaving 3", "confirm")
    assert (table.sections()["Greenhouses"], table.solo_bonuses()) == (4, 0)
    table.offer("3 water", "8 robot", "9 energy").play(P, "write 8 water 5 leaving 3")
    assert table.solo_bonuses() == 1


def test_astra_adds_fifteen_and_its_level():
    table = base(1, level=5)
    table.public.astra = [card("2 plant")] * 21 + [card("3 planning")] * 2
    assert table.standing().scores == [0, 110]


def test_nobody_is_asked_for_an_airlock_once_everything_is_accessible():
    table = base(airlocks=" ".join(AIRLOCK_NAMES[:13]) + " 1a-2a 2a-3a 3a-4a 4a-5a 5a-6a")
    sheet = table.offer("2 robot").play(P, "write 2 robot 1")
    assert (table.moves(), len(AIRLOCKS.on(sheet))) == (["confirm"], 20)
    table = base(airlocks=" ".join(AIRLOCK_NAMES))
    table.offer("2 robot").play(P, "write 2 robot 1")
    assert table.moves() == ["confirm"]


def test_the_action_is_not_asked_for_once_the_robot_space_has_made_everything_accessible():
    table = base(airlocks=" ".join(AIRLOCK_NAMES[:13]) + " 1a-2a 2a-3a 3a-4a 4a-5a")
    sheet = table.offer("2 robot").play(P, "write 2 robot 1", "airlock 5a-6a")
    assert (table.moves(), len(AIRLOCKS.on(sheet))) == (["confirm"], 19)


def test_refusals_say_what_is_closed():
    table = base(airlocks="1a-2a").offer("5 robot")
    assert why_not(table, "write 5 robot 16") == (
        "Compartment 2g is not accessible yet: it takes 2 more open airlocks."
    )
    table.play(P, "write 5 robot 2")
    assert why_not(table, "airlock 1a-2a") == "That airlock is open already."
    assert "only from a compartment that is accessible" in why_not(table, "airlock 3a-4a")


def test_a_finished_sheet():
    table = base(airlocks="1a-1g 1a-2a 1a-2b 1b-2c 2b-2g 2a-3a 2b-3b 3g-3a 3a-4a 4a-4g")
    sheet = table.sheet()
    fill(sheet, 4, "3 6 | 8 | - - -")
    fill(sheet, 3, "2 | 4 7 9 | 10 12 13")
    fill(sheet, 2, "1 4 5 | 6 7 X | 10 | 11 13 -")
    fill(sheet, 1, "2 3 5 6 | X | 9 10 12 15")
    circle_tanks(sheet, 3, 11, 18, 22, 27)
    sheet.tracks |= {"plants-1": 2, "plants-3": 3, "reactors-1": 3, "reactors-2": 2, "planning": 2}
    sheet.rewards = {"1g": "first", "2g": "first", "3g": "crossed", "4g": "first"}
    sheet.missions, sheet.errors = {"B1": 4}, 3
    assert table.sections() == {
        "Missions": 4,
        "Greenhouses": 19,
        "Modules": 37,
        "Planning": -3,
        "System errors": -15,
    }
    assert (table.standing().scores[P], table.adventure.ends_game(sheet)) == (42, True)
    progress = {key: mission.progress(sheet) for key, mission in table.adventure.missions.items()}
    assert progress == {"A1": 1, "A2": 2, "B1": 7, "B2": 2, "C1": 1, "C2": 0}
