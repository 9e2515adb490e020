"""Adventure 6."""

import pytest

from games.titles.moon.board import BOARD
from games.titles.moon.rules import GAME
from games.titles.moon.rules.adventures.virus import Virus
from games.titles.moon.rules.adventures.virus.sheet import (
    ACTIVE,
    CLOSED,
    HOMES,
    INFECTED,
    PLANNING,
    PLANTS,
    QUARTER_NAMES,
    QUARTERS,
    SPACES,
    SPENT,
    TANKS,
    WALKWAY_NAMES,
    WATER,
    exits,
    quarantined,
    strikes,
)
from games.titles.moon.rules.components import CARDS, LEVELS
from tests.playing import draw_board
from tests.titles.moon.positions import P, Q, S, Table, marks
from tests.titles.moon.test_board import NAMES, scene

QUARTER = dict(zip(QUARTER_NAMES, QUARTERS, strict=True))


def base(*greys, missions="A1 B1 C1", **options):
    """A table after its setup, at which each seat has infected one of these spaces."""
    table = Table(6, len(greys), missions, **options)
    for seat, space in enumerate(greys):
        table.play(seat, f"grey {space}", "confirm")
    table.events.clear()
    return table


def fill(table, seat, quarter, text):
    """From this quarter on. `#` is an infected space."""
    start, found = QUARTER[quarter].spaces.start, marks(text.replace("#", "-1"))
    table.sheet(seat).spaces[start : start + len(found)] = [
        INFECTED if each == -1 else each for each in found
    ]
    table.settle(seat)


def close(sheet, walkways):
    for name in walkways.split():
        CLOSED.add(sheet, WALKWAY_NAMES.index(name))


def losses(sheet, propagations=1):
    return [QUARTER_NAMES[quarter] for quarter, _ in strikes(sheet, ACTIVE.on(sheet), propagations)]


def infected(sheet):
    return [name[:2] for name, mark in zip(SPACES, sheet.spaces, strict=True) if mark == INFECTED]


def suffer(table):
    """Everyone who is asked gives up the first spaces on offer."""
    for seat in table.state.waiting():
        while table.draft(seat).verb == "infect":
            table.play(seat, table.moves(seat)[0])
        table.play(seat, "confirm")


def propagations(table):
    """By seat, since the last call."""
    events, table.events = [event for event in table.events if event.kind == "propagations"], []
    return [sum(each.facts["count"] for each in events if each.seat == seat) for seat in table.public.seats]


def test_the_sheet_holds_its_printed_totals():
    tanks = [quarter for quarter in QUARTERS if quarter.tank is not None]
    assert (len(SPACES), len(WALKWAY_NAMES), len(tanks)) == (55, 22, WATER.track.size)
    assert sum(quarter.plants.size for quarter in QUARTERS) == 16
    assert [len(walkways) for walkways in exits(())] == [3, 4, 4, 3, 5, 6, 5, 3, 4, 4, 3]


def test_each_player_starts_a_grey_virus_before_any_card_is_turned():
    table = Table(6)
    assert (len(table.moves()), table.public.used) == (20, [[], [], []])
    table.play(P, "grey 2b.1", "confirm")
    table.play(Q, "grey 5b.5", "confirm")
    assert [losses(sheet) for sheet in table.public.sheets] == [["2b"], ["5b"]]
    assert list(table.standing().scores) == [-1, -1]
    assert (table.public.round, table.public.phase, GAME.turn(table.state, P)) == (1, "write", 2)


@pytest.mark.parametrize(
    ("number", "spaces"), [(5, "1a.4 1a.5 1b.1"), (8, "1a.4 1a.5 1b.1"), (10, "1b.3 1b.4 1b.5"), (3, "")]
)
def test_a_floor_rises_past_infections_and_closed_walkways(number, spaces):
    table = base("1a.3", "1a.3")
    fill(table, P, "1a", "2 4 # . . / . 9 . . .")
    close(table.sheet(), "1a-1b")
    fitting = table.offer(f"{number} robot").spaces_for(f"{number} robot")
    assert [space for space in fitting if space[0] == "1"] == spaces.split()


def test_a_quarter_is_evacuated_after_the_action_and_its_bonus():
    table = base("1a.3", "1a.3")
    fill(table, P, "1a", "1 3 # 6 .")
    QUARTER["1a"].energy.mark(table.sheet())
    table.offer("7 energy").play(P, "write 7 energy 1a.5")
    assert table.draft().notes[-1] == {"kind": "evacuate", "quarter": "1a", "count": 12}
    fill(table, Q, "1a", "1 3 # 6 7")
    fill(table, Q, "2a", "2 4 . 7 X")
    WATER.track.mark(table.sheet(Q))
    table.offer("6 water").play(Q, "write 6 water 2a.3")
    assert table.moves(Q) == [f"energy {name}" for name in QUARTER_NAMES[1:]]
    assert table.adventure.gains(table.play(Q, "energy 2a"))["Water tanks"] == 10
    assert table.draft(Q).notes[-1] == {"kind": "evacuate", "quarter": "2a", "count": 10}


def test_a_plant_threshold_must_close_a_walkway_and_a_robot_may():
    table = base("1a.3", "1a.3")
    PLANTS.track.mark(table.sheet())
    table.offer("8 plant", "8 robot").play(P, "write 8 plant 3b.3")
    table.play(Q, "write 8 robot 3b.3")
    assert table.moves(P) == [f"close {name}" for name in WALKWAY_NAMES]
    assert table.moves(Q) == [*table.moves(P), "skip"]


def test_a_virus_released_by_several_strikes_everyone_once_and_is_never_released_again():
    table = base("1a.1", "1a.1", "5b.1")
    for sheet in table.public.sheets:
        PLANTS.track.mark(sheet, 4)
    table.offer("8 plant")
    for seat in (P, Q):
        table.play(seat, "write 8 plant 3b.3")
        assert table.moves(seat) == ["plant", "skip"]
        table.play(seat, "plant")
    table.finish()
    suffer(table)
    assert propagations(table) == [1, 1, 1]
    assert [infected(table.sheet(seat)) for seat in (P, S)] == [["1a", "1a", "2a"], ["2a", "5b", "5b"]]
    assert PLANTS.track.count(table.offer("8 plant").play(S, "write 8 plant 3b.3")) == 5
    table.finish()
    assert (propagations(table), table.public.round) == ([0, 0, 0], 3)


def test_a_virus_leaves_only_a_full_home_and_only_by_open_walkways():
    table = base("1a.1", "1a.1")
    fill(table, P, "1a", "# 1 2 3 4")
    fill(table, P, "4a", "1 2 3 4 5")
    close(table.sheet(), "1a-3a")
    assert losses(table.sheet()) == ["1b"]
    close(table.sheet(), "1a-1b")
    assert losses(table.sheet()) == []
    fill(table, Q, "1a", "# 1 2 . .")
    close(table.sheet(Q), "1a-1b 1a-3a 1a-4a")
    assert losses(table.sheet(Q)) == ["1a"]


def test_each_virus_sees_the_sheet_as_the_last_one_left_it():
    table = base("1a.1", "1a.1")
    fill(table, P, "1a", "# 1 2 3 4 / 5 6 7 8 .")
    ACTIVE.add(table.sheet(), HOMES["red"])
    assert losses(table.sheet()) == ["1b", "3a", "4a", "2a", "3a", "3b"]
    html = draw_board(BOARD, scene(table.offer("8 robot")))
    assert "Spaces lost in the next propagation: 6" in html
    assert (html.count('class="taken"'), html.count("moon-germ red active")) == (6, 1)


def test_an_alarm_spares_those_who_sounded_it_and_a_later_error_strikes_too():
    table = base(*["1a.1"] * 4)
    for seat in (P, Q, S):
        PLANTS.track.mark(table.sheet(seat), 7)
    WATER.track.mark(table.sheet(S), 4)
    table.sheet(3).errors = 1
    for quarter in ("1a", "2a", "3a", "4a", "5a"):
        fill(table, 3, quarter, "# 15" if quarter == "1a" else "15")
    table.offer("8 plant", "8 water")
    for seat, move in enumerate(["write 8 plant 3b.3"] * 2 + ["write 8 water 4b.3", "error"]):
        table.play(seat, move, "confirm")
    suffer(table)
    assert propagations(table) == [1, 1, 1, 3]
    table.offer("8 plant").play(S, "write 8 plant 3b.3")
    table.finish()
    assert propagations(table) == [0, 0, 0, 0]


def test_a_claim_brings_a_propagation_and_another_claim_in_the_same_round():
    table = base("5b.1", "5b.1", "5b.1")
    fill(table, P, "1a", "1 2 3 4 5 / 6 7 8 9 10")
    fill(table, Q, "4a", "1 2 3 4 5")
    fill(table, Q, "1b", "6 7 8 9 .")
    table.offer("8 robot").finish()
    assert "Claiming A releases the red virus" in BOARD.prompt(GAME.view(table.state, P))
    table.play(P, "claim A1", "confirm")
    assert table.moves(Q) == [f"infect 5b.{place}" for place in range(2, 6)]
    suffer(table)
    assert (propagations(table), table.state.waiting(), table.public.round) == ([1, 1, 1], (Q,), 1)
    table.play(Q, "claim A1", "confirm")
    assert (propagations(table), table.public.round) == ([0, 0, 0], 2)
    fill(table, S, "4a", "1 2 3 4 5 / 6 7 8 9 10")
    table.offer("8 robot").finish()
    table.play(S, "claim A1", "confirm")
    assert [sheet.missions["A1"] for sheet in table.public.sheets] == [8, 8, 3]


@pytest.mark.parametrize(("red_is_active", "claimed"), [(True, {"A1": 8}), (False, {})])
def test_the_last_round_claims_for_me_only_what_releases_nothing(red_is_active, claimed):
    table = base("5b.1", "5b.1")
    fill(table, P, "1a", "1 2 3 4 5 / 6 7 8 9 10")
    table.sheet(Q).errors = 3
    for sheet in table.public.sheets * red_is_active:
        ACTIVE.add(sheet, HOMES["red"])
    table.offer("8 robot").finish()
    if not red_is_active:
        assert BOARD.prompt(GAME.view(table.state, P)).startswith("Last round: claiming A releases")
        table.play(P, "confirm")
    assert (table.standing().over, table.sheet().missions) == (True, claimed)


def test_a_closed_walkway_counts_for_the_quarantine_of_both_its_ends():
    sheet, mission = base("1a.1").sheet(), Virus.missions["B1"]
    close(sheet, "1a-1b 1a-4a 1b-3a 3a-3b 3a-4a 3a-4b 4a-4b")
    assert [QUARTER_NAMES[quarter] for quarter in quarantined(sheet)] == ["4a"]
    close(sheet, "1a-3a")
    assert [QUARTER_NAMES[quarter] for quarter in quarantined(sheet)] == ["1a", "3a", "4a"]
    assert mission.is_met(sheet)


def test_the_floor_missions_need_every_quarter_of_their_floors():
    table = base("5b.1")
    sheet, missions = table.sheet(), Virus.missions
    for quarter in QUARTERS[:6]:  # Two floors, and most of the third.
        quarter.energy.mark(sheet, 2)
        quarter.plants.mark(sheet, 2)
    for quarter in QUARTERS[:3]:
        TANKS.add(sheet, quarter.tank)
    fill(table, P, "2a", "1 2 3 4 5 / # # X 6 7 / 1 2 3 4 5")
    close(sheet, "1b-2a 2a-2b 2a-3b 2a-3c")
    assert [missions[key].progress(sheet) for key in ("A2", "B2", "C1", "C2")] == [1, 1, 2, 1]


def test_a_wild_may_avoid_an_error_but_need_not():
    table = base("1a.1")
    for quarter in ("1a", "2a", "3a", "4a", "5a"):
        fill(table, P, quarter, "# 15" if quarter == "1a" else "15")
    PLANNING.mark(table.sheet(), 2)
    assert table.offer("14 robot", "5 plant", "8 water").moves() == ["error", "wild astronaut"]
    table.play(P, "wild astronaut")
    assert 16 in table.play(P, table.moves()[0]).spaces


def play_solo_round(table, *next_cards):
    table.offer("8 robot", "7 robot", "6 robot").draft().gift = 0
    table.draw_next(*next_cards)
    table.finish()


def test_effect_cards_activate_viruses_and_spend_alarms_without_a_solo_bonus():
    table = base("5b.1", level=3)
    PLANTS.track.mark(table.sheet(), 4)
    table.offer("8 plant", "7 plant", "6 robot").play(P, "write 8 plant 3b.3 leaving 3", "plant")
    assert table.moves() == ["give 3", "withhold 3"]
    table.draw_next("A", "B", "C")
    table.play(P, "give 3", "confirm")
    suffer(table)
    assert (table.public.phase, HOMES["blue"] in ACTIVE.on(table.draft().sheet)) == ("effect", True)
    suffer(table)
    assert table.moves() == ["effect plants-8", "effect plants-11", "effect tanks-5", "effect tanks-7"]
    for alarm in ("plants-11", "tanks-7"):
        table.play(P, f"effect {alarm}")
        suffer(table)
    assert infected(table.sheet()) == ["2a"] * 4 + ["4b"] * 3 + ["5b"] * 5
    assert (SPENT.on(table.sheet()), table.solo_bonuses()) == ((1, 3), 1)

    fill(table, P, "1a", "1 2 3 4 5")
    play_solo_round(table)
    table.play(P, "claim A1", "confirm")
    suffer(table)
    assert (table.sheet().missions, table.solo_bonuses()) == ({"A1": 8}, 2)

    table.public.reshuffled, before = True, infected(table.sheet())
    play_solo_round(table, "A", "B")
    assert (table.public.lowered, infected(table.sheet())) == (["A1", "B1"], before)
    suffer(table)
    assert HOMES["purple"] in ACTIVE.on(table.sheet())
    assert len(infected(table.sheet())) > len(before)
    close(table.sheet(), " ".join(WALKWAY_NAMES))
    play_solo_round(table)
    table.play(P, "claim B1", "confirm")
    assert (table.sheet().missions["B1"], table.solo_bonuses(), table.public.phase) == (4, 2, "write")


def test_an_effect_card_with_nothing_left_to_take_still_brings_a_propagation():
    table = base("5b.1")
    table.sheet().circled.update(active=(HOMES["green"], HOMES["blue"], 10), spent=(0, 1, 2, 3))
    play_solo_round(table, "C")
    suffer(table)
    assert (infected(table.sheet()), table.public.phase) == (["2a", "4b", "5b", "5b"], "write")


def test_astra_scores_five_and_four_for_each_level():
    robots = [number for number, card in enumerate(CARDS) if card.action == "robot"]
    assert (LEVELS[3].worth(robots), Virus().astra_score(3, robots)) == (70, 87)


def test_a_sheet_that_an_effect_card_fills_still_plays_its_round():
    table = base("5b.1")
    table.sheet().spaces[:] = [None if name == "5b.2" else INFECTED for name in SPACES]

    table.sheet().missions["A1"] = 8
    play_solo_round(table, "C")
    table.play(P, "effect green", "confirm")
    assert table.moves() == ["error"]
    table.play(P, "error", "give 1", "confirm")
    assert table.standing().over


def test_a_finished_sheet_scores_by_section():
    table = base("2b.1", "1a.1")
    fill(table, P, "1a", "1 2 4 5 6 / 7 9 # 11 14 / # # 5 # . / # # # # 13")
    fill(table, P, "3a", ". 2 3 . . / 6 7 X 8 . / . 10 11 . . / 3 4 5 6 8 / # 9 10 # . / 12 13")
    sheet = table.sheet()
    for quarter, energy in zip(QUARTERS, (3, 2, 1, 1, 1, 3, 1, 2, 1, 1, 1), strict=True):
        quarter.energy.mark(sheet, energy - 1)
    PLANTS.track.mark(sheet, 7)
    WATER.track.mark(sheet, 4)
    sheet.missions["A1"], sheet.errors = 8, 1
    assert [*table.sections().values()] == [8, 20, 20, 34 + 21, -10, -5]
    assert table.standing().scores[P] == 88


def test_a_refusal_and_the_log_name_the_quarters_and_spaces():
    table = Table(6, 2, "A1 B1 C1")
    assert "1a, 2b, 4a or 5b" in GAME.why_not(GAME.view(table.state, P), "grey 3b.1")
    table = base("1a.1", "1a.1")
    WATER.track.mark(table.sheet(), 2)
    table.offer("8 water").play(P, "write 8 water 4b.3", "tank")
    table.finish()
    view = GAME.view(table.state, P)
    assert BOARD.prompt(view) == "The viruses spread. Choose 2 spaces to lose."
    reason = "Quarter 3b has no space to lose now."
    assert (BOARD.explain(view, ["space-3b.1"]), GAME.why_not(view, "infect 3b.1")) == (reason, reason)
    suffer(table)
    assert [BOARD.describe(event, ["Ann", *NAMES[1:]]) for event in table.events][:5] == [
        "Round 1: Ann writes 8 (water) in space 4b.3, circles tank 3 and releases the blue virus.",
        "Now active for everyone: the blue virus.",
        "Ann suffers 1 propagation.",
        "Bo suffers 1 propagation.",
        "Round 1: Ann loses spaces 1a.2 and 4b.1.",
    ]
