"""What the planning bots see in a sheet, and what they make of it."""

from random import Random

import pytest

from games.core.bots import BOTS
from games.core.bots.stored import values_file
from games.titles.moon.bot import HEURISTICS, outlook, shortlists
from games.titles.moon.bot.outlook import PLAIN
from games.titles.moon.rules import GAME, deal, moves
from games.titles.moon.rules.adventures.launch import ROCKETS
from games.titles.moon.rules.components import CARDS, Action
from tests.titles.moon.positions import P, Q, Table


def play_turn(table, level):
    rng = Random(1)
    while table.moves() != ["confirm"]:
        table.play(P, BOTS[level](HEURISTICS, GAME.view(table.state, P), P, rng))
    return table.draft().sheet


def test_the_odds_of_a_gap_match_dealt_cards():
    rng, numbers = Random(1), range(5, 9)
    rates = [10 * PLAIN.shares[number] for number in numbers]
    offered = [sum(rng.expovariate(rate) < 1 for rate in rates) for _ in range(4000)]
    assert PLAIN.fills(3, numbers, 10) == pytest.approx(sum(n >= 3 for n in offered) / 4000, abs=0.02)
    assert PLAIN.shortfall(3, numbers, 10) == pytest.approx(
        sum(max(3 - n, 0) for n in offered) / 4000, abs=0.03
    )
    assert PLAIN.fills(5, numbers, 1000) == 0


@pytest.mark.parametrize("adventure", "1234")
def test_the_room_that_a_move_gains_is_the_change_in_the_whole_sheets_ease(adventure):
    table, rng = Table(adventure), Random(1)
    while table.public.round < 8:
        seat = table.state.waiting()[0]
        table.play(seat, rng.choice(HEURISTICS.worth_trying(table.state, seat)))
    sheet, writes = table.offer("7 plant").sheet(), table.moves()

    def total(spaces):
        return sum(shortlists.ease(table.adventure.zones(sheet), spaces))

    writes = [move for move in writes if move.startswith("write")]
    assert writes
    gain = shortlists.room_gained(table.adventure, sheet)
    for move in writes:
        after, space = [*sheet.spaces], moves.read_write_move(table.adventure, move)[1]
        after[space] = 7
        assert gain(space, 7) == pytest.approx(total(after) - total(sheet.spaces))


def test_a_sabotage_counts_against_the_rival_before_it_is_revealed():
    table = Table(1)
    table.put(P, **{"F3.1": 2})
    table.offer("5 water").play(P, "write 5 water F3.2")
    assert [prospect.points for prospect in HEURISTICS.prospects(table.state, P)] == [10, -5]
    assert [prospect.points for prospect in HEURISTICS.prospects(table.state, Q)] == [0, 0]
    assert table.sheet(Q).errors == 0


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_launches_through_a_chain_of_xs(level):
    table = Table(1, missions="A1 B1 C2")
    table.put(P, **{"F9.1": 2, "F9.3": 6, "F9.5": 9})
    ROCKETS.mark(table.sheet(), 25)
    assert ROCKETS.left(play_turn(table.offer("4 robot", "14 plant"), level)) == 0


@pytest.mark.parametrize(("rockets", "claims"), [(20, True), (0, False)])
def test_hard_ends_the_game_with_a_third_mission_only_when_ahead(rockets, claims):
    table = Table(1, missions="A1 B1 C2")
    table.sheet().missions.update(A1=3, B1=3)
    table.sheet().errors = 5
    ROCKETS.mark(table.sheet(), rockets)
    ROCKETS.mark(table.sheet(Q), 6)
    table.offer("7 plant").finish()
    assert table.moves() == ["confirm", "claim C2"]
    assert (BOTS["hard"](HEURISTICS, GAME.view(table.state, P), P, Random(1)) == "claim C2") == claims


@pytest.mark.parametrize("seats", [1, 2])
def test_counting_knows_exactly_the_cards_that_are_face_down(seats):
    table, rng = Table(4, seats), Random(1)
    while table.public.round < 9 or table.public.phase != "write":
        seat = table.state.waiting()[0]
        table.play(seat, rng.choice(HEURISTICS.worth_trying(table.state, seat)))
    unseen, _later = outlook.pools(table.public, 20, written=True)
    assert {*unseen} == {card for pile in table.state.piles for card in pile if card < len(CARDS)}


def test_the_preview_tells_the_next_rounds_actions():
    table = Table(4)
    foreseen = outlook.counted(table.public, 30, 34, written=True).next_cards
    table.finish()
    offered = [pair.action for pair in deal.pairs(table.public)]
    assert foreseen == pytest.approx({action: offered.count(action) for action in Action})


def test_every_adventure_has_learned_values_for_a_table_and_for_solo():
    assert values_file(HEURISTICS).by_name.keys() == HEURISTICS.values.keys()
