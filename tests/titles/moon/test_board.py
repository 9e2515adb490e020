"""The drawn board: every move can be tapped, and it shows what it should."""

import re
from random import Random
from statistics import median

import pytest

from games.apps.tables.drawing import draw_peek
from games.apps.tables.updates import templates
from games.core.board import Scene
from games.core.bots.simple import easy
from games.core.regions import Drawing
from games.titles.moon.board import BOARD
from games.titles.moon.bot import HEURISTICS
from games.titles.moon.rules import GAME, rounds
from games.titles.moon.rules.adventures import ADVENTURES, colony, journey, launch, mine
from games.titles.moon.rules.components import SOLO_ROUNDS
from tests.playing import draw_board
from tests.titles.moon.positions import P, Q, Table, card

NAMES = ["<Ann>", "Bo", "Cy"]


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
            offers = [BOARD.taps(shown.view, move) for move in shown.moves]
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
    shown = scene(table.offer("8 robot"))
    html = draw_board(BOARD, shown) + draw_peek(BOARD, shown, "cards")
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


def launch_table():
    table = Table(1)
    table.put(P, **{"F5.3": 9, "F1.1": 7, "F3.1": 15, "F4.1": 1})
    table.sheet().circled["activated"] = (1,)
    return table.offer("8 robot")


def activating():
    table = launch_table()
    table.play(P, "write 8 robot F4.2")
    return table


def writing_an_x():
    table = activating()
    table.play(P, "activate 5a")
    return table


def with_a_wild():
    table = Table(2)
    journey.ASTRONAUTS.mark(table.sheet(), 2)
    return table.offer("8 robot")


def after(adventure, pair, space, *marks, seats=2):
    """The table once this pair is written, on a sheet with so many marks on these tracks."""
    table = Table(adventure, seats)
    for track, count in marks:
        track.mark(table.sheet(), count)
    table.offer(pair).play(P, f"write {pair} {space}")
    return table


def planting():
    table = Table(2)
    table.sheet().circled["walls"] = (17,)
    table.offer("8 plant").play(P, "write 8 plant 9")
    return table


def crossing_out():
    table = Table(3, seats=1)
    table.sheet().rewards.update({"top-left": "first", "top-right": "crossed"})
    table.public.used[0].append(card("A"))
    rounds.open_step(table.state, "effect")
    return table


def mining(pair, *marks):
    return lambda: after(4, pair, "13", *marks)


PLANT_FACTORY = mine.MAIN["plant"]


@pytest.mark.parametrize(
    ("position", "taps", "reason"),
    [
        (launch_table, "space-F5.1", "Pick a pair first, and the spaces where it fits light up."),
        (launch_table, "space-F5.3", "Space 3 of floor 5 is filled already."),
        (launch_table, "pair-0 space-F5.4", "Numbers must rise, so space 4 of floor 5 needs more than 9."),
        (
            launch_table,
            "pair-0 space-F6.1",
            "Space 1 of floor 6 does not take a number with the robot symbol.",
        ),
        (activating, "space-F1.2", "That room has no inactive rockets."),
        (activating, "space-F2.2", "That room is activated already."),
        (writing_an_x, "space-F1.1", "Space 1 of floor 1 is filled already."),
        (with_a_wild, "wild space-3", "Choose the wild's action first, or tap the wild again to keep it."),
        (with_a_wild, "pair-0 station-1", "Write a number in a space first. Its action comes after that."),
        (planting, "station-3", "Station 3 is not in the zone where you wrote."),
        (planting, "space-1", "That is not a choice now. Grow the plant at a station of this zone."),
        (
            lambda: after(2, "8 robot", 9, (journey.STATIONS[0].robots, 2)),
            "station-1",
            "Station 1 has all its robots.",
        ),
        (
            lambda: after(2, "8 water", 9),
            "space-1",
            "Your move is complete. Confirm it, or undo it to change it.",
        ),
        (
            lambda: after(3, "7 energy", "c3", (colony.TANK_VALUE, 4)),
            "value-tank",
            "That value is at its highest already.",
        ),
        (crossing_out, "quarter-top-left", "You have won that bonus already."),
        (crossing_out, "quarter-top-right", "That bonus is crossed out already."),
        (mining("8 robot"), "building-S5", "That building needs no robot, only energy."),
        (
            mining("7 energy", (PLANT_FACTORY.energy, 1)),
            "building-plant",
            "That building has its energy, and needs only robots.",
        ),
        (
            mining("8 robot", (PLANT_FACTORY.energy, 1), (PLANT_FACTORY.robots, 3)),
            "building-plant",
            "That building is finished.",
        ),
        (mining("8 plant"), "pocket-2-14", "This action circles only a plant."),
        (mining("8 plant"), "pocket-3-15", "That is not just above or below the number that you wrote."),
    ],
)
def test_a_tap_that_leads_nowhere_gets_the_true_reason(position, taps, reason):
    assert BOARD.explain(scene(position()).view, taps.split()) == reason


@pytest.mark.parametrize("adventure", ADVENTURES)
def test_every_refused_tap_gets_a_reason_that_fits_the_bar(adventure):
    table, rng = Table(adventure, seats=1), Random(4)
    while table.state.waiting():
        shown = scene(table)
        paths = {path for move in shown.moves for path in BOARD.taps(shown.view, move).paths}
        starts = {path[:length] for path in paths for length in range(len(path) + 1)}
        keys = re.findall('data-tap="([^"]+)"', draw_board(BOARD, shown))
        for begun in sorted(starts - paths):
            for key in rng.sample(keys, 8):
                if (*begun, key) not in starts and (key,) not in starts:
                    assert 0 < len(BOARD.explain(shown.view, [*begun, key])) <= 110, (begun, key)
        table.play(P, rng.choice(shown.moves))


@pytest.mark.parametrize("adventure", ADVENTURES)
def test_a_move_redraws_little_of_the_board(adventure):
    table, rng, sizes, shown = Table(adventure, seats=3), Random(5), [], set()
    while waiting := table.state.waiting():
        drawing = Drawing(BOARD.region(scene(table)), templates())
        if {*drawing.digests} != shown:
            sizes.append(len(drawing.patches(shown).encode()))
        shown = {*drawing.digests}
        table.play(waiting[0], rng.choice(table.moves(waiting[0])))
    assert median(sizes) < 4_000


@pytest.mark.parametrize(("adventure", "rows"), [(1, [10]), (2, [7, 8]), (3, [7, 19]), (4, [7, 11])])
def test_astras_level_bonus_has_its_own_row(adventure, rows):
    table = Table(adventure, seats=1, level=3)
    table.public.astra = [card("8 robot"), card("8 water")] * (adventure > 1)
    assert [row.values[1] for row in BOARD.score_sheet(scene(table).view) if "ASTRA" in row.label] == rows
    assert sum(rows) == table.standing().scores[1]


@pytest.mark.parametrize(
    ("rockets", "errors", "said"),
    [
        (32, 0, " The scores were level, and the most spare rockets won."),
        (32, 1, " The scores were level, and the fewest system errors won."),
        (31, 0, ""),
    ],
)
def test_the_result_says_what_settled_a_tie(rockets, errors, said):
    table = Table(1)
    table.sheet(Q).errors = errors
    launch.gain_rockets(table.sheet(P), 31)
    launch.gain_rockets(table.sheet(Q), rockets)
    assert BOARD.ending(scene(table).view, NAMES).endswith(f"Bo launched their rocket.{said}")


@pytest.mark.parametrize("seats", [1, 2])
def test_the_launch_is_worded_without_codes_that_its_sheet_does_not_print(seats):
    table, rng, said = Table("1", seats), Random(3), []
    while waiting := table.state.waiting():
        shown = scene(table, waiting[0])
        said += [BOARD.label(shown.view, move, NAMES) for move in shown.moves]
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
