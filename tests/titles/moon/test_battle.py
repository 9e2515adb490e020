"""Adventure 8. A planet is written as its spaces in order, then its moon: "PQ- + Q-". A is ASTRA."""

import re
from dataclasses import replace
from random import Random

import pytest

from games.apps.history import checking
from games.apps.tables import frames
from games.apps.tables.drawing import draw_peek
from games.apps.tables.log import log_from, whole_log
from games.core.engine.match import Entry
from games.titles.moon.board import BOARD
from games.titles.moon.rules import GAME, claims
from games.titles.moon.rules.adventures.battle import sheet as rules
from games.titles.moon.rules.adventures.battle.sheet import ASTEROIDS, PLANETS, PLANNING, PLANTS, WATER
from games.titles.moon.rules.adventures.battle.turn import decide_control
from games.titles.moon.rules.state import Draft
from tests import playing
from tests.playing import draw_board
from tests.titles.moon.positions import P, Q, S, Table, card
from tests.titles.moon.test_board import NAMES, scene, text_of

ASTRA = 1
SEATS = {"P": P, "Q": Q, "S": S, "A": ASTRA}
TRACKS = {
    track.name: track for track in (PLANTS, WATER, *rules.VALUES, PLANNING, ASTEROIDS, rules.ASTRONAUTS)
}


class Battle(Table):
    """Sheets and planets are numbered from 1."""

    def __init__(self, seats=2, missions="A1 B2 C1"):
        super().__init__(8, seats, missions)
        self.seating = self.adventure.seating
        self.public.sheets = [self.adventure.blank_sheet() for _sheet in self.public.sheets]

    def side(self, seat=P, sheet=1):
        return self.seating.side(self.public, sheet - 1, seat)

    def mark(self, seat, sheet=1, errors=0, **marks):
        side = self.side(seat, sheet)
        side.errors += errors
        for name, count in marks.items():
            TRACKS[name].mark(side, count)
        self.seating.store(self.public, sheet - 1, seat, side)

    def planet(self, number, text, sheet=1):
        planet, (spaces, _plus, moon) = PLANETS[number - 1], text.partition(" + ")
        draft = Draft(self.public.sheets[sheet - 1])
        own = [letter for letter, seat in SEATS.items() if seat == sheet - 1]
        for space, letter in zip(planet.spaces, spaces, strict=True):
            draft.sheet.spaces[space] = None if letter == "-" else "own" if letter in own else "rival"
        for letter in moon.replace("-", ""):
            name = planet.moon.name if letter in own else f"rival-{planet.moon.name}"
            draft.sheet.tracks[name] = draft.sheet.tracks.get(name, 0) + 1
        decide_control(draft, planet)

    def close(self, letter, *numbers, sheet=1):
        for number in numbers:
            self.planet(number, letter * len(PLANETS[number - 1].spaces), sheet)

    def deal(self, *cards):
        """Solo: begin round 1 again, with these cards on top of the deck."""
        self.public.showing, self.public.round = [], 0
        self.draw_next(*cards)
        self.public.phase, self.state.drafts = "claim", [Draft(self.side())]
        self.play(P, "confirm")
        return self

    def planets_for(self, pair, seat=P):
        return [int(move.split()[3]) for move in self.moves(seat) if move.startswith(f"land {pair} ")]

    def log(self):
        names = ["Ann", "ASTRA"] if self.public.solo else ["Ann", "Bo", "Cy"]
        return [line for event in self.events if (line := BOARD.describe(event, names))]


def controlled(side):
    return [int(planet.name) for planet in rules.controlled(side)]


@pytest.mark.parametrize(
    ("seats", "first", "second"),
    [(4, [1, 2, 3, 4], [4, 1, 2, 3]), (2, [1, 2], [2, 1]), (1, [1], [2])],
)
def test_each_seat_changes_between_the_sheets_on_its_left_and_right(seats, first, second):
    table = Battle(seats)
    assert table.standing().scores[:seats] == [0] * seats
    for table.public.round, sheets in enumerate([first, second, first], 1):
        assert [table.seating.active_sheet(table.public, seat) + 1 for seat in range(seats)] == sheets


def test_six_players_have_six_shapes_as_insignia():
    table, shapes = Battle(6).offer("8 water"), set()
    for seat in range(6):
        table.play(seat, "land 8 water 4")
        html = draw_board(BOARD, replace(scene(table, seat), names=[*"ABCDEF"]))
        shapes |= {*re.findall(r'moon-spot taken fresh">.*? d="([^"]+)"', html)}
    assert len(shapes) == 6


def test_a_bonus_leaves_the_stock_alone_and_the_action_takes_from_it():
    table = Battle().offer("8 plant")
    assert table.moves() == ["land 8 plant 4"]
    side = table.play(P, "land 8 plant 4")
    assert (PLANTS.count(side), PLANTS.value(side), rules.free(PLANETS[3].stock["plant"], side)) == (2, 4, 1)


def test_neighbours_take_from_one_stock():
    table = Battle().offer("8 water")
    table.play(P, "land 8 water 4")
    table.finish()
    assert WATER.count(table.offer("8 water").play(Q, "land 8 water 4")) == 0


@pytest.mark.parametrize(
    ("pair", "prices", "gained"),
    [
        ("8 astronaut", {1: 2, 2: 1, 3: 0, 4: 0, 5: 0, 6: 1, 7: 2}, 1),
        ("8 robot", {2: 2, 3: 1, 4: 0, 5: 1, 6: 2}, 0),
    ],
)
def test_stored_astronauts_reach_further_planets(pair, prices, gained):
    table = Battle()
    table.mark(P, astronaut=2)
    assert table.offer(pair).planets_for(pair) == [*prices]
    for planet, price in prices.items():
        assert (
            rules.stored_astronauts(table.offer(pair).play(P, f"land {pair} {planet}")) == 2 - price + gained
        )


def test_a_half_gives_six_astronauts_spent_or_not():
    table = Battle()
    table.mark(P, astronaut=6)
    assert rules.stored_astronauts(table.offer("8 astronaut").play(P, "land 8 astronaut 1")) == 4


def test_a_robot_bonus_and_a_robot_action_take_two_asteroids_in_turn():
    table = Battle(missions="A1 B1 C1")
    table.mark(P, asteroids=5)
    table.planet(3, "PQ---")
    side = table.offer("6 robot").play(P, "land 6 robot 3", "energy green", "energy grey", "moon 1", "moon 5")
    assert (ASTEROIDS.count(side), PLANNING.count(side), table.moves()) == (7, 0, ["confirm"])
    table.finish()
    assert "claim B1" in table.moves()


def test_robots_meet_in_the_belt():
    table = Battle()
    table.mark(P, asteroids=8)
    table.mark(Q, asteroids=4)
    table.public.round = 2
    table.offer("2 robot").play(Q, "land 2 robot 1", "energy blue")
    table.finish()
    assert [(WATER.count(side), rules.BLUE.count(side)) for side in map(table.side, (P, Q))] == [
        (0, 0),
        (1, 1),
    ]
    assert ASTEROIDS.count(table.offer("2 robot").play(P, "land 2 robot 1")) == 8


def test_a_tie_gives_both_control_and_closes_the_moon_before_the_action():
    table = Battle()
    table.planet(1, "PQ- + Q-")
    assert PLANTS.count(table.offer("2 planning").play(P, "land 2 planning 1")) == 1
    assert table.moves() == [*(f"plan {planet}" for planet in range(2, 8)), "skip"]
    table.play(P, "skip")
    table.finish()
    assert controlled(table.side(P)) == controlled(table.side(Q)) == [1]
    assert PLANNING.count(table.side(P)) == 0


@pytest.mark.parametrize(("marks", "penalty"), [(0, 3), (7, 36)])
def test_planning_costs_a_mark_until_its_track_is_full(marks, penalty):
    table = Battle()
    table.mark(P, planning=marks)
    side = table.offer("8 planning").play(P, "land 8 planning 4", "plan 2")
    assert (PLANETS[1].insignia(side), PLANNING.value(side)) == ((1, 0), penalty)


def test_the_last_spaces_bonus_comes_before_control():
    table = Battle()
    table.planet(2, "QQPQ-")
    table.mark(P, asteroids=6)
    side = table.offer("4 water").play(P, "land 4 water 2", "moon 2", "moon 2")
    assert (PLANETS[1].insignia(side), controlled(side), WATER.count(side)) == ((4, 3), [2], 1)
    assert controlled(rules.flip(side)) == []


@pytest.mark.parametrize("order", [(P, Q), (Q, P)])
def test_a_neighbours_move_can_meet_my_mission_in_the_same_round(order):
    table = Battle(3, "A2 B2 C1")
    table.public.round = 20
    table.close("P", 1, 3)
    table.planet(2, "PPQP-")
    table.offer("4 water")
    for seat in order:
        table.play(seat, "land 4 water 2", "confirm")
    table.finish()
    table.play(P, "claim A2", "confirm")
    assert (table.public.round, table.sections()["Missions"]) == (21, 9)


def test_a_mission_must_be_met_on_one_half():
    table = Battle()
    table.mark(P, plant=6, water=3, green=2, blue=2, grey=1)
    table.mark(P, sheet=2, water=4, grey=2)
    table.mark(Q, grey=2)
    assert claims.claimable(table.public, P, table.side()) == []
    table.mark(P, water=1, grey=1)
    assert claims.claimable(table.public, P, table.side()) == ["B2", "C1"]


def test_a_mission_met_on_the_second_sheet_is_paid_once():
    table = Battle(missions="A1 B1 C2")
    for planet in (2, 3, 5, 6):
        table.planet(planet, "----- + P-", sheet=2)
    table.offer("8 robot").finish()
    table.play(P, "claim C2", "confirm")
    table.finish()
    assert (table.public.round, table.sections(P)["Missions"], table.sections(Q)["Missions"]) == (3, 10, 0)


@pytest.mark.parametrize(("sheet", "is_over"), [(2, False), (1, True)])
def test_an_astronaut_need_not_be_spent_and_two_errors_on_one_half_end_the_game(sheet, is_over):
    table = Battle()
    table.close("Q", 3, 4, 5)
    table.mark(P, astronaut=1)
    table.mark(P, sheet, errors=1)
    table.offer("6 robot", "8 plant", "10 energy")
    assert table.moves() == ["land 6 robot 2", "land 10 energy 6", "error"]
    table.play(P, "error")
    table.finish()
    assert (table.sections()["System errors"], table.standing().over) == (-10, is_over)


def test_a_full_sheet_ends_the_game():
    table = Battle(3)
    table.close("Q", 1, 2, 3, 4, 5, 6)
    table.planet(7, "QQ-")
    table.offer("14 robot").play(P, "land 14 robot 7")
    table.finish()
    assert table.standing().over
    assert BOARD.ending(scene(table).view, NAMES) == "All seven planets of a sheet are closed."


def test_a_forfeited_seat_plays_on_and_ranks_last():
    table = Battle(3)
    table.planet(6, "QPQP-")
    table.mark(P, plant=11)
    table.mark(Q, water=9, plant=11)
    table.mark(S, sheet=3, water=9)
    table.public.round = 2
    table.offer("12 robot").match.apply(Entry("forfeit", Q))
    table.match.apply(Entry(seat=Q, move="land 12 robot 6", stand_in=True))
    table.finish()
    assert (controlled(table.side(Q)), controlled(table.side(P))) == ([6], [])
    table.match.apply(Entry("stop"))
    result = table.match.result()
    assert (result.scores, result.places) == ([40, 87, 45], [2, 3, 1])


def test_astra_plays_the_first_card_before_the_others_are_drawn():
    table = Battle(1).deal("9 energy", "3 water", "12 plant")
    assert (table.moves(), len(table.public.showing)) == (["astra 4", "astra 5"], 1)
    table.play(P, "astra 4", "confirm")
    assert table.log() == ["Round 1: ASTRA lands on planet 4 with 9 (energy) and takes an asteroid."]
    assert (ASTEROIDS.count(table.side(ASTRA)), PLANTS.count(table.side(ASTRA))) == (1, 0)
    assert PLANTS.count(table.play(P, "land 9 plant 4 leaving 2")) == 1
    table.play(P, "confirm")
    assert table.standing().scores[1] == 26


def test_the_log_begins_with_astras_first_turn_even_if_nobody_was_asked(ada):
    seed = next(seed for seed in map(str, range(20)) if Table(8, 1, seed=seed).public.phase == "write")
    table = playing.start(ada, game="moon", options={"adventure": "8"}, seed=seed)
    [line] = whole_log(table, None)
    assert line.startswith("Round 1: ASTRA lands")
    drawn = playing.draw_table(table, ada)
    assert f'class="seat-{ASTRA} is-news"><span>{line}' in drawn
    assert drawn.count("moon-spot taken news") == 1
    assert log_from(table, None, 0, recent_only=True) == [line]

    record = frames.record_of(playing.play_out(table))
    assert [line.split()[2] for line in record.log if line.startswith("Round 1: ")] == ["ASTRA", "ada"]
    assert checking.play_through(GAME, record)[1][0].events == frames.logged(table, 0).events


@pytest.mark.parametrize(
    ("first", "did"),
    [
        ("12 plant", "12 (plant) and takes a plant from the stock"),
        ("13 astronaut", "13 (astronaut) and takes a moon spot at planet 2"),
    ],
)
def test_with_no_room_astra_takes_the_next_open_planet_upwards(first, did):
    table = Battle(1)
    table.close("A", 6, 7, 1)
    table.deal(first, "3 water", "8 robot")
    assert (table.public.phase, table.log()) == ("write", [f"Round 1: ASTRA lands on planet 2 with {did}."])
    assert rules.free(PLANETS[1].stock["plant"], table.side()) == (first != "12 plant")


def test_if_astra_fills_the_sheet_i_still_take_an_error():
    table = Battle(1)
    table.close("A", 1, 2, 3, 4, 5, 6)
    table.planet(7, "AA-")
    table.deal("8 planning", "3 water", "8 robot").play(P, "error", "give 1", "confirm")
    assert (table.standing().over, table.standing().scores) == (True, [-5, 27])
    assert PLANETS[6].insignia(table.side()) == (0, 3)


@pytest.mark.parametrize("cards", [("C", "2 robot", "3 water"), ("2 robot", "3 water", "C")])
def test_an_effect_card_takes_moon_spots_where_i_have_most_insignia(cards):
    table = Battle(1)
    for number, text in {3: "PP---", 4: "PP----- + P-", 5: "PP---"}.items():
        table.planet(number, text)
    assert table.deal(*cards, "8 robot").moves() == ["astra-moon 3", "astra-moon 5"]
    table.play(P, "astra-moon 5", "confirm")
    assert [planet.insignia(table.side())[1] for planet in PLANETS] == [1, 0, 0, 1, 1, 0, 0]
    assert table.public.showing == [card("2 robot"), card("3 water"), card("8 robot")]


def test_an_effect_card_puts_both_insignia_on_one_moon_if_they_fit():
    table = Battle(1)
    assert len(table.deal("A", "2 robot", "3 water", "8 robot").moves()) == 7
    assert PLANETS[5].insignia(table.play(P, "astra-moons 6")) == (0, 2)


@pytest.mark.parametrize(("each", "bonuses"), [(1, 1), (5, 5), (6, 6), (7, 6)])
def test_every_second_planet_of_both_sheets_gives_a_solo_bonus(each, bonuses):
    table = Battle(1)
    for sheet in (1, 2):
        table.close("P", *range(1, each + 1), sheet=sheet)
    assert table.offer("8 robot").solo_bonuses() == bonuses


def test_a_solo_bonus_earned_on_the_second_sheet_can_be_spent_at_once():
    table = Battle(1)
    table.public.round = 2
    table.close("P", 1)
    table.planet(7, "PA-", sheet=2)
    table.offer("14 robot", "8 water", "8 plant").play(P, "land 14 water 7 leaving 3")
    assert table.moves() == ["give 3", "withhold 3"]


def test_the_final_score_adds_both_halves_and_decides_the_open_planets():
    table = Battle(3)
    for number, (first, third) in enumerate(
        [
            ("PPQ", "SPS"),
            ("QPQQP", "PSP--"),
            ("PQPPQ", "SSPSP + P-"),
            ("PQQPQPQ + PP", "SPSPSSP"),
            ("QPQP-", "PSP--"),
            ("QP--- + Q-", "PS--- + PP"),
            ("---", "PS- + S-"),
        ],
        1,
    ):
        table.planet(number, first)
        table.planet(number, third, sheet=3)
    table.mark(P, plant=5, water=3, green=2, blue=1, planning=2)
    table.mark(P, sheet=3, plant=2, water=2, blue=3, grey=1, planning=3, errors=1)
    assert [sum(table.adventure.sections(table.side(P, sheet)).values()) for sheet in (1, 3)] == [33, 18]
    table.side().missions["A2"] = 9
    assert table.standing().scores[P] == 60


def test_my_move_on_our_sheet_shows_nothing_to_my_neighbour():
    def all_that_is_drawn(seat):
        shown = scene(table, seat)
        keys = ("sheet-0", "sheet-1", "sheet-0-0", "sheet-1-0")
        return [draw_board(BOARD, shown), *(draw_peek(BOARD, shown, key) for key in keys)]

    table = Battle(3)
    table.planet(1, "PQ-")
    table.offer("2 planning")
    before = [all_that_is_drawn(seat) for seat in (Q, None)]
    for move in ("land 2 planning 1", "plan 4", "confirm"):
        table.play(P, move)
        assert [all_that_is_drawn(seat) for seat in (Q, None)] == before
    table.finish()
    assert "Insignia: Bo 1, &lt;Ann&gt; 2." in draw_board(BOARD, scene(table, Q))


def test_my_other_sheet_is_one_tap_away_and_a_rivals_close_up_has_both_of_theirs():
    shown = scene(Battle(3).offer("8 robot"))
    assert 'href="/peek/sheet-0-2" data-peek aria-label="Other sheet, shared with Cy"' in draw_board(
        BOARD, shown
    )
    for key, neighbours in (("sheet-0-2", ["Cy"]), ("sheet-1", ["Cy", "&lt;Ann&gt;"])):
        halves = re.findall(r"moon-neighbour.*?</small>", draw_peek(BOARD, shown, key))
        assert [text_of(half.partition(">")[2]) for half in halves] == [
            f"Shared with {name}" for name in neighbours
        ]
    assert BOARD.peek(shown, "sheet-0-1") is None


def test_a_watched_move_is_drawn_on_the_sheet_where_it_was_made():
    table = Battle(3).offer("8 water")
    table.play(Q, "land 8 water 4")
    table.finish()
    html = draw_board(BOARD, replace(scene(table), moves=(), focus=Q))
    assert "Insignia: Bo 1, Cy 0." in html
    assert html.count("moon-spot taken news") == 1


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        ("planet-4", "Pick a pair first, and the planets that it reaches light up."),
        ("pair-0 planet-1", "Planet 1 is closed: it takes no more insignia."),
        (
            "pair-0 planet-7",
            "Planet 7 takes 13 to 17. You need 3 stored astronauts, and have 1 on this sheet.",
        ),
        ("pair-0 value-grey", "Land on a planet first. The action comes after that."),
    ],
)
def test_a_refusal_says_why(taps, reason):
    table = Battle()
    table.close("Q", 1)
    table.mark(P, astronaut=1)
    view = GAME.view(table.offer("8 robot").state, P)
    assert BOARD.explain(view, taps.split()) == reason
    if taps.startswith("pair-0 planet"):
        assert GAME.why_not(view, f"land 8 robot {taps[-1]}") == reason


@pytest.mark.parametrize("seats", range(1, 7))
def test_no_moon_belt_or_stock_is_ever_overdrawn(seats):
    table, rng = Table(8, seats), Random(seats)
    while waiting := table.state.waiting():
        table.play(waiting[0], rng.choice(table.moves(waiting[0])))
    shared = [ASTEROIDS, *(track for planet in PLANETS for track in (planet.moon, *planet.stock.values()))]
    for sheet in table.public.sheets:
        assert min(rules.free(track, sheet) for track in shared) >= 0
        assert all(planet.is_closed(sheet) == sheet.full(planet.spaces) for planet in PLANETS)
