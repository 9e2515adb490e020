import re
from pathlib import Path
from random import Random

import pytest
from django.urls import reverse
from django.utils import translation

from games.core.board import Scene
from games.core.engine import Event, records
from games.titles.alien_frontiers.board import BOARD
from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules import components as box
from tests.playing import draw_board
from tests.titles.alien_frontiers.positions import A, B, C, Table

NAMES = ["Ada", "<b>Ben</b>", "Cleo", "Dev"]
RECORD = Path(__file__).parents[2] / "records" / "alien-frontiers-four-seats.json"


def draw(scene):
    return draw_board(BOARD, scene)


def text_of(html):
    """Tokens are read as a screen reader would."""
    return " ".join(re.sub(r"<[^>]*>", "", re.sub(r'<i class="af-(fuel|ore)"[^>]*>', r" \1 ", html)).split())


def paths(table, move):
    return {" ".join(path) for path in BOARD.taps(table.view, move).paths}


def test_every_tap_of_a_played_game_is_on_the_board_or_in_the_action_bar():
    record, rng = records.read(RECORD.read_bytes()), Random(1)
    match = records.begin(GAME, record)
    for _, events in records.steps(match, record):
        if not match.to_move or not (match.state.step or rng.random() < 0.2):
            continue
        [seat] = match.to_move
        view, moves = GAME.view(match.state, seat), match.legal_moves(seat)
        html = draw(Scene(view, seat, NAMES, moves, events))
        taps = {tap for move in moves for path in BOARD.taps(view, move).paths for tap in path}
        assert {tap for tap in taps if f'data-tap="{tap}"' not in html} <= BOARD.choices(view).keys()
        assert NAMES[1] not in html
    assert "af-own" not in draw(Scene(GAME.open_view(match.state), None, NAMES))


@pytest.mark.parametrize(
    ("circle", "fuel", "ore", "asked"),
    [
        (6, 1, 1, "All your ships are docked."),
        (7, 1, 1, "Your colony can launch, for 1 fuel and 1 ore."),
        (7, 1, 0, "Your colony needs 1 fuel and 1 ore to launch."),
        (7, 9, 0, "You keep only 8 resources when you end your turn."),
    ],
)
def test_a_colony_on_the_last_circle_is_not_overlooked(circle, fuel, ore, asked):
    table = Table(fuel=fuel, ore=ore)
    table.me.circle = circle
    assert BOARD.prompt(table.view) == asked


def test_either_ship_or_both_stand_for_a_pair():
    assert paths(Table([3, 3, 5]), "dock 3 3 orbital-market") == {
        f"{ships} orbital-market" for ships in ("ship-0", "ship-1", "ship-0 ship-1", "ship-1 ship-0")
    }


def test_the_last_ship_need_not_be_picked():
    assert paths(Table([5]), "dock 5 lunar-mine") == {"ship-0 lunar-mine", "lunar-mine"}


def test_ships_that_join_a_moved_one_are_tapped_only_where_there_is_a_choice():
    table = Table([2, 3, 4, 5], fuel=3, cards=[box.HELMET]).put(B, box.MINE, 3)
    start = "held:mind-control-helmet:0 ship-6"
    assert paths(table, "use mind-control-helmet lunar-mine:1 3 orbital-market") == {
        f"{start} orbital-market"
    }
    assert paths(table, "use mind-control-helmet lunar-mine:1 4 5 raiders-outpost") == {
        f"{start} raiders-outpost {ships}" for ships in ("ship-2 ship-3", "ship-3 ship-2")
    }


def test_a_colony_or_a_field_is_picked_only_where_there_is_a_choice():
    table = Table([1], cards=[box.TELEPORTER, box.BOOSTER]).settle(A, box.LEM).settle(B, box.LEM, box.POHL)
    table.field(box.POSITRON, box.LEM).field(box.ISOLATION, box.LEM).field(box.REPULSOR, box.ASIMOV)

    def after_the_card(move):
        [path] = BOARD.taps(table.view, f"discard {move}").paths
        return path[2:]

    assert after_the_card("orbital-teleporter lem-badlands 1") == (box.LEM, "owner:1")
    assert after_the_card("orbital-teleporter pohl-foothills 1") == (box.POHL,)
    assert after_the_card("booster-pod positron-field") == (box.LEM, "field:positron-field")
    assert after_the_card("booster-pod repulsor-field") == (box.ASIMOV,)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("discard orbital-teleporter lem-badlands 0", "move your colony on Lem Badlands"),
        ("discard polarity-device lem-badlands 2", "swap Cleo’s colony on Lem Badlands"),
        ("use plasma-cannon lunar-mine:1", "shoot Cleo’s 4 (dock 1)"),
        ("use orbital-teleporter solar-converter:1 lunar-mine", "move your 5 (dock 1)"),
        ("steal ore 3", "Steal 1 ore from Dev"),
    ],
)
def test_a_move_names_the_players(move, words):
    table = Table([1]).put(A, box.SOLAR, 5).put(C, box.MINE, 4)
    assert words in BOARD.label(table.view, move, NAMES)


@pytest.mark.parametrize(
    ("cards", "ore", "fuel", "decided"),
    [
        ([box.DECOY], 0, 0, "Level on points, Cleo wins with more tech cards: 1 to 0."),
        ([], 2, 0, "Level on points and tech cards, Cleo wins with more ore: 2 to 0."),
        ([], 0, 3, "Level on points, tech cards and ore, Cleo wins with more fuel: 3 to 0."),
        ([], 0, 0, "The winners are level on points, tech cards, ore and fuel."),
        ([box.CITY], 0, 0, ""),
    ],
)
def test_the_ending_names_the_tie_break_that_decided(cards, ore, fuel, decided):
    table = Table().settle(A, *[box.LEM] * 6).settle(C, *[box.POHL] * 5, box.HERBERT).settle(B, box.HERBERT)
    table.give(B, box.CACHE, box.CANNON, ore=8).give(C, *cards, ore=ore, fuel=fuel).state.over = True
    assert BOARD.ending(table.view, NAMES) == f"Ada landed their last colony. {decided}".strip()


def test_the_log_tells_a_turn():
    table, lines = Table([1, 2, 2, 6], fuel=1, cards=[box.BOOSTER]).give(C, ore=1), []
    for move in ("use booster-pod 2", "dock 1 2 3 raiders-outpost", "steal ore 2", "dock 6 solar-converter"):
        lines += [BOARD.describe(event, NAMES) for event in table.play(move).events]
    assert lines == [
        "Ada uses the Booster Pod for 1 fuel, turning 2 into 3.",
        "Ada docks 1, 2 and 3 at the Raiders’ Outpost.",
        "Ada steals 1 ore from Cleo.",
        "Ada docks 6 at the Solar Converter and gains 3 fuel.",
    ]


@pytest.mark.parametrize(
    ("kind", "facts", "line"),
    [
        (
            "dock",
            {"facility": box.SOLAR, "values": [6], "fuel": 3, "ore": 0},
            "Ada dockt mit 6 am Solar Converter an und erhält 3 Treibstoff.",
        ),
        (
            "dock",
            {"facility": box.SHIPYARD, "values": [2, 2], "fuel": -1, "ore": -1},
            "Ada dockt mit 2 und 2 an der Shipyard an und baut für 1 Treibstoff und 1 Erz ein Schiff.",
        ),
        ("use", {"card": box.WARPER, "fuel": 0}, "Ada nutzt Temporal Warper."),
        (
            "end",
            {"leftovers": 2, "fuel": 0, "ore": 1},
            "Ada lässt 2 Schiffe in der Maintenance Bay, gibt 1 Erz ab und beendet den Zug.",
        ),
    ],
)
def test_the_german_log_has_the_right_case_and_order(kind, facts, line):
    with translation.override("de"):
        assert BOARD.describe(Event(kind, A, facts), NAMES) == line


def test_the_score_sheet_adds_up_to_the_score():
    table = Table(cards=[box.CITY]).settle(A, box.LEM, box.LEM, box.POHL).settle(B, box.POHL)
    rows = BOARD.score_sheet(table.field(box.POSITRON, box.LEM).view)
    assert [row.values[A] for row in rows] == [3, 1, 1, 1, "(1)", "(0)", "(0)"]  # Two players are level at 0.
    assert table.scores[A] == 6


def test_prices_on_the_board_are_the_viewers_own():
    table = Table([1, 2, 4]).settle(B, box.BRADBURY)
    for seat, ore in ((A, 3), (B, 2)):
        assert f"{ore} ore → colony" in text_of(draw(Scene(GAME.view(table.state, seat), seat, NAMES)))


def test_the_rules_page_spaces_its_sentences_and_gives_the_cannon_no_floor(client, db):
    text = text_of(client.get(reverse("pages:rules", args=[GAME.slug])).text)
    assert "swap two colonies. The colonies must" in text
    assert "Shooting works whatever the size of a fleet" in text
