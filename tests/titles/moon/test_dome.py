"""Adventure 5."""

import pytest

from games.titles.moon.board import BOARD
from games.titles.moon.rules import GAME, scoring
from games.titles.moon.rules.adventures import dome
from games.titles.moon.rules.adventures.dome import (
    ASTRONAUTS,
    BUILT,
    CREW_VALUE,
    DOME_VALUE,
    MISSION_VALUE,
    SPLIT,
    TOWER,
    TOWER_VALUE,
)
from games.titles.moon.rules.state import X
from tests.playing import draw_board
from tests.titles.moon.positions import P, Q, S, Table, card, marks
from tests.titles.moon.test_board import NAMES, scene

OTHER_STARTS = {6, 7, 22, 23, 34, 35}  # All but the second skyscraper's.


def base(seats=2, missions="A1 B1 C2", **options):
    return Table(5, seats, missions, **options)


def spaces_for(table, pair):
    return {*map(int, table.offer(pair).spaces_for(pair))}


def fill(table, seat, first, text):
    """Write these marks upwards from this space."""
    written = marks(text)
    table.sheet(seat).spaces[first - 1 : first - 1 + len(written)] = written


def with_dome(text):
    """By section: 1 is whole, 2 split, h split with one piece built, and - built."""
    table = base()
    for section, look in enumerate(text.split()):
        if look in "2h":
            SPLIT.add(table.sheet(), section)
        for half in {"-": (0, 1), "h": (section >= 4,)}.get(look, ()):
            BUILT.add(table.sheet(), 2 * section + half)
    return table


def dome_of(sheet):
    left = [*map(dome.section_of, dome.unbuilt(sheet))]
    return " ".join(("-h2" if at in SPLIT.on(sheet) else "-1")[left.count(at)] for at in range(8))


def write(table, pair, space, *then):
    """Play a whole round."""
    table.offer(pair).play(P, f"write {pair} {space}", *then)
    table.finish()


def test_the_sheet_has_its_printed_levels_and_ends():
    on_level = {
        level: [space + 1 for space, at in enumerate(dome.LEVEL_OF) if at == level] for level in range(-6, 7)
    }
    assert [on_level[level] for level in (6, 3, 0, -4, -6)] == [
        [29],
        [17, 26, 38],
        [7, 14, 23, 35],
        [3, 10, 31],
        [1],
    ]
    assert {space + 1: (end.first, end.later) for space, end in dome.ENDS.items()} == {
        1: (20, 10),
        9: (6, 3),
        10: (10, 5),
        19: (20, 10),
        20: (6, 3),
        29: (25, 12),
        30: (15, 7),
        38: (10, 5),
    }
    assert scoring.totals(base().public) == [-48, -48]


def test_a_number_goes_by_the_ground_or_next_to_a_filled_space():
    table = base()
    assert spaces_for(table, "1 robot") == spaces_for(table, "15 robot") == OTHER_STARTS | {13, 14}
    table.put(P, s14=8)
    assert [spaces_for(table, f"{number} water") - OTHER_STARTS for number in (9, 7, 8)] == [
        {15},
        {13},
        set(),
    ]
    assert spaces_for(table, "8 water") == OTHER_STARTS


def test_an_x_must_be_within_reach_and_splits_a_section():
    table = base()
    table.put(P, s13=7, s14=8)
    table.offer("9 planning").play(P, "write 9 planning 15")
    assert {*table.moves()} == {"skip", *(f"x {space}" for space in OTHER_STARTS | {12, 16})}
    table.play(P, "x 16")
    assert table.moves() == [f"split {section}" for section in range(1, 9)]
    table.play(P, "split 3")
    table.finish()
    assert (table.adventure.windows(table.sheet())[16].start, table.sections()["Unbuilt dome"]) == (10, -54)


def test_without_an_x_nothing_is_split():
    table = base()
    write(table, "8 planning", 14, "skip")
    assert dome_of(table.sheet()) == "1 1 1 1 1 1 1 1"


def test_only_spaces_within_reach_avert_an_error():
    table = base()
    table.put(P, s6=3, s7=13, s13=4, s14=12, s22=2, s23=14, s34=5, s35=11)
    assert table.offer("5 robot", "8 water", "11 plant").moves() == ["error"]
    assert table.offer("5 robot", "6 astronaut", "11 plant").moves() == ["write 6 astronaut 33"]
    sheet = table.play(P, "write 6 astronaut 33")
    assert (sheet.spaces[32], ASTRONAUTS.count(sheet), table.moves()) == (4, 1, ["confirm"])


@pytest.mark.parametrize(
    ("before", "number", "then", "after"),
    [
        ("1 1 1 1 1 1 1 1", 7, [], "- 1 1 1 1 1 1 1"),
        ("1 1 1 1 1 1 1 1", 8, [], "1 1 1 1 1 1 1 -"),
        ("- 1 1 1 1 1 1 1", 8, ["build 2"], "- - 1 1 1 1 1 1"),
        ("- 1 1 1 1 1 1 1", 8, ["build 8"], "- 1 1 1 1 1 1 -"),
        ("- 1 1 1 1 1 1 1", 7, [], "- 1 1 1 1 1 1 1"),
        ("- 2 1 1 1 1 1 1", 6, ["build 2"], "- h 1 1 1 1 1 1"),
        ("- 2 1 1 1 1 1 1", 6, ["build 8"], "- 2 1 1 1 1 1 -"),
        ("- h 1 1 1 1 1 1", 7, [], "- h 1 1 1 1 1 1"),
        ("- - - - 2 - - -", 7, [], "- - - - h - - -"),
    ],
)
def test_a_robot_builds_an_outermost_piece_of_its_numbers_parity(before, number, then, after):
    table = with_dome(before).offer(f"{number} robot")
    sheet = table.play(P, f"write {number} robot 14", *then)
    assert (dome_of(sheet), table.moves()) == (after, ["confirm"])


def test_a_section_is_split_only_once_and_never_when_built():
    table = with_dome("- 1 1 1 1 1 1 1")
    write(table, "8 planning", 14, "x 13", "split 2")
    assert len(dome.unbuilt(table.sheet())) == 8
    write(table, "6 robot", 6, "build 2")
    assert len(dome.unbuilt(table.sheet())) == 7
    table.offer("8 planning").play(P, "write 8 planning 23", "x 22")
    assert table.moves() == [f"split {section}" for section in range(3, 9)]


def test_a_finished_dome_meets_its_mission_and_makes_every_x_free():
    table = with_dome("- - - h 2 - - -")
    write(table, "8 planning", 14, "x 13")
    assert dome_of(table.sheet()) == "- - - h 2 - - -"
    for number, space in ((9, 7), (5, 6), (8, 23)):
        assert not table.adventure.missions["C1"].is_met(table.sheet())
        write(table, f"{number} robot", space)
    assert table.adventure.missions["C1"].is_met(table.sheet())
    write(table, "8 robot", 35)
    write(table, "10 planning", 15, "x 16")
    assert (dome_of(table.sheet()), table.sections()["Unbuilt dome"]) == ("- - - - - - - -", 0)


def test_a_tower_level_scores_by_its_count_of_symbols():
    table, worths = base(), []
    for pair, space in (("8 plant", 7), ("8 plant", 23), ("8 water", 35), ("8 plant", 14)):
        write(table, pair, space)
        worths.append(table.sections()["Research tower"])
    assert worths == [2, 5, 9, 9]
    write(table, "9 energy", 8, "energy tower")
    write(table, "9 energy", 24, "energy tower")
    table.put(P, s15=X, s16=X, s17=X, s34=X, s33=X, s32=X, s31=X)
    write(table, "9 plant", 18)
    write(table, "3 water", 30)
    assert table.sections()["Research tower"] == 12


def test_energy_goes_to_a_track_that_is_not_full():
    table = base()
    MISSION_VALUE.track.mark(table.sheet(), 4)
    table.offer("7 energy").play(P, "write 7 energy 14")
    assert table.moves() == ["energy tower", "energy crew", "energy dome", "skip"]
    for upgrade in dome.UPGRADES:
        upgrade.track.mark(table.sheet(), 4)
    table.offer("7 energy").play(P, "write 7 energy 14")
    assert table.moves() == ["confirm"]


def test_all_who_fill_an_end_in_the_earliest_round_get_its_high_bonus():
    table = base(3)
    for seat in (P, Q, S):
        fill(table, seat, 23, "1 2 3 4 5 6")
    table.offer("8 water", "8 planning").play(P, "write 8 water 29")
    table.play(Q, "write 8 planning 14", "x 29", "split 1")
    table.finish()
    table.offer("8 water").play(S, "write 8 water 29")
    table.finish()
    assert [table.sections(seat)["Skyscrapers"] for seat in (P, Q, S)] == [25, 25, 12]
    assert all(table.adventure.reward("T3-bottom").is_open(table.sheet(seat)) for seat in (P, Q, S))


def test_a_mission_is_worth_what_its_track_shows_at_the_end():
    table = base(3, "A2 B1 C1")
    for seats in ((P, Q), (S,)):
        for seat in seats:
            table.put(seat, s7=1, s8=2, s9=3, s35=1, s36=2, s37=3, s38=4)
        table.offer("8 water").finish()
        for seat in seats:
            table.play(seat, "claim A2", "confirm")
    MISSION_VALUE.track.mark(table.sheet(Q), 3)
    MISSION_VALUE.track.mark(table.sheet(S), 4)
    assert [table.sections(seat)["Missions"] for seat in (P, Q, S)] == [8, 15, 10]


def test_a_claim_is_offered_and_told_at_its_upgraded_worth():
    table = base(missions="A1 B1 C2")
    table.put(P, s6=X, s7=X, s13=X, s14=X)
    MISSION_VALUE.track.mark(table.sheet(), 3)
    table.offer("8 water").finish()
    html = draw_board(BOARD, scene(table))
    assert "Claim mission C for 15 points" in html
    assert "The first to claim it get 15. Later it pays 9." in html
    assert BOARD.label(scene(table).view, "claim C2", NAMES) == "Claim mission C for 15 points"
    table.play(P, "claim C2", "confirm")
    assert "Round 1: <Ann> claims mission C (Write 4 X) for 15 points." in [
        BOARD.describe(event, NAMES) for event in table.events
    ]


@pytest.mark.parametrize(("first", "points"), [(3, [-10, 30, 7, 2, 0]), (2, [0, 30, 7, 2, 0])])
def test_each_player_scores_astronauts_by_their_own_crew_track(first, points):
    table = base(5)
    for seat, (astronauts, crew) in enumerate(zip((first, 3, 2, 1, 0), (0, 4, 3, 1, 4), strict=True)):
        ASTRONAUTS.mark(table.sheet(seat), astronauts)
        CREW_VALUE.track.mark(table.sheet(seat), crew)
    assert [table.sections(seat)["Most astronauts"] for seat in range(5)] == points


@pytest.mark.parametrize(
    ("before", "moves", "after"),
    [
        (0, ["shift 8", "skip"], 0),
        (0, ["shift 8", "mark astronaut"], 1),
        (0, ["shift 9"], 1),
        (8, ["shift 8"], 8),
        (8, ["shift 10"], 8),
    ],
)
def test_only_an_unchanged_number_can_do_without_its_astronaut(before, moves, after):
    table = base()
    ASTRONAUTS.mark(table.sheet(), before)
    sheet = table.offer("8 astronaut").play(P, "write 8 astronaut 14", *moves)
    assert (ASTRONAUTS.count(sheet), table.moves()) == (after, ["confirm"])


def draw_effect_card(table, letter):
    table.draw_next(letter, "7 water", "8 water", "9 water")
    table.draft().gift = 0
    table.finish()


def test_solo_any_effect_card_crosses_out_a_high_bonus_and_only_those_give_solo_bonuses():
    table = base(1)
    draw_effect_card(table, "C")
    table.play(P, "cross T3-top", "confirm")
    fill(table, P, 21, "2 3 / 4 5 6 7 8 9")
    table.offer("10 water", "3 water", "1 robot").play(P, "write 10 water 29 leaving 3")
    assert table.solo_bonuses() == 0
    table.finish()
    table.offer("1 robot", "3 water", "10 water").play(P, "write 1 water 20 leaving 3", "give 3")
    assert table.solo_bonuses() == 1
    table.finish()
    assert table.sections()["Skyscrapers"] == 12 + 6


def test_solo_an_effect_card_of_the_second_pass_also_lowers_its_mission():
    table = base(1)
    table.public.reshuffled = True
    draw_effect_card(table, "A")
    table.play(P, "cross T3-top", "confirm")
    fill(table, P, 2, "4 5 6 7 8 / 9 10 11")
    table.offer("1 robot", "3 water", "10 water").play(P, "write 1 water 1 leaving 3", "give 3", "confirm")
    table.play(P, "claim A1", "confirm")
    assert table.sections()["Missions"] == 4


@pytest.mark.parametrize(("astronauts", "points"), [(3, 10), (2, 4), (0, 0)])
def test_solo_astra_counts_its_astronaut_cards_and_scores_nothing_for_them(astronauts, points):
    table = base(1, level=5)
    table.public.astra = [card("8 astronaut")] * 3 + [card("8 robot")] * 15 + [card("8 planning")]
    CREW_VALUE.track.mark(table.sheet(), 2)
    ASTRONAUTS.mark(table.sheet(), astronauts)
    assert (table.sections()["Most astronauts"], table.standing().scores[1]) == (points, 95)


def test_a_finished_sheet_scores_70():
    table = with_dome("- - - 2 h - - -")
    sheet = table.sheet()
    fill(table, P, 1, ". . . 2 4 6 / 7 10 13   1 3 5 6 / 8 9 X 11 12 14   2 X 5 / 7 8 10 . . . .")
    fill(table, P, 30, ". . . 4 7 / 9 11 12 15")
    sheet.rewards.update({"T1-top": "crossed", "T4-top": "crossed"})
    table.settle()
    for upgrade, count in ((MISSION_VALUE, 2), (TOWER_VALUE, 3), (CREW_VALUE, 1), (DOME_VALUE, 1)):
        upgrade.track.mark(sheet, count)
    for level, plants, water in ((0, 2, 1), (1, 2, 0), (-1, 1, 1), (-2, 0, 1)):
        TOWER[level].plants.mark(sheet, plants)
        TOWER[level].water.mark(sheet, water)
    sheet.missions.update(A1=dome.FIRST, B1=dome.LATER)
    ASTRONAUTS.mark(sheet, 2)
    ASTRONAUTS.mark(table.sheet(Q), 4)
    sheet.errors = 3
    table.offer("8 water").finish()
    assert [*table.sections().values()] == [20, 34, 44, -15, -15, 2]
    assert (table.standing().scores[P], table.standing().over) == (70, True)
    met = [key for key, mission in table.adventure.missions.items() if mission.is_met(table.sheet())]
    assert met == ["A1", "A2", "B1"]


BELOW_FIRST = "Skyscrapers grow from the ground. Fill the space below this one first."


@pytest.mark.parametrize(
    ("moves", "taps", "reason"),
    [
        ([], ["pair-0", "space-15"], BELOW_FIRST),
        ([], ["space-12"], "Skyscrapers grow from the ground. Fill the space above this one first."),
        (["write 8 planning 14"], ["space-16"], BELOW_FIRST),
        (["write 8 planning 14", "x 15"], ["section-1"], "That section is built already."),
        (["write 8 planning 14", "x 15"], ["section-2"], "That section is split already."),
        (["write 8 robot 14"], ["section-1"], "That section is built already."),
        (
            ["write 8 robot 14"],
            ["section-4"],
            "The dome grows from both sides. Only its leftmost or rightmost unbuilt piece can be built.",
        ),
    ],
)
def test_a_tap_that_leads_nowhere_says_why(moves, taps, reason):
    table = with_dome("- 2 1 1 1 1 1 1").offer("8 robot", "8 planning")
    table.play(P, *moves)
    assert BOARD.explain(GAME.view(table.state, P), taps) == reason


def test_a_space_out_of_reach_is_drawn_and_refused_as_such():
    table = base().offer("8 robot")
    assert 'aria-label="Space 15: out of reach"' in draw_board(BOARD, scene(table))
    assert GAME.why_not(GAME.view(table.state, P), "write 8 robot 15") == BELOW_FIRST
