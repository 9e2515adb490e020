"""The core rules and Adventure 1."""

import pytest

from games.titles.moon.rules import GAME, deal, rounds
from games.titles.moon.rules.adventures import launch
from games.titles.moon.rules.adventures.launch import (
    ACTIVATED,
    COMPLETED,
    FLOORS,
    REPAIRS,
    ROCKETS,
    ROOMS,
    SPARES,
)
from games.titles.moon.rules.components import CARDS
from games.titles.moon.rules.state import Pair, X
from tests.titles.moon.positions import P, Q, S, Table, card, marks

ROOM_NUMBERS = {room.name: number for number, room in enumerate(ROOMS)}


def rocket(seats=2, missions="A1 B1 C1", **options):
    return Table(1, seats, missions, **options)


def prepare(table, seat=P, rockets=0, errors=0, activated="", **floors):
    sheet = table.sheet(seat)
    for name, text in floors.items():
        spaces = FLOORS[int(name[1]) - 1].spaces
        sheet.spaces[spaces.start : spaces.stop] = marks(text)
    assert len(sheet.spaces) == 53
    for number, room in enumerate(ROOMS):
        if sheet.full(room.spaces):
            COMPLETED.add(sheet, number)
    for name in activated.split():
        ACTIVATED.add(sheet, ROOM_NUMBERS[name])
    ROCKETS.mark(sheet, rockets)
    sheet.errors = errors
    return table


def open_errors(table):
    return [launch.open_errors(sheet) for sheet in table.public.sheets]


def test_the_sheet_adds_up_to_its_printed_totals():
    plans = [room.plan for room in ROOMS]
    bonuses = ("size", "rockets", "inactive", "activation", "x", "sabotages")
    assert [sum(getattr(plan, bonus) for plan in plans) for bonus in bonuses] == [53, 41, 20, 5, 10, 8]
    assert (len(FLOORS), len(ROOMS), len(CARDS)) == (9, 19, 63)


def test_a_pair_is_the_turned_cards_action_and_the_next_cards_number():
    table = rocket()
    table.public.showing[0] = card("7 water")
    table.state.piles[0] += [card("3 planning"), card("11 robot")]
    for offered, previewed in ((Pair(11, "water"), "robot"), (Pair(3, "robot"), "planning")):
        deal.flip(table.state, table.match.chance)
        assert deal.pairs(table.public)[0] == offered
        assert CARDS[table.public.showing[0]].action == previewed


def test_a_stacks_last_card_gives_its_action_while_the_other_twenty_are_shuffled():
    table = rocket()
    stack = sorted([*table.state.piles[0], *table.public.used[0], table.public.showing[0]])
    for last_round in (20, 40):
        while table.public.round < last_round:
            table.finish()
        last = table.public.showing[0]
        assert not table.state.piles[0]
        table.finish()
        assert deal.pairs(table.public)[0].action == CARDS[last].action
        assert sorted([*table.state.piles[0], table.public.showing[0]]) == [c for c in stack if c != last]


@pytest.mark.parametrize(
    ("action", "spaces"),
    [("robot", 18), ("energy", 18), ("plant", 16), ("astronaut", 14), ("planning", 14), ("water", 13)],
)
def test_an_action_only_says_on_which_floors_a_number_may_go(action, spaces):
    table = rocket().offer(f"8 {action}")
    assert len(table.moves()) == spaces
    sheet = table.play(P, table.moves()[0])
    assert [mark for mark in sheet.spaces if mark is not None] == [8]
    assert table.moves() == ["confirm"]


@pytest.mark.parametrize(
    ("floor", "line", "pair", "fits"),
    [
        ("F3", ". 6 / . . 10", "3 water", "F3.1"),
        ("F3", ". 6 / . . 10", "7 water", "F3.3 F3.4"),
        ("F3", ". 6 / . . 10", "6 water", ""),
        ("F3", ". 6 / . . 10", "10 water", ""),
        ("F3", ". 6 / . . 10", "13 water", ""),
        ("F6", "2 4 X . . 9", "5 planning", "F6.4 F6.5"),
        ("F6", "2 4 X . . 9", "3 planning", ""),
        ("F6", "2 4 X . . 9", "4 planning", ""),
    ],
)
def test_numbers_rise_strictly_along_a_floor_past_any_x(floor, line, pair, fits):
    table = prepare(rocket(), **{floor: line}).offer(pair)
    assert [space for space in table.spaces_for(pair) if space.startswith(floor)] == fits.split()


def test_a_pair_that_fits_must_be_written_and_otherwise_an_error_is_marked():
    table = prepare(rocket(), F9="1 2 3 4 5 6 7 8", F3=". . / . . 6", F6="12 . . . . .")
    assert table.offer("9 water", "4 planning", "15 energy").moves() == [
        f"write 15 energy F7.{place}" for place in range(1, 11)
    ]
    assert table.offer("9 water", "4 planning", "12 planning").moves() == ["error"]
    table.play(P, "error")
    table.finish()
    assert (open_errors(table)[P], table.standing().scores[P]) == (1, -5)


@pytest.mark.parametrize(
    ("position", "move", "rockets", "score"),
    [
        pytest.param(
            {"F7": ". . . . . / 8 . / . . .", "rockets": 3}, "9 energy F7.7", 6, 15, id="plain rockets"
        ),
        pytest.param({"F3": ". . / 7 8 ."}, "13 water F3.5", 3, 0, id="inactive rockets are lost"),
        pytest.param(
            {"F3": ". . / 7 8 .", "activated": "3b"}, "13 water F3.5", 6, 15, id="activated ones count"
        ),
    ],
)
def test_a_completed_room_gives_its_rockets(position, move, rockets, score):
    table = prepare(rocket(), **position).offer(move.rsplit(maxsplit=1)[0])
    table.play(P, f"write {move}")
    table.finish()
    assert (ROCKETS.count(table.sheet()), table.standing().scores[P]) == (rockets, score)


def test_the_activation_comes_before_the_x_that_completes_its_room():
    table = prepare(rocket(), F1="3 6 .", F8="2 . / . . / . . / . .").offer("10 astronaut")
    assert ROCKETS.count(table.play(P, "write 10 astronaut F1.3", "activate 8a", "x F8.2")) == 7


@pytest.mark.parametrize(
    ("activated", "moves"),
    [
        ("6a", [f"activate {room}" for room in ("2a", "3b", "5a", "7a", "8c")]),
        ("6a 2a 3b 5a 7a 8c", ["confirm"]),
    ],
)
def test_an_activation_is_compulsory_unless_no_room_can_take_it(activated, moves):
    table = prepare(rocket(), F8="2 4 / 5 . / . . / . .", rockets=2, activated=activated).offer("7 plant")
    assert ROCKETS.count(table.play(P, "write 7 plant F8.4")) == 4
    assert table.moves() == moves


def test_x_bonuses_chain():
    table = prepare(rocket(), F9="1 . / 5 . / 9 . / 13 .").offer("2 plant")
    sheet = table.play(P, "write 2 plant F9.2", "x F9.4", "x F9.6", "x F9.8", "activate 6a", "x F7.1")
    assert (ROCKETS.count(sheet), sheet.spaces.count(X), table.moves()) == (6, 4, ["confirm"])


def test_a_sabotage_is_secret_until_the_reveal_and_then_void_for_the_others():
    table = prepare(prepare(rocket(3), F3="3 . / . . ."), Q, F3="3 . / . . .").offer("6 water")
    table.play(P, "write 6 water F3.2", "confirm")
    assert GAME.view(table.state, Q).public.sheets[P].spaces[launch.SPACES.index("F3.2")] is None
    table.finish()
    assert (ROCKETS.count(table.sheet(P)), open_errors(table)) == (2, [0, 1, 1])
    assert table.sheet(Q).rewards == table.sheet(S).rewards == {"3a-1": "crossed"}

    table.offer("6 water").play(Q, "write 6 water F3.2")
    table.finish()
    assert (ROCKETS.count(table.sheet(Q)), open_errors(table)) == (2, [0, 1, 1])


def test_players_who_set_off_the_same_sabotage_are_spared():
    table = prepare(prepare(rocket(3), F3="3 . / . . ."), Q, F3="3 . / . . .").offer("6 water")
    table.play(P, "write 6 water F3.2")
    table.play(Q, "write 6 water F3.2")
    table.finish()
    assert open_errors(table) == [0, 0, 1]


def test_two_different_sabotages_cost_one_error_and_void_each_other():
    table = prepare(prepare(rocket(3), F3="3 . / . . ."), Q, F2="3 4 .").offer("6 water", "6 astronaut")
    table.play(P, "write 6 water F3.2")
    table.play(Q, "write 6 astronaut F2.3")
    table.finish()
    assert open_errors(table) == [0, 0, 1]
    assert all(sheet.rewards.keys() == {"2a-1", "3a-1"} for sheet in table.public.sheets)


def test_a_room_with_two_sabotages_costs_one_error():
    table = prepare(rocket(3), F5="1 2 3 4 .").offer("8 robot")
    table.play(P, "write 8 robot F5.5")
    table.finish()
    assert (ROCKETS.count(table.sheet(P)), open_errors(table)) == (3, [0, 1, 1])
    assert table.sheet(Q).rewards == table.sheet(S).rewards == {"5a-1": "crossed", "5a-2": "crossed"}


def test_rockets_fill_the_track_then_errors_then_spares_and_launch():
    table = prepare(rocket(), rockets=29, errors=2, F3=". . / 7 8 .", activated="3b").offer("9 water")
    table.play(P, "write 9 water F3.5")
    table.finish()
    assert [track.count(table.sheet()) for track in (ROCKETS, REPAIRS, SPARES)] == [31, 2, 2]
    assert (table.standing().scores[P], table.standing().over) == (150, True)


def test_a_sabotage_in_the_same_round_stops_a_launch():
    table = prepare(rocket(), rockets=28, F7=". . . . . / 8 . / . . .")
    prepare(table, Q, F3="3 . / . . .").offer("9 energy", "6 water")
    table.play(P, "write 9 energy F7.7")
    table.play(Q, "write 6 water F3.2")
    table.finish()
    assert (table.standing().scores[P], table.standing().over) == (145, False)


def test_a_mission_pays_its_first_reward_to_all_who_claim_it_in_the_first_round():
    table = rocket(3, "A2 B1 C1")
    for seat in (P, Q, S):
        prepare(table, seat, F4="1 2 3 4 5", F5="1 2 3 4 5", F6="1 2 3 4 5 6")
    table.offer("8 water").finish()
    table.play(P, "claim A2")
    table.play(Q, "claim A2")
    assert table.moves(P) == ["confirm"]
    table.finish()  # The third player declines.
    table.finish()
    assert table.state.waiting() == (S,)
    table.play(S, "claim A2", "confirm")
    assert [ROCKETS.count(sheet) for sheet in table.public.sheets] == [4, 4, 2]
    assert [GAME.turn(table.state, seat) for seat in (P, Q, S)] == [4, 4, 5]


def test_a_mission_met_by_being_sabotaged_can_be_claimed_that_round():
    table = prepare(rocket(missions="A1 B1 C2"), rockets=10, errors=4)
    prepare(table, Q, F3="3 . / . . .").offer("6 water").play(Q, "write 6 water F3.2")
    table.finish()
    table.play(P, "claim C2", "confirm")
    assert (ROCKETS.count(table.sheet()), open_errors(table)[P], table.standing().scores[P]) == (13, 5, 20)


def test_rockets_from_one_mission_can_undo_the_condition_of_another():
    table = prepare(rocket(missions="A1 B1 C2"), rockets=31, errors=5, F7="1 2 3 4 5 6 7 8 9 10")
    table.offer("6 water").finish()
    assert table.moves() == ["confirm", "claim B1", "claim C2"]
    table.play(P, "claim B1")
    assert table.moves() == ["confirm"]


def test_the_last_error_box_ends_the_game_and_can_still_win_it():
    table = prepare(rocket(), rockets=26, errors=7, F9="1 2 3 4 5 6 7 8", F3=". . / . . 6")
    prepare(table, Q, rockets=17).offer("9 water").play(P, "error")
    table.finish()
    standing = table.standing()
    assert (standing.scores, standing.places, standing.over) == ([65, 60], [1, 2], True)


def test_a_tie_goes_to_fewer_errors():
    standing = prepare(prepare(rocket(), rockets=21, errors=3), Q, rockets=20).standing()
    assert (standing.scores, standing.places) == ([75, 75], [2, 1])


def test_among_launchers_spare_rockets_count_before_errors():
    table = prepare(prepare(rocket()), Q, errors=3)
    launch.gain_rockets(table.sheet(P), 31 + 1)
    launch.gain_rockets(table.sheet(Q), 31 + 3 + 2)
    assert (table.standing().scores, table.standing().places) == ([150, 150], [2, 1])


def test_solo_pairs_one_cards_number_with_anothers_action_and_gives_astra_the_third():
    table = rocket(1).offer("5 robot", "9 water", "12 planning")
    assert [f"{pair.number} {pair.action}" for pair in deal.pairs(table.public)] == [
        *("5 water", "5 planning", "9 robot", "9 planning", "12 robot", "12 water")
    ]
    table.play(P, "write 5 water F3.2 leaving 3", "confirm")
    assert (launch.astra_boxes(1, table.public.astra), table.standing().scores[1]) == (19, 20)


def test_a_solo_bonus_can_keep_a_card_from_astra_in_the_round_that_earns_it():
    table = prepare(rocket(1), F7="1 2 3 4 . / . . / . . .").offer("5 robot", "9 energy", "12 planning")
    table.play(P, "write 5 energy F7.5 leaving 3")
    assert (table.solo_bonuses(), table.moves()) == (2, ["give 3", "withhold 3"])
    table.play(P, "withhold 3", "confirm")
    assert (table.public.astra, table.public.removed, table.solo_bonuses()) == ([], [card("12 planning")], 1)
    assert table.sheet().errors == 0


def test_after_a_solo_error_any_of_the_three_cards_can_go_to_astra():
    table = prepare(rocket(1), F9="1 2 3 4 5 6 7 8", F3=". . / . . 6").offer("7 water", "8 water", "9 water")
    table.play(P, "error")
    assert table.moves() == ["give 1", "give 2", "give 3"]


@pytest.mark.parametrize(("second_pass", "pays"), [(False, 3), (True, 2)])
def test_an_effect_card_voids_a_sabotage_marks_an_error_and_in_the_second_pass_lowers(second_pass, pays):
    table = prepare(rocket(1), F7="1 2 3 4 5 6 7 8 9 .").offer("5 robot", "9 water", "12 planning")
    table.public.reshuffled = second_pass
    table.draw_next("11 robot", "B", "4 energy", "3 water")
    table.play(P, "write 5 water F3.2 leaving 3", "confirm")
    assert (len(table.public.showing), len(table.moves()), table.sheet().errors) == (1, 8, 1)
    table.play(P, "cross 6a-1", "confirm")
    table.play(
        P, "write 11 energy F7.10 leaving 3", "activate 2a", "x F1.1", "confirm", "claim B1", "confirm"
    )
    assert (table.sheet().rewards, table.sheet().missions) == ({"6a-1": "crossed"}, {"B1": pays})


def test_an_effect_card_marks_its_error_even_with_no_sabotage_left():
    table = rocket(1)
    table.sheet().rewards = {reward.key: "crossed" for reward in table.adventure.rewards}
    table.offer("5 robot", "9 water", "12 planning").draw_next("C")
    table.play(P, "write 5 water F3.2 leaving 3", "confirm")
    assert (table.public.phase, table.sheet().errors) == ("write", 1)


@pytest.mark.parametrize(
    ("gift", "scores", "over"), [("4 energy", [135, 140], False), ("4 plant", [135, 150], True)]
)
def test_astra_launches_at_its_last_box(gift, scores, over):
    table = prepare(rocket(1, level=8), rockets=30).offer("5 robot", "9 water", gift)
    table.public.astra = [card("2 plant")] * 11 + [card("1 robot")] * 2  # 76 boxes.
    table.play(P, "write 5 water F3.2 leaving 3", "confirm")
    assert (table.standing().scores, table.standing().places, table.standing().over) == (scores, [2, 1], over)


@pytest.mark.parametrize(
    ("boxes", "score"), [(0, 10), (15, 10), (18, 20), (21, 30), (75, 130), (78, 140), (84, 150)]
)
def test_astras_track(boxes, score):
    assert rocket().adventure.astra_score(8, [card("3 water")] * (boxes // 3)) == score


@pytest.mark.parametrize(("spares", "places"), [(0, [1, 1]), (1, [1, 2])])
def test_launching_with_astra_is_a_draw_without_a_spare_rocket(spares, places):
    table = rocket(1, level=8)
    table.public.astra = [card("2 plant")] * 14
    launch.gain_rockets(table.sheet(), 31 + spares)
    assert table.standing().places == places


def test_the_solo_deck_is_reshuffled_in_round_22_and_lasts_to_round_35():
    table = Table(4, seats=1)
    effects = []
    while table.match.to_move:
        assert table.public.reshuffled == (table.public.round >= 22) or table.public.phase == "effect"
        table.draft().gift = 0
        events = rounds.close_step(table.state, table.match.chance)
        effects += [(table.public.round, event.facts["lowers"]) for event in events if event.kind == "effect"]
        GAME.check(table.state)
    assert table.public.round == 35
    assert [15 <= number <= 22 for number, lowers in effects if not lowers] == [True] * 3
