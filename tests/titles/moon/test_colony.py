"""Adventure 3."""

import pytest

from games.titles.moon.rules.adventures import colony
from games.titles.moon.rules.adventures.colony import (
    ASTRONAUTS,
    PLANT_VALUE,
    QUARTERS,
    ROWS,
    SPACES,
    TUNNEL_NAMES,
    TUNNELS,
)
from games.titles.moon.rules.state import X
from tests.titles.moon.positions import P, Q, S, Table, card, marks


def base(seats=2, **options):
    return Table(3, seats, "A1 B1 C1", **options)


def dig(sheet, tunnels):
    for name in tunnels.split():
        TUNNELS.add(sheet, TUNNEL_NAMES.index(name))


def numbers_for(table, space):
    return [
        number
        for number in range(1, 16)
        if space in table.offer(f"{number} water").spaces_for(f"{number} water")
    ]


def test_the_grid_has_its_printed_counts():
    assert (len(SPACES), len(TUNNEL_NAMES), sum(map(colony.antennas_at, colony.ANTENNA_SITES))) == (
        32,
        60,
        16,
    )
    assert [len(quarter.spaces) for quarter in QUARTERS] == [8] * 4


def test_a_number_must_fit_its_row_and_its_column():
    table = base()
    table.put(P, a3=4, f3=11, c1=6, c6=9)
    assert (numbers_for(table, "c3"), numbers_for(table, "e3")) == ([7, 8], [5, 6, 7, 8, 9, 10])


def test_neither_a_printed_x_nor_a_border_splits_a_row():
    table = base()
    table.put(P, b4=8)
    assert numbers_for(table, "d4") == [*range(9, 16)]
    assert 8 in numbers_for(table, "d5")


def test_tunnels_grow_from_the_two_at_the_landing_site():
    table = base().offer("3 robot")
    assert colony.antenna_sites(table.play(P, "write 3 robot a2")) == ["a2"]
    assert {*table.moves()} == {"tunnel a2-a3", "tunnel a2-b2", "tunnel b1-b2", "tunnel b1-c1", "skip"}


def test_an_antenna_needs_its_building_filled_and_linked_in_either_order():
    table = base()
    for pair, moves, circled in (
        ("5 robot", ["write 5 robot b3", "tunnel b1-b2"], []),
        ("9 robot", ["write 9 robot e5", "tunnel b2-b3"], ["b3"]),
        ("8 planning", ["write 8 planning d5", "x b1"], ["b1", "b3"]),
    ):
        assert colony.antenna_sites(table.offer(pair).play(P, *moves)) == circled
        table.finish()


def test_the_observatory_gives_three_antennas_and_its_mission():
    table = base()
    dig(table.sheet(), "b1-c1 c1-d1 d1-e1 e1-f1 f1-f2 f2-f3 f3-f4 f4-f5")
    assert colony.antennas(table.offer("5 robot").play(P, "write 5 robot b4", "tunnel f5-f6")) == 3
    table.finish()
    assert table.moves() == ["confirm", "claim B1"]


def test_a_quarter_has_four_greenhouses_of_five_plants_which_energy_gives_a_value():
    table = base()
    for number, space, plants in ((2, "a4", 1), (4, "a5", 2), (5, "a6", 3), (6, "b4", 5), (7, "b5", 5)):
        assert (
            colony.plants(table.offer(f"{number} plant").play(P, f"write {number} plant {space}")) == plants
        )
        table.finish()
    assert table.sections()["Plants"] == 0
    PLANT_VALUE.mark(table.sheet())
    table.offer("9 energy").play(P, "write 9 energy e5", "energy plant")
    table.finish()
    assert table.sections()["Plants"] == 10


def test_all_who_fill_a_quarter_in_the_earliest_round_get_fifteen():
    table = base(3)
    for seat in (P, Q, S):
        table.put(seat, **{SPACES[space]: X for space in QUARTERS[2].spaces[1:]})
    table.offer("3 water", "8 planning").play(P, "write 3 water a2")
    table.play(Q, "write 8 planning e5", "x a2")
    table.finish()
    table.offer("3 water").play(S, "write 3 water a2")
    table.finish()
    assert [table.sections(seat)["Quarters"] for seat in (P, Q, S)] == [15, 15, 5]


def test_the_astronaut_majority():
    table = base(4)
    for seat, count in enumerate((4, 4, 2, 0)):
        ASTRONAUTS.mark(table.sheet(seat), count)
    assert table.standing().scores == [20, 20, 10, 0]


@pytest.mark.parametrize(("astronauts", "points"), [(3, 20), (2, 10)])
def test_astra_counts_its_astronaut_cards(astronauts, points):
    table = base(1, level=2)
    table.public.astra = [card("3 astronaut")] * 3 + [card("2 plant")] * 16
    ASTRONAUTS.mark(table.sheet(), astronauts)
    assert table.standing().scores == [points, 76]


def test_a_full_planning_track_still_gives_an_x_at_no_further_cost():
    table = base()
    colony.PLANNING.mark(table.sheet(), 9)
    sheet = table.offer("8 planning").play(P, "write 8 planning e5", "x a3")
    assert (sheet.spaces.count(X), table.adventure.gains(sheet)["Planning"]) == (1, -28)


def test_a_finished_sheet():
    table = base(3)
    sheet = table.sheet()
    lines = (
        "* 2 3 5 X 8",
        "1 4 6 7 8 X",
        "3 5 7 * 9 10",
        "4 6 * 9 11 12",
        "5 X 10 11 13 14",
        "7 9 11 13 15 *",
    )
    for row, line in zip(ROWS, lines, strict=True):
        for space, mark in zip(row, marks(line), strict=True):
            sheet.spaces[space] = mark
    sheet.tracks = {"greenhouses-bottom-left": 4, "greenhouses-top-right": 2, "plant": 3, "tank": 2}
    sheet.tracks |= {"antenna": 2, "astronaut": 3, "planning": 3}
    sheet.circled["tanks"] = colony.spaces_at("b3 c2 e5")
    sheet.rewards = {"top-left": "crossed", "top-right": "crossed"}
    sheet.missions, sheet.errors = {"A1": 6}, 1
    dig(sheet, "b1-b2 b2-b3 b3-b4 a4-b4 b4-c4 c4-c5 c4-d4")
    table.settle()
    ASTRONAUTS.mark(table.sheet(Q), 3)
    ASTRONAUTS.mark(table.sheet(S), 1)
    assert table.sections() == {
        "Missions": 6,
        "Plants": 21,
        "Water tanks": 12,
        "Antennas": 12,
        "Quarters": 40,
        "Most astronauts": 20,
        "Planning": -6,
        "System errors": -5,
    }
    assert (table.standing().scores[P], table.adventure.ends_game(sheet)) == (100, True)
    progress = {key: mission.progress(sheet) for key, mission in table.adventure.missions.items()}
    assert progress == {"A1": 6, "A2": 6, "B1": 0, "B2": 1, "C1": 7, "C2": 1}
