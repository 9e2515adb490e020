"""The drawn board: every move can be tapped, and it shows what it should."""

import re
from random import Random

import pytest
from django.template import engines

from games.apps.tables.drawing import draw_board, draw_peek
from games.core.board import Scene
from games.core.bots.simple import easy
from games.titles.moon.board import BOARD, rocket
from games.titles.moon.bot import HEURISTICS
from games.titles.moon.rules import GAME
from games.titles.moon.rules.adventures import ADVENTURES, launch
from games.titles.moon.rules.components import SOLO_ROUNDS
from tests.titles.moon.positions import P, Q, Table

NAMES = ["<Ann>", "Bo"]


def scene(table, seat=P):
    view = GAME.view(table.state, seat)
    return Scene(view, seat, NAMES, table.match.legal_moves(seat), table.events[-6:], "/peek/")


def text_of(html):
    return " ".join(re.sub("<[^>]*>", "", html).split())


@pytest.mark.parametrize("seats", [1, 2])
@pytest.mark.parametrize("adventure", ADVENTURES)
def test_every_kind_of_move_can_be_tapped_on_its_board(adventure, seats):
    table, rng, drawn = Table(adventure, seats), Random(2), set()
    while waiting := table.state.waiting():
        seat = waiting[0]
        shown = scene(table, seat)
        kind = (table.public.round // 8, *sorted({move.split()[0] for move in shown.moves}))
        if seat == P and kind not in drawn:
            drawn.add(kind)
            html = draw_board(BOARD, shown)
            keys = {*re.findall('data-tap="([^"]+)"', html), *BOARD.choices(shown.view)}
            offers = [BOARD.offer(shown.view, move) for move in shown.moves]
            assert {key for offer in offers for path in offer.paths for key in path} <= keys
            assert len(html.encode()) < 40_000
        table.play(seat, easy(HEURISTICS, shown.view, seat, rng) if seat == P else rng.choice(shown.moves))
    for html in (draw_board(BOARD, scene(table, None)), draw_peek(BOARD, scene(table), "sheet-0")):
        assert "&lt;Ann&gt;" in html
        assert "data-tap" not in html
    assert all(BOARD.describe(event, NAMES) for event in table.events if event.kind != "round")


def test_i_see_what_my_move_completes_and_others_see_nothing_of_it():
    table = Table(1)
    table.put(P, **{"F3.1": 3})
    table.offer("6 water")
    others = [draw_board(BOARD, scene(table, Q)), draw_peek(BOARD, scene(table, Q), "sheet-0")]
    table.play(P, "write 6 water F3.2")
    assert (
        "Your move writes 6 (water) in space 2 of floor 3, completes the room, gains 2 rockets "
        "and takes the sabotage on floor 3."
    ) in text_of(draw_board(BOARD, scene(table)))
    assert [draw_board(BOARD, scene(table, Q)), draw_peek(BOARD, scene(table, Q), "sheet-0")] == others


@pytest.mark.parametrize("assisted", [True, False])
def test_counting_help_is_drawn_only_where_the_table_has_it(assisted):
    table = Table(1)
    table.public.assisted = assisted
    table.put(P, **{"F3.2": 6, "F3.5": 10, "F1.1": 7, "F1.3": 8})
    html = draw_board(BOARD, scene(table.offer("8 robot")))
    help_ = (
        "Space 1 of floor 3: 1–5 fit",
        "Space 3 of floor 3: 7–9 fit",
        "Space 2 of floor 1: only an X fits",
        "57 cards still unseen",
    )
    assert [words in html for words in help_] == [assisted] * 4


@pytest.mark.parametrize("key", ["", "sheet-2", "sheet--1", "sheet-²"])
def test_a_close_up_of_no_seat_is_not_found(key):
    assert BOARD.peek(scene(Table(1)), key) is None


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        (["space-F5.1"], "Pick a pair first, and the spaces where it fits light up."),
        (["pair-0", "space-F5.4"], "Numbers must rise, so space 4 of floor 5 needs more than 9."),
    ],
)
def test_a_tap_that_leads_nowhere_is_explained(taps, reason):
    table = Table(1)
    table.put(P, **{"F5.3": 9})
    assert BOARD.explain(scene(table.offer("8 robot")).view, taps) == reason


@pytest.mark.parametrize("seats", [1, 2])
def test_a_floor_cut_from_the_rocket_is_drawn_as_on_the_whole_sheet(seats):
    floor = engines["jinja2"].env.get_template("moon/sheets/rocket.jinja").module.floor.__wrapped__
    table, rng = Table("1", seats), Random(3)
    while waiting := table.state.waiting():
        shown = scene(table, waiting[0])
        pad = BOARD.draw(shown)["pad"]
        assert [floor(*cut) for cut in rocket.floors(pad)] == [floor(number, pad) for number in range(1, 10)]
        table.play(waiting[0], easy(HEURISTICS, shown.view, waiting[0], rng))


@pytest.mark.parametrize("seats", [1, 2])
def test_the_launch_is_worded_without_codes_that_its_sheet_does_not_print(seats):
    table, rng, said = Table("1", seats), Random(3), []
    while waiting := table.state.waiting():
        shown = scene(table, waiting[0])
        said += [BOARD.offer(shown.view, move).label for move in shown.moves]
        said.append(BOARD.explain(shown.view, ["pair-0", "space-F7.5"]))
        table.play(waiting[0], easy(HEURISTICS, shown.view, waiting[0], rng))
    said += [BOARD.describe(event, NAMES) for event in table.events]
    said += re.findall('(?:aria-label|data-tip)="([^"]+)"', draw_board(BOARD, scene(table)))
    assert any("space 5 of floor 7" in words for words in said)
    assert [words for words in said if re.search(r"F\d\.\d|\b\d[a-d]\b", words)] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda sheet: launch.gain_rockets(sheet, 31), "Bo launched their rocket."),
        (lambda sheet: sheet.missions.update(A1=3, B1=3, C1=2), "Bo claimed all three missions."),
        (lambda sheet: setattr(sheet, "errors", 8), "Bo marked their last system error."),
        (lambda sheet: setattr(sheet, "spaces", ["X"] * 53), "Bo filled every space."),
    ],
)
def test_the_result_says_what_ended_the_game(change, cause):
    table = Table(1)
    change(table.sheet(Q))
    assert BOARD.ending(scene(table).view, NAMES) == cause


@pytest.mark.parametrize(
    ("round_", "cause"), [(SOLO_ROUNDS, "That was the last round."), (20, "ASTRA launched its rocket.")]
)
def test_a_solo_game_can_end_with_the_sheet_unfinished(round_, cause):
    table = Table(1, seats=1)
    table.public.round = round_
    assert BOARD.ending(scene(table).view, NAMES) == cause


@pytest.mark.parametrize("adventure", ADVENTURES)
def test_only_the_launch_teaches_that_symbols_pick_floors(adventure):
    keys = [lesson.key for lesson in BOARD.lessons(scene(Table(adventure)))]
    assert ("floors" in keys) == (adventure == "1")
