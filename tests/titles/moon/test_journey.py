"""Adventure 2."""

import pytest

from games.titles.moon.rules.adventures.journey import ASTRONAUTS, ENERGY, PLANNING, STATIONS, TANKS, WALLS
from games.titles.moon.rules.marks import majority_points
from games.titles.moon.rules.moves import wilds_left
from games.titles.moon.rules.state import X
from tests.titles.moon.positions import P, Q, S, Table, card, marks


def journey(seats=2, missions="A1 B2 C1", **options):
    return Table(2, seats, missions, **options)


def wall_after(sheet, *spaces):
    for space in spaces:
        WALLS.add(sheet, space - 1)


def zones_of_one(sheet, count):
    sheet.spaces[:count] = [X] * count
    wall_after(sheet, *range(1, count + 1))


def test_the_first_energy_builds_a_wall_that_frees_the_rest_of_the_path():
    table = journey().offer("9 energy")
    table.play(P, "write 9 energy 4", "wall 4-5")
    table.finish()
    table.offer("2 robot", "9 robot")
    assert table.spaces_for("2 robot") == [str(space) for space in range(1, 37) if space != 4]
    assert table.spaces_for("9 robot") == [str(space) for space in range(5, 37)]


def test_declining_the_wall_declines_the_energy():
    table = journey().offer("9 energy")
    assert ENERGY.count(table.play(P, "write 9 energy 4", "skip")) == 1


@pytest.mark.parametrize(
    ("walls", "space", "grown", "choices"),
    [
        ((6, 18), 3, [1, 0, 0, 0], ["confirm"]),
        ((6, 18), 7, [0, 1, 0, 0], ["confirm"]),
        ((6, 18), 19, [0, 0, 0, 0], ["plant 3", "plant 4", "skip"]),
        ((6, 15, 18), 10, [0, 0, 0, 0], ["confirm"]),
    ],
)
def test_a_plant_reaches_only_the_stations_of_its_zone(walls, space, grown, choices):
    table = journey()
    wall_after(table.sheet(), *walls)
    sheet = table.offer("8 plant").play(P, f"write 8 plant {space}")
    assert ([station.plants.count(sheet) for station in STATIONS], table.moves()) == (grown, choices)


@pytest.mark.parametrize(
    ("moves", "points"),
    [(["write 8 water 18"], 8), (["write 8 water 17"], 0), (["write 8 planning 18", "x 19"], 0)],
)
def test_only_a_water_number_circles_its_tank(moves, points):
    table = journey().offer("8 water", "8 planning")
    assert table.adventure.gains(table.play(P, *moves))["Water tanks"] == points


def test_all_who_finish_a_station_in_the_earliest_round_get_the_high_multiplier():
    table = journey(3)
    for seat, plants in ((P, 3), (Q, 1), (S, 2)):
        STATIONS[1].robots.mark(table.sheet(seat), 2)
        STATIONS[1].plants.mark(table.sheet(seat), plants)
    for seats in ((P, Q), (S,)):
        table.offer("8 robot")
        for seat in seats:
            table.play(seat, "write 8 robot 1", "robot 2")
        table.finish()
    assert [table.sections(seat)["Stations"] for seat in (P, Q, S)] == [27, 9, 14]


def test_a_wild_earned_last_round_replaces_the_action_in_full():
    table = journey()
    ASTRONAUTS.mark(table.sheet())
    table.offer("7 astronaut").play(P, "write 7 astronaut 20")
    assert table.moves() == [f"shift {number}" for number in range(5, 10)]
    table.play(P, "shift 7")
    table.finish()
    sheet = table.offer("5 robot").play(P, "wild planning", "write 5 planning 10", "x 11")
    assert sheet.spaces[9:11] == [5, X]
    assert sheet.tracks == {"energy": 1, "astronaut": 2, "wilds-spent": 1, "planning": 1}
    assert wilds_left(table.adventure, sheet) == 0


def test_an_astronaut_that_fits_only_when_changed_must_be_written_but_a_wild_need_not_be_spent():
    table = journey()
    table.sheet().spaces[:] = [None, 7, *[X] * 34]
    PLANNING.mark(table.sheet(), 2)
    assert table.offer("8 robot").moves() == ["error", "wild astronaut"]
    assert "error" not in table.offer("8 astronaut").moves()
    assert table.play(P, "write 8 astronaut 1").spaces[0] == 6


def test_the_first_two_errors_give_energy_and_the_third_ends_the_game():
    table = journey()
    sheet = table.sheet(Q)
    sheet.spaces[0], sheet.spaces[1] = 1, 15
    ENERGY.mark(sheet, 2)
    wall_after(sheet, 1)
    table.offer("5 robot").play(Q, "error")
    assert "skip" not in table.moves(Q)
    assert ENERGY.count(table.play(Q, "wall 35-36")) == 4
    table.finish()
    table.sheet(Q).spaces[35] = X
    for _ in range(2):
        sheet = table.offer("5 robot").play(Q, "error")
        assert (ENERGY.count(sheet), len(WALLS.on(sheet)), table.moves(Q)) == (5, 2, ["confirm"])
        table.finish()
    assert (table.standing().over, table.sections(Q)["System errors"]) == (True, -15)


def test_tied_players_share_a_majority_and_skip_no_place():
    assert majority_points([5, 5, 3, 2, 1, 0]) == [20, 20, 10, 5, 0, 0]


@pytest.mark.parametrize(("zones", "points"), [(3, 20), (2, 10), (0, 0)])
def test_astra_counts_half_its_energy_cards_as_zones(zones, points):
    table = journey(1, level=3)
    table.public.astra = [card("1 energy")] * 7 + [card("1 robot")] * 8 + [card("2 plant")]
    zones_of_one(table.sheet(), zones)
    assert (table.standing().scores[1], table.sections()["Most complete zones"]) == (78, points)


@pytest.mark.parametrize(("letter", "phase"), [("A", "effect"), ("B", "effect"), ("C", "write")])
def test_only_effect_cards_a_and_b_cross_out_a_multiplier(letter, phase):
    table = journey(1).offer("5 robot", "9 water", "12 planning")
    table.draw_next(letter)
    table.play(P, "write 5 water 1 leaving 3", "confirm")
    assert (table.public.phase, table.sheet().errors) == (phase, 0)


def test_a_high_multiplier_gives_two_solo_bonuses():
    table = journey(1)
    STATIONS[0].robots.mark(table.sheet())
    table.offer("5 robot", "9 water", "12 planning").play(P, "write 9 robot 20 leaving 3", "robot 1")
    assert table.solo_bonuses() == 2


def test_a_finished_sheet():
    table = journey(4)
    sheet = table.sheet()
    sheet.spaces = marks(
        "1 3 5 7 9 12 | 3 4 X 8 10 14 | 2 6 9 11 | 5 8 | 6 7 - 8 13 15 | 2 4 5 6 - 7 9 10 - 11 13 15"
    )
    wall_after(sheet, 6, 12, 16, 18, 24)
    sheet.tracks |= {"plants-1": 5, "plants-3": 3, "plants-4": 2, "robots-4": 1}
    sheet.rewards = {"station-1": "first", "station-3": "later"}
    sheet.missions, sheet.errors = {"B2": 12}, 3
    for space in (2, 7, 11, 18):
        TANKS.add(sheet, space - 1)
    for seat, zones in ((1, 5), (2, 5), (3, 3)):
        zones_of_one(table.sheet(seat), zones)
    assert table.sections() == {
        "Missions": 12,
        "Stations": 48,
        "Water tanks": 23,
        "Longest complete zone": 6,
        "Most complete zones": 10,
        "System errors": -15,
    }
    assert table.standing().scores[P] == 84
    progress = {key: mission.progress(sheet) for key, mission in table.adventure.missions.items()}
    assert progress == {"A1": 2, "A2": 1, "B1": 2, "B2": 3, "C1": 4, "C2": 2}
