from pathlib import Path
from random import Random

import pytest
from django.template.loader import render_to_string

from games.core.board import Scene
from games.core.engine import records
from games.titles.alien_frontiers.board import BOARD
from games.titles.alien_frontiers.rules import GAME
from games.titles.alien_frontiers.rules import components as box
from tests.titles.alien_frontiers.positions import A, B, C, Table

NAMES = ["Ada", "<b>Ben</b>", "Cleo", "Dev"]
RECORD = Path(__file__).parents[2] / "records" / "alien-frontiers-four-seats.json"


def draw(scene):
    context = {"scene": scene, **BOARD.draw(scene)}
    return render_to_string("alien_frontiers/board.jinja", context, using="jinja2")


def paths(table, move):
    return {" ".join(path) for path in BOARD.offer(table.view, move).paths}


def test_every_tap_of_a_played_game_is_on_the_board_or_in_the_action_bar():
    record, rng = records.read(RECORD.read_bytes()), Random(1)
    match = records.begin(GAME, record)
    for _, events in records.steps(match, record):
        if not match.to_move or not (match.state.step or rng.random() < 0.2):
            continue
        [seat] = match.to_move
        view, moves = GAME.view(match.state, seat), match.legal_moves(seat)
        html = draw(Scene(view, seat, NAMES, moves, events))
        taps = {tap for move in moves for path in BOARD.offer(view, move).paths for tap in path}
        assert {tap for tap in taps if f'data-tap="{tap}"' not in html} <= BOARD.choices(view).keys()
        assert NAMES[1] not in html
    assert "af-active" not in draw(Scene(GAME.open_view(match.state), None, NAMES))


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


@pytest.mark.parametrize(
    ("taps", "because"),
    [
        ("ship-0 lunar-mine", "which is a 4"),
        ("ship-0 shipyard", "1 ore short"),
        ("ship-2 shipyard", "takes a pair"),
        ("ship-0 ship-1 solar-converter", "one ship at a time"),
        ("ship-2 raiders-outpost", "a run of three"),
        ("ship-2 terraforming-station", "must keep three"),
        ("ship-0 lem-badlands", "Only colonies land"),
        ("display:alien-city", "You have 0"),
        ("cycle", "Alien Artifact"),
        ("held:booster-pod:0 ship-2", "above 6"),
        ("held:mind-control-helmet:0 lunar-mine shipyard", "takes a pair"),
        ("held:mind-control-helmet:0 ship-6 terraforming-station", "to or from"),
        ("held:data-crystal:0 lem-badlands", "no colony"),
        ("held:holographic-decoy:0", "works by itself"),
    ],
)
def test_a_tap_that_leads_nowhere_is_explained(taps, because):
    table = Table([2, 2, 6], fuel=3, cards=[box.BOOSTER, box.HELMET, box.CRYSTAL, box.DECOY])
    table.put(B, box.MINE, 4).piles([box.CITY])
    assert because in BOARD.explain(table.view, taps.split())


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


def test_the_score_sheet_adds_up_to_the_score():
    table = Table(cards=[box.CITY]).settle(A, box.LEM, box.LEM, box.POHL).settle(B, box.POHL)
    *rows, _ = BOARD.score_sheet(table.field(box.POSITRON, box.LEM).view)
    assert [row.values[A] for row in rows] == [3, 1, 1, 1]
    assert table.scores[A] == 6


def test_prices_on_the_board_are_the_viewers_own():
    table = Table([1, 2, 4]).settle(B, box.BRADBURY)
    captions = [
        BOARD.draw(Scene(GAME.view(table.state, seat), seat, NAMES))["stations"][box.CONSTRUCTOR].caption
        for seat in (A, B)
    ]
    assert captions == ["Triple + 3 ore → colony", "Triple + 2 ore → colony"]
